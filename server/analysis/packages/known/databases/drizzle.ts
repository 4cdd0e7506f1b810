import type { PackageFile } from "../../package-file";
import { anyOf } from "../words";
import { chain, COLUMN_VALUES, QUERIES } from "./common";

const STEPS = anyOf(`from where set values select returning $returningId onConflictDoNothing onConflictDoUpdate
  onDuplicateKeyUpdate ignore leftJoin rightJoin innerJoin fullJoin crossJoin leftJoinLateral innerJoinLateral groupBy
  having orderBy limit offset for union unionAll intersect except overridingSystemValue as $dynamic $withCache prepare execute run all get sync`);

export const DRIZZLE: PackageFile = {
  title: "a database",
  packages: ["drizzle-orm"],
  checkedWith: { "drizzle-orm": "0.45.4" },
  rows: [
    { does: "destructive", summary: "deletes rows through Drizzle", calls: chain("delete", STEPS) },
    {
      does: "write",
      summary: "writes rows through Drizzle",
      calls: chain("{insert,update,refreshMaterializedView}", STEPS),
    },
    { does: "may-write", summary: "runs database migrations", calls: ["^migrate"] },
    {
      does: "read",
      summary: QUERIES,
      calls: chain("{select,selectDistinct,selectDistinctOn,findMany,findFirst,$count}", STEPS),
    },
    { does: "sql", calls: ["{execute,run,all,get,values}", "$client.query"] },
    { does: "sql-piece", calls: ["sql", "sql.raw"] },
    { does: "runs-callback", calls: ["transaction"] },
    { does: "unread", calls: ["batch"] },
    {
      does: "harmless",
      calls: [
        // Every other export makes a client, or describes a table, a column or a condition.
        "^*",
        "{$with,with,as,rollback,toSQL,mapWith}",
        "$client.{end,close}",
        "sql.{join,identifier,placeholder,param,empty,fromList}",
        "<item>.{eq,ne,gt,gte,lt,lte,and,or,not,like,ilike,inArray,notInArray,isNull,isNotNull,between,asc,desc}",
        "<item>.{one,many}",
        anyOf(`primaryKey notNull default defaultNow defaultRandom $default $defaultFn $onUpdate $onUpdateFn $type
          references unique array autoincrement generatedAlwaysAs generatedAlwaysAsIdentity on using onDelete onUpdate
          table enum enableRLS`),
        "{pgEnum,*TableCreator,customType}.<call>",
      ],
    },
    COLUMN_VALUES,
  ],
};
