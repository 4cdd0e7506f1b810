import type { PackageFile } from "../../package-file";
import { anyOf } from "../words";
import { chain, COLUMN_VALUES, QUERIES } from "./common";

const STEPS = anyOf(`select addSelect distinct distinctOn from addFrom into values set where andWhere orWhere whereInIds
  *Join *JoinAndSelect *JoinAndMapOne *JoinAndMapMany groupBy addGroupBy having andHaving orHaving orderBy addOrderBy
  limit offset skip take setParameter setParameters setLock withDeleted cache clone subQuery returning orIgnore orUpdate
  whereExists andWhereInIds setFindOptions useIndex comment maxExecutionTime addCommonTableExpression execute`);

export const TYPEORM: PackageFile = {
  title: "a database",
  packages: ["typeorm"],
  checkedWith: { typeorm: "1.1.4" },
  rows: [
    {
      does: "harmless",
      calls: ["^DataSource.{initialize,connect}"],
      writesWith: { options: ["dropSchema", "synchronize", "migrationsRun"], of: "client" },
    },
    {
      does: "harmless",
      calls: ["^createConnection"],
      writesWith: { options: ["dropSchema", "synchronize", "migrationsRun"], of: "call" },
    },
    {
      does: "destructive",
      summary: "deletes data through TypeORM",
      calls: [
        ...chain("delete", STEPS),
        "{remove,deleteAll,deleteOne,deleteMany,clear,clearTable,clearDatabase,drop*}",
      ],
    },
    {
      does: "write",
      summary: "writes rows through TypeORM",
      calls: [
        ...chain("{insert,update,softDelete,restore}", STEPS),
        "{save,upsert,updateAll,softRemove,recover,increment,decrement}",
        "relation.**.{set,add,addAndRemove}",
      ],
    },
    { does: "may-write", summary: "changes a database's schema", calls: ["{synchronize,runMigrations}"] },
    { does: "sql", calls: ["{query,sql}"] },
    { does: "sql-piece", calls: ["{where,andWhere,orWhere,having,andHaving,orHaving}"] },
    { does: "runs-callback", calls: ["transaction"] },
    {
      does: "read",
      summary: QUERIES,
      calls: [
        anyOf(`find findBy findOne findOneBy findOneOrFail findOneByOrFail findAndCount findAndCountBy count countBy
          exists existsBy sum average minimum maximum preload reload`),
        anyOf(
          "getOne getOneOrFail getMany getManyAndCount getCount getExists getRawOne getRawMany getRawAndEntities stream",
        ),
      ],
    },
    {
      does: "harmless",
      calls: [
        // Every export makes a data source, a decorator or a condition.
        "^*",
        "^*.<call>",
        anyOf("initialize destroy connect release getRepository getTreeRepository getMongoRepository getMetadata"),
        anyOf("createQueryBuilder createQueryRunner startTransaction commitTransaction rollbackTransaction"),
        // `create` and `merge` only fill in an object.
        anyOf("create merge hasId getId getQuery getSql getParameters"),
        STEPS,
      ],
    },
    COLUMN_VALUES,
  ],
};
