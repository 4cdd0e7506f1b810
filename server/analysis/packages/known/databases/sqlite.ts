import type { PackageFile } from "../../package-file";
import { COLUMN_VALUES, LISTENERS } from "./common";

export const SQLITE: PackageFile = {
  title: "a database",
  packages: ["sqlite3", "sqlite"],
  checkedWith: { sqlite3: "6.0.1", sqlite: "5.1.1" },
  rows: [
    { does: "sql-prepared", calls: ["prepare.**.{run,get,all,each}"] },
    { does: "sql", calls: ["{run,get,all,each,exec}"] },
    { does: "may-write", calls: ["migrate"] },
    {
      does: "harmless",
      calls: [
        "{Database,verbose,open,close,configure,serialize,parallelize,getDatabaseInstance}",
        "{prepare,bind,reset,finalize}",
        LISTENERS,
      ],
    },
    COLUMN_VALUES,
  ],
};
