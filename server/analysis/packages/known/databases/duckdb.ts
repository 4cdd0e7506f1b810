import type { PackageFile } from "../../package-file";
import { COLUMN_VALUES } from "./common";

export const DUCKDB: PackageFile = {
  title: "a database",
  packages: ["@duckdb/node-api"],
  checkedWith: { "@duckdb/node-api": "2.0.0-r.1" },
  rows: [
    { does: "sql-prepared", calls: ["prepare.{run,runAndRead*,stream,streamAndRead*}"] },
    { does: "sql", calls: ["{run,runAndRead*,stream,streamAndRead*}"] },
    { does: "write", summary: "inserts rows", calls: ["createAppender", "createAppender.{append*,endRow,flushSync}"] },
    {
      does: "harmless",
      calls: [
        "{DuckDBInstance,DuckDBConnection}.{create,fromCache}",
        "{connect,closeSync,disconnectSync,prepare}",
        "prepare.bind*",
        "{getRow*,getColumn*,columnNames,columnTypes,fetchChunk,readAll}",
      ],
    },
    COLUMN_VALUES,
  ],
};
