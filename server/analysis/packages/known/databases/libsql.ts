import type { PackageFile } from "../../package-file";
import { COLUMN_VALUES } from "./common";

export const LIBSQL: PackageFile = {
  title: "a database",
  packages: ["@libsql/client"],
  checkedWith: { "@libsql/client": "0.18.0" },
  rows: [
    { does: "sql", calls: ["{execute,executeMultiple,batch,migrate}"] },
    { does: "harmless", calls: ["{createClient,transaction,commit,rollback,close}"] },
    COLUMN_VALUES,
  ],
};
