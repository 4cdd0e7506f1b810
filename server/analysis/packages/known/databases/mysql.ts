import type { PackageFile } from "../../package-file";
import { anyOf } from "../words";
import { COLUMN_VALUES, LISTENERS } from "./common";

export const MYSQL: PackageFile = {
  title: "a database",
  packages: ["mysql2", "mysql", "mariadb", "@planetscale/database"],
  checkedWith: { mysql2: "3.27.0", "@types/mysql": "2.15.28", "@planetscale/database": "1.20.2" },
  rows: [
    { does: "sql-prepared", calls: ["prepare.execute", "prepare.<item>.execute"] },
    { does: "sql", calls: ["{query,execute}"] },
    { does: "returns-text", calls: ["format"] },
    { does: "sql-piece", calls: ["raw"] },
    { does: "runs-callback", calls: ["transaction"] },
    {
      does: "harmless",
      calls: [
        anyOf("createConnection createPool createPoolCluster Client connection promise connect getConnection"),
        anyOf("release releaseConnection end destroy close ping beginTransaction commit rollback"),
        anyOf("prepare unprepare escape escapeId stream pause resume"),
        LISTENERS,
      ],
    },
    COLUMN_VALUES,
  ],
};
