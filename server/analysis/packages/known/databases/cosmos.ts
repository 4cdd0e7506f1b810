import type { PackageFile } from "../../package-file";

export const COSMOS: PackageFile = {
  title: "Azure Cosmos DB",
  packages: ["@azure/cosmos"],
  checkedWith: { "@azure/cosmos": "4.9.3" },
  rows: [
    { does: "harmless", calls: ["^CosmosClient", "{database,container,item,hasMoreResults,dispose}"] },
    // Its SQL has no statement that writes.
    {
      does: "read",
      calls: ["{query,read,readAll,getDatabaseAccount}", "{query,readAll}.{fetchAll,fetchNext,getAsyncIterator}"],
    },
    { does: "may-write", calls: ["storedProcedure.execute"] },
    { does: "destructive", calls: ["{database,container,item}.delete", "deleteAllItemsForPartitionKey"] },
    { does: "write", calls: ["{create,createIfNotExists,upsert}", "{container,item}.{replace,patch}"] },
  ],
};
