import type { PackageFile } from "../../package-file";
import { anyOf } from "../words";
import { chain, COLUMN_VALUES, QUERIES } from "./common";

const STEPS = anyOf(`select column columns distinct distinctOn from fromRaw into table as with withRecursive withSchema
  where* andWhere* orWhere* having* orHaving* *Join join joinRaw on andOn orOn onIn onNull onVal using groupBy* orderBy*
  limit offset first pluck count countDistinct min max sum sumDistinct avg avgDistinct rank denseRank rowNumber
  union unionAll intersect except modify clone clear* returning onConflict merge ignore transacting forUpdate forShare
  skipLocked noWait timeout stream columnInfo jsonExtract andHaving* withMaterialized comment options debug updateFrom`);

export const KNEX: PackageFile = {
  title: "a database",
  packages: ["knex"],
  checkedWith: { knex: "3.3.0" },
  rows: [
    {
      does: "destructive",
      summary: "deletes data through Knex",
      calls: [...chain("{del,delete,truncate}", STEPS), "drop*", "migrate.{rollback,down}"],
    },
    {
      does: "write",
      summary: "writes rows through Knex",
      calls: chain("{insert,batchInsert,update,upsert,increment,decrement}", STEPS),
    },
    {
      does: "may-write",
      summary: "changes a database's schema",
      calls: ["schema.**.{create*,alter*,rename*,refresh*,table,view}", "migrate.{latest,up}", "seed.run"],
    },
    { does: "sql", calls: ["raw"] },
    { does: "sql-piece", calls: ["*Raw"] },
    { does: "runs-callback", calls: ["transaction"] },
    {
      does: "read",
      summary: QUERIES,
      calls: [STEPS, "^{default,knex}.<call>", "transaction.{<item>,<call>}", "schema.**.{hasTable,hasColumn}"],
    },
    {
      does: "harmless",
      calls: ["^{default,knex}", "{destroy,commit,rollback,ref,queryBuilder,toSQL,toQuery}", "fn.*"],
    },
    COLUMN_VALUES,
  ],
};
