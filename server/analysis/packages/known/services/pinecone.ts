import type { PackageFile } from "../../package-file";

export const PINECONE: PackageFile = {
  title: "Pinecone",
  packages: ["@pinecone-database/pinecone"],
  checkedWith: { "@pinecone-database/pinecone": "8.2.0" },
  rows: [
    { does: "harmless", calls: ["^Pinecone", "{index,Index,namespace}"] },
    {
      does: "read",
      calls: ["{query,searchRecords,fetch,fetchByMetadata,list*,describe*}", "inference.{embed,rerank}"],
    },
    { does: "destructive", calls: ["delete*"] },
    { does: "write", calls: ["{upsert,upsertRecords,update,create*,configureIndex,startImport}"] },
  ],
};
