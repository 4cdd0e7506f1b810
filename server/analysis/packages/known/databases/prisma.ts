import type { PackageFile } from "../../package-file";
import { anyOf } from "../words";
import { COLUMN_VALUES, QUERIES } from "./common";

export const PRISMA: PackageFile = {
  title: "a database",
  packages: ["@prisma/client", "@prisma/adapter-*", "@prisma/extension-accelerate"],
  checkedWith: { "@prisma/client": "7.10.1", "@prisma/extension-accelerate": "2.0.2" },
  rows: [
    { does: "sql", calls: ["{$queryRaw,$queryRawUnsafe,$executeRaw,$executeRawUnsafe}"] },
    { does: "sql-piece", calls: ["Prisma.{sql,raw}"] },
    { does: "destructive", summary: "deletes rows through Prisma", calls: ["*.{delete,deleteMany}"] },
    {
      does: "write",
      summary: "writes rows through Prisma",
      calls: [`*.${anyOf("create createMany createManyAndReturn update updateMany updateManyAndReturn upsert")}`],
    },
    { does: "aggregation", calls: ["*.aggregateRaw"] },
    {
      does: "read",
      summary: QUERIES,
      calls: [
        `*.${anyOf("findUnique findUniqueOrThrow findFirst findFirstOrThrow findMany findRaw count aggregate groupBy")}`,
      ],
    },
    { does: "runs-callback", calls: ["$transaction"] },
    { does: "unread", calls: ["{$runCommandRaw,$queryRawTyped}"] },
    {
      does: "harmless",
      calls: [
        "^{Prisma*,withAccelerate}",
        "{PrismaClient,$connect,$disconnect,$on,$extends}",
        "Prisma.{join,validator,defineExtension,Decimal,PrismaClient*Error}",
        "Prisma.validator.<call>",
        anyOf("toNumber plus minus times div mul"),
      ],
    },
    COLUMN_VALUES,
  ],
};
