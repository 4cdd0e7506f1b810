import type { PackageFile } from "../../package-file";

export const ELASTICSEARCH: PackageFile = {
  title: "Elasticsearch",
  packages: ["@elastic/elasticsearch", "@opensearch-project/opensearch"],
  checkedWith: { "@elastic/elasticsearch": "9.4.3" },
  rows: [
    { does: "harmless", calls: ["^Client", "Client.{child,close}"] },
    {
      does: "read",
      calls: [
        "Client.{search,msearch,searchTemplate,scroll,clearScroll,count,get,mget,getSource,exists,explain,fieldCaps}",
        "Client.{termvectors,info,ping,openPointInTime,closePointInTime}",
        "cat.*",
        "indices.{get*,exists*,stats,analyze,validateQuery,resolveIndex}",
        "cluster.{health,stats,state,getSettings}",
        "{esql,sql}.query",
        "helpers.{search,scrollSearch,scrollDocuments}",
      ],
    },
    { does: "destructive", calls: ["Client.delete*", "indices.delete*"] },
    {
      does: "write",
      calls: [
        "Client.{index,create,update,updateByQuery,bulk,reindex}",
        "indices.{create*,put*,update*,open,close,rollover}",
        "cluster.put*",
        "helpers.bulk",
      ],
    },
  ],
};
