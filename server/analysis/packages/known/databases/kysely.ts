import type { PackageFile } from "../../package-file";
import { anyOf } from "../words";
import { chain, COLUMN_VALUES, QUERIES } from "./common";

const STEPS = anyOf(`select selectAll distinct distinctOn from using where whereRef having havingRef *Join *JoinLateral
  groupBy orderBy limit offset top fetch union unionAll intersect except forUpdate forShare skipLocked as clear* $if
  $call $castTo $narrowType $assertType values columns expression set onConflict onDuplicateKeyUpdate ignore returning
  returningAll output outputAll defaultValues orIgnore orReplace modifyEnd withPlugin
  $asScalar execute executeTakeFirst executeTakeFirstOrThrow stream explain`);

export const KYSELY: PackageFile = {
  title: "a database",
  packages: ["kysely"],
  checkedWith: { kysely: "0.28.21" },
  rows: [
    {
      does: "destructive",
      summary: "deletes data through Kysely",
      calls: [...chain("deleteFrom", STEPS), ...chain("{drop*,thenDelete}", "execute")],
    },
    {
      does: "write",
      summary: "writes rows through Kysely",
      calls: chain("{insertInto,replaceInto,updateTable,mergeInto}", STEPS),
    },
    {
      does: "may-write",
      summary: "changes a database's schema",
      calls: ["schema.**.{create*,alter*,execute}", "Migrator.migrate*"],
    },
    { does: "sql-piece", calls: ["sql", "sql.raw"] },
    { does: "sql-prepared", calls: ["sql.execute", "sql.raw.execute"] },
    { does: "runs-callback", calls: ["{transaction,connection,setIsolationLevel,setAccessMode}.execute"] },
    {
      does: "read",
      summary: QUERIES,
      calls: [...chain("{selectFrom,selectNoFrom}", STEPS), "introspection.{getTables,getSchemas}"],
    },
    { does: "harmless", calls: ["{startTransaction,commit,rollback}.execute"] },
    { does: "unread", calls: ["executeQuery"] },
    {
      does: "harmless",
      calls: [
        "^{Kysely,*Dialect,*Plugin,json*From,jsonBuildObject,expressionBuilder}",
        "sql.{ref,val,lit,id,table,join}",
        anyOf("transaction connection setIsolationLevel setAccessMode destroy compile as $castTo"),
        anyOf("startTransaction commit rollback with withRecursive withSchema withPlugin withTables"),
        "fn",
        "fn.**",
        "dynamic.ref",
        // What a callback gets in order to build an expression or a join.
        "<item>",
        `<item>.**.${anyOf("eb and or not exists between ref val lit cast case when then else end on onRef onTrue")}`,
      ],
    },
    COLUMN_VALUES,
  ],
};
