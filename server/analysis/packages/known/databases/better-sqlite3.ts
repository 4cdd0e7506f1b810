import type { PackageFile } from "../../package-file";
import { COLUMN_VALUES } from "./common";

/** The `libsql` package copies its interface. */
export const BETTER_SQLITE3: PackageFile = {
  title: "a database",
  packages: ["better-sqlite3", "libsql"],
  checkedWith: { "@types/better-sqlite3": "9.6.0" },
  rows: [
    { does: "sql", calls: ["exec"] },
    { does: "sql-prepared", calls: ["prepare.**.{run,get,all,iterate}"] },
    { does: "keeps-callback", calls: ["transaction"] },
    { does: "runs-wrapped", calls: ["transaction.{deferred,immediate,exclusive}"] },
    { does: "sql-pragma", calls: ["pragma"] },
    { does: "writes-file", calls: ["backup"] },
    {
      does: "harmless",
      calls: [
        "^{default,Database}",
        "{prepare,close,function,aggregate,serialize,defaultSafeIntegers}",
        "prepare.**.{bind,pluck,raw,expand,columns,safeIntegers}",
      ],
    },
    COLUMN_VALUES,
  ],
};
