import type { PackageFile } from "../../package-file";
import { COLUMN_VALUES } from "./common";

export const POSTGRES: PackageFile = {
  title: "a database",
  packages: ["postgres"],
  checkedWith: { postgres: "4.3.0" },
  rows: [
    { does: "sql-tag", calls: ["^default.<call>", "{begin,savepoint}.<item>", "reserve.<call>"] },
    { does: "sql", calls: ["unsafe"] },
    { does: "sql-prepared", calls: ["{execute,cursor,simple,raw,describe,readable,writable}"] },
    { does: "runs-callback", calls: ["{begin,savepoint}"] },
    { does: "write", summary: "notifies a database's listeners", calls: ["notify"] },
    { does: "unread", calls: ["file"] },
    { does: "harmless", calls: ["^default", "{end,reserve,release,json,array,typed,cancel}"] },
    COLUMN_VALUES,
  ],
};
