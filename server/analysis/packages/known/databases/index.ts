import type { PackageFile } from "../../package-file";
import { BETTER_SQLITE3 } from "./better-sqlite3";
import { CHROMA } from "./chroma";
import { CLICKHOUSE } from "./clickhouse";
import { DRIZZLE } from "./drizzle";
import { DUCKDB } from "./duckdb";
import { KNEX } from "./knex";
import { KYSELY } from "./kysely";
import { LIBSQL } from "./libsql";
import { MONGODB } from "./mongodb";
import { MONGOOSE } from "./mongoose";
import { MSSQL } from "./mssql";
import { MYSQL } from "./mysql";
import { NEO4J } from "./neo4j";
import { PG } from "./pg";
import { POSTGRES } from "./postgres";
import { PRISMA } from "./prisma";
import { REDIS } from "./redis";
import { SEQUELIZE } from "./sequelize";
import { SQLITE } from "./sqlite";
import { TYPEORM } from "./typeorm";

export const DATABASES: readonly PackageFile[] = [
  BETTER_SQLITE3,
  CHROMA,
  CLICKHOUSE,
  DRIZZLE,
  DUCKDB,
  KNEX,
  KYSELY,
  LIBSQL,
  MONGODB,
  MONGOOSE,
  MSSQL,
  MYSQL,
  NEO4J,
  PG,
  POSTGRES,
  PRISMA,
  REDIS,
  SEQUELIZE,
  SQLITE,
  TYPEORM,
];
