import type { PackageFile } from "../../package-file";
import { anyOf } from "../words";
import { COLUMN_VALUES } from "./common";

/** OpenSearch began as a copy, and has the same client. */
export const ELASTICSEARCH: PackageFile = {
  title: "a search index",
  packages: ["@elastic/elasticsearch", "@opensearch-project/opensearch"],
  checkedWith: { "@elastic/elasticsearch": "9.4.3" },
  rows: [
    { does: "destructive", summary: "deletes from a search index", calls: ["delete*"] },
    {
      does: "write",
      summary: "writes to a search index",
      calls: ["{index,create,update,updateByQuery,updateAliases,bulk,reindex,put*}"],
    },
    { does: "http-route", calls: ["transport.request"] },
    {
      does: "read",
      summary: "searches an index",
      calls: [
        anyOf("search msearch searchTemplate scroll scrollSearch count mget explain fieldCaps termsEnum info ping"),
        "{get*,exists*,openPointInTime,closePointInTime,clearScroll}",
        "{sql,esql}.query",
        "{cluster,indices,nodes}.{health,stats,state}",
        "cat.*",
      ],
    },
    { does: "may-write", summary: "closes a search index", calls: ["indices.close"] },
    { does: "harmless", calls: ["^Client", "^Client.{child,close}"] },
    COLUMN_VALUES,
  ],
};
