import type { PackageFile } from "../../package-file";

export const QDRANT: PackageFile = {
  title: "Qdrant",
  packages: ["@qdrant/js-client-rest"],
  checkedWith: { "@qdrant/js-client-rest": "1.18.0" },
  rows: [
    { does: "harmless", calls: ["^QdrantClient"] },
    {
      does: "read",
      calls: [
        "QdrantClient.{get*,list*,search*,query*,recommend*,discover*,scroll,retrieve,count,facet,collectionExists}",
      ],
    },
    { does: "destructive", calls: ["QdrantClient.{delete*,clearPayload,recreateCollection}"] },
    {
      does: "write",
      calls: ["QdrantClient.{upsert,create*,update*,batchUpdate,setPayload,overwritePayload,recover*}"],
    },
  ],
};
