import type { PackageFile } from "../../package-file";
import { anyOf } from "../words";
import { COLUMN_VALUES, LISTENERS } from "./common";

/** Neon and Vercel Postgres extend the clients of pg, and add a template tag. */
export const PG: PackageFile = {
  title: "a database",
  packages: ["pg", "pg-pool", "@neondatabase/serverless", "@vercel/postgres"],
  checkedWith: { "@types/pg": "8.23.1", "@neondatabase/serverless": "1.2.2", "@vercel/postgres": "0.10.0" },
  rows: [
    { does: "sql", calls: ["query", "sql", "neon.<call>", "transaction.<item>"] },
    { does: "sql-piece", calls: ["unsafe"] },
    {
      does: "harmless",
      calls: [
        "^default",
        anyOf("Pool Client neon createPool createClient VercelPool VercelClient postgresConnectionString"),
        anyOf("connect release end transaction escapeIdentifier escapeLiteral setTypeParser getTypeParser"),
        LISTENERS,
      ],
    },
    COLUMN_VALUES,
  ],
};
