import type { PackageFile } from "../../package-file";
import { COLUMN_VALUES, QUERIES } from "./common";

/** Cypher is not read, but the server refuses a write in a transaction that was opened for reading. */
export const NEO4J: PackageFile = {
  title: "Neo4j",
  packages: ["neo4j-driver"],
  checkedWith: { "neo4j-driver": "6.3.0" },
  rows: [
    { does: "read", summary: QUERIES, calls: ["executeRead.<item>.run", "{verifyConnectivity,getServerInfo}"] },
    { does: "may-write", summary: "runs a query in a writing transaction", calls: ["executeWrite.<item>.run"] },
    { does: "unread", calls: ["{run,executeQuery}"] },
    { does: "runs-callback", calls: ["{executeRead,executeWrite}"] },
    {
      does: "harmless",
      calls: ["{driver,session,close,beginTransaction,commit,rollback,int,isInt,get,has,toObject,toNumber}", "auth.*"],
    },
    COLUMN_VALUES,
  ],
};
