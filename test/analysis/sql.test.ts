import { expect, test } from "vitest";
import { labelOf } from "./corpus";

const TOP = 'import pg from "pg";\nimport Database from "better-sqlite3";\nconst pool = new pg.Pool();';

test.each([
  ["SELECT count(*), lower(a), a::varchar(9) FROM b WHERE c IN (1) AND EXISTS (SELECT 1)", "reads"],
  ["WITH a(b, c) AS (SELECT 1, 2) SELECT * FROM a, (VALUES (1)) AS d(e)", "reads"],
  ["SELECT currval('a'), 'nextval(1)', \"into\" FROM b -- setval(1)", "reads"],
  ["SELECT a INTO TEMP b FROM c", "reads"],
  ["SELECT a FROM b FOR UPDATE", "reads"],
  ["BEGIN READ ONLY; SET LOCAL statement_timeout = 9; SHOW a; COMMIT", "reads"],
  ["SELECT delete_order($1)", "unproven"],
  ['SELECT "public"."delete_order"($1)', "unproven"],
  ["SELECT * FROM order_totals($1)", "unknown"],
  ["SELECT mine.lower(a) FROM b", "unknown"],
  ["SELECT setval('a', 1)", "write external"],
  ["SELECT pg_catalog.nextval('a')", "write external"],
  ["SELECT NEXT VALUE FOR a", "write external"],
  ["SELECT * INTO a FROM b", "write external"],
  ["SELECT a FROM b INTO OUTFILE 'c'", "write external"],
  ["SELECT 1 DELETE FROM a", "unknown"],
  ["SET GLOBAL max_connections = 1", "unknown"],
  ["BEGIN wipe; END", "unknown"],
  ["EXPLAIN (FORMAT JSON, ANALYZE) DELETE FROM a", "destructive external"],
  ["CREATE TEMP TABLE a AS WITH b AS (DELETE FROM c RETURNING *) SELECT * FROM b", "destructive external"],
  ["CREATE TEMP TABLE a AS SELECT delete_order(1)", "unproven"],
])("%s", (text, label) => expect(labelOf(TOP, `return pool.query(${JSON.stringify(text)});`)).toBe(label));

test.each([
  ["table_info(a)", "reads"],
  ["user_version", "reads"],
  ["foreign_keys = ON", "reads"],
  ["user_version = 7", "unproven"],
  ["incremental_vacuum", "unproven"],
])("the pragma %s", (text, label) => expect(labelOf(TOP, `return new Database("a").pragma("${text}");`)).toBe(label));

test.each([
  ['"SELECT a FROM b WHERE " + input.filter', "unknown"],
  ["`SELECT a FROM ${ctx.env.TABLE}`", "unknown"],
  ['"WITH a AS (DELETE FROM {t} RETURNING *) SELECT * FROM a".replaceAll("{t}", input.table)', "destructive external"],
  [
    '"WITH a AS (DELETE FROM {t} RETURNING *) SELECT * FROM a".replace(/\\{(\\w)\\}/g, (_, key) => input[key])',
    "unknown",
  ],
  ['["SELECT 1", ...(input.all ? ["; DROP TABLE a"] : [])].join(" ")', "destructive external"],
])("text with a hole is not judged as if it were whole: %s", (text, label) =>
  expect(labelOf(TOP, `return pool.query(${text});`)).toBe(label),
);
