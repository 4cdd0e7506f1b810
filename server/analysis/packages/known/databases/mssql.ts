import type { PackageFile } from "../../package-file";
import { anyOf } from "../words";
import { COLUMN_VALUES, LISTENERS } from "./common";

export const MSSQL: PackageFile = {
  title: "a database",
  packages: ["mssql"],
  checkedWith: { "@types/mssql": "12.3.2" },
  rows: [
    // A prepared statement gets its SQL in one call and runs in another, which no path links.
    { does: "sql", calls: ["{query,batch,prepare}"] },
    { does: "unread", calls: ["PreparedStatement.**.execute"] },
    { does: "may-write", summary: "runs a stored procedure", calls: ["execute"] },
    { does: "write", summary: "inserts rows", calls: ["bulk"] },
    {
      does: "harmless",
      calls: [
        anyOf("ConnectionPool Request Transaction PreparedStatement Table connect close request transaction"),
        anyOf("input output begin commit rollback unprepare cancel pause resume toTable"),
        anyOf("VarChar NVarChar Char NChar VarBinary Decimal Numeric Time DateTime2 DateTimeOffset"),
        "{columns,rows}.add",
        LISTENERS,
      ],
    },
    COLUMN_VALUES,
  ],
};
