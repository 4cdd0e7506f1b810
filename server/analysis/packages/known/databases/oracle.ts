import type { PackageFile } from "../../package-file";

export const ORACLE: PackageFile = {
  title: "a database",
  packages: ["oracledb"],
  checkedWith: { "@types/oracledb": "26.0.1" },
  rows: [
    { does: "sql", calls: ["{execute,executeMany,queryStream}"] },
    {
      does: "harmless",
      calls: ["{getConnection,createPool,getPool,initOracleClient,close,release,ping,commit,rollback,getRow,getRows}"],
    },
  ],
};
