import type { PackageFile } from "../../package-file";
import { COLUMN_VALUES } from "./common";

export const CLICKHOUSE: PackageFile = {
  title: "a database",
  packages: ["@clickhouse/client", "@clickhouse/client-web"],
  checkedWith: { "@clickhouse/client": "1.25.0" },
  rows: [
    { does: "sql", calls: ["{query,command,exec}"] },
    { does: "write", summary: "inserts rows", calls: ["insert"] },
    { does: "harmless", calls: ["{createClient,ping,close}", "query.**.{json,text,stream}"] },
    COLUMN_VALUES,
  ],
};
