import type { PackageFile } from "../../package-file";
import { COLUMN_VALUES, QUERIES } from "./common";

export const NEO4J: PackageFile = {
  title: "Neo4j",
  packages: ["neo4j-driver"],
  checkedWith: { "neo4j-driver": "6.3.0" },
  rows: [
    { does: "read", summary: QUERIES, calls: ["{verifyConnectivity,getServerInfo}"] },
    { does: "cypher", calls: ["{run,executeQuery}"] },
    { does: "runs-callback", calls: ["{executeRead,executeWrite}"] },
    {
      does: "harmless",
      calls: ["{driver,session,close,beginTransaction,commit,rollback,int,isInt,get,has,toObject,toNumber}", "auth.*"],
    },
    COLUMN_VALUES,
  ],
};
