import type { PackageFile } from "../../package-file";
import { ALGOLIA } from "./algolia";
import { BETTER_SQLITE3 } from "./better-sqlite3";
import { CHROMA } from "./chroma";
import { CLICKHOUSE } from "./clickhouse";
import { COSMOS } from "./cosmos";
import { DRIZZLE } from "./drizzle";
import { DUCKDB } from "./duckdb";
import { KNEX } from "./knex";
import { KYSELY } from "./kysely";
import { LIBSQL } from "./libsql";
import { MEILISEARCH } from "./meilisearch";
import { MONGODB } from "./mongodb";
import { MONGOOSE } from "./mongoose";
import { MSSQL } from "./mssql";
import { MYSQL } from "./mysql";
import { NEO4J } from "./neo4j";
import { ORACLE } from "./oracle";
import { PG } from "./pg";
import { POCKETBASE } from "./pocketbase";
import { POSTGRES } from "./postgres";
import { PRISMA } from "./prisma";
import { REDIS } from "./redis";
import { SEQUELIZE } from "./sequelize";
import { SQLITE } from "./sqlite";
import { TYPEORM } from "./typeorm";
import { TYPESENSE } from "./typesense";

export const DATABASES: readonly PackageFile[] = [
  ALGOLIA,
  BETTER_SQLITE3,
  CHROMA,
  CLICKHOUSE,
  COSMOS,
  DRIZZLE,
  DUCKDB,
  KNEX,
  KYSELY,
  LIBSQL,
  MEILISEARCH,
  MONGODB,
  MONGOOSE,
  MSSQL,
  MYSQL,
  NEO4J,
  ORACLE,
  PG,
  POCKETBASE,
  POSTGRES,
  PRISMA,
  REDIS,
  SEQUELIZE,
  SQLITE,
  TYPEORM,
  TYPESENSE,
];
