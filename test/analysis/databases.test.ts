import { describe, expect, test } from "vitest";
import { analyse } from "./corpus";

const DELETES = "destructive external";
const WRITES = "write external";

/** What runs while the plugin loads, then the bodies of handlers and their labels. */
const CLIENTS = {
  pg: [
    `import pg from "pg"; const pool = new pg.Pool();`,
    [
      `const c = await pool.connect(); const r = await c.query("SELECT 1"); c.release(); r.rows[0].at.toISOString()`,
      "reads",
    ],
    [`await pool.query({ text: "UPDATE t SET a = $1", values: [input.a] })`, WRITES],
    [`await pool.query(input.sql)`, "unknown"],
  ],
  Neon: [
    `import { neon, Pool } from "@neondatabase/serverless"; const sql = neon(process.env.URL);`,
    ["await sql`SELECT * FROM t WHERE id = ${input.id}`", "reads"],
    [`await (await new Pool().connect()).query("DELETE FROM t")`, DELETES],
  ],
  "Vercel Postgres": [
    `import { createPool } from "@vercel/postgres";`,
    ["await createPool().sql`DELETE FROM t`", DELETES],
  ],
  postgres: [
    `import postgres from "postgres"; const sql = postgres();`,
    ["await sql`SELECT ${sql(input.columns)} FROM t`; await sql.end()", "reads"],
    ["await sql.begin((tx) => tx`INSERT INTO t VALUES (1)`)", WRITES],
  ],
  mysql2: [
    `import mysql from "mysql2/promise"; const pool = mysql.createPool({});`,
    [`const c = await pool.getConnection(); await c.execute("SELECT ?", [1]); c.release()`, "reads"],
    [`const c = await pool.getConnection(); await (await c.prepare("DELETE FROM t")).execute([])`, DELETES],
  ],
  sqlite: [
    `import sqlite3 from "sqlite3"; import { open } from "sqlite";
     const db = await open({ filename: "a.db", driver: sqlite3.Database });`,
    [`await db.all("SELECT 1"); await db.close()`, "reads"],
    [`await (await db.prepare("INSERT INTO t VALUES (?)")).run(input.a)`, WRITES],
  ],
  libSQL: [
    `import { createClient } from "@libsql/client"; const db = createClient({});`,
    [`await db.execute({ sql: "SELECT ?", args: [1] })`, "reads"],
    [`await db.batch(["SELECT 1", "DELETE FROM t"])`, "destructive external"],
  ],
  mssql: [
    `import sql from "mssql"; const pool = await sql.connect({});`,
    [`await pool.request().input("a", sql.NVarChar(9), input.a).query("SELECT @a")`, "reads"],
    [`await pool.request().execute("close_month")`, "unproven"],
  ],
  Prisma: [
    `import { Prisma, PrismaClient } from "@prisma/client"; const db = new PrismaClient();`,
    [`await db.$transaction([db.user.findMany(), db.user.count()])`, "reads"],
    ["await db.$queryRaw(Prisma.sql`SELECT ${input.a}`)", "reads"],
    [`await db.$transaction((tx) => tx.user.deleteMany())`, DELETES],
  ],
  redis: [
    `import { createClient } from "redis"; const redis = await createClient().on("error", console.error).connect();`,
    [`for await (const key of redis.scanIterator()) await redis.hGetAll(key); await redis.quit()`, "reads"],
    [`await redis.multi().get("a").hSet("b", "c", 1).exec()`, WRITES],
    [`await redis.sendCommand(["FLUSHALL"])`, DELETES],
    [`await redis.sendCommand(["TTL", input.key])`, "reads"],
  ],
  ioredis: [
    `import Redis from "ioredis"; const redis = new Redis();`,
    [`await redis.pipeline().get("a").zrevrange("b", 0, 9).exec()`, "reads"],
    [`await redis.pipeline([["del", "a"]]).exec()`, "unknown"],
    [`await redis.eval(input.script, 0)`, "unproven"],
  ],
  MongoDB: [
    `import { MongoClient, ObjectId } from "mongodb"; const users = new MongoClient("").db().collection("users");`,
    [`await users.find({ _id: new ObjectId(input.id) }).sort({ a: 1 }).limit(5).toArray()`, "reads"],
    [`await users.aggregate([{ $match: { a: input.a } }]).toArray()`, "reads"],
    [`await users.aggregate([{ $merge: "totals" }]).toArray()`, WRITES],
    [`await users.findOneAndDelete({})`, DELETES],
  ],
  Mongoose: [
    `import mongoose from "mongoose"; const User = mongoose.model("User", new mongoose.Schema({}));
     const purge = User.deleteMany({});`,
    [`await mongoose.connect(""); await User.find().where("a").gt(1).populate("b").lean().exec()`, "reads"],
    [`const user = await User.findById(input.id); user.set({ a: 1 }); await user.save()`, WRITES],
    [`await new User(input).save()`, WRITES],
    [`await purge.exec()`, DELETES],
    [`await (await User.findOne()).rollOver()`, "unknown"],
  ],
  Drizzle: [
    `import { desc, eq, sql } from "drizzle-orm"; import { drizzle } from "drizzle-orm/node-postgres";
     import { pgTable, text } from "drizzle-orm/pg-core";
     const users = pgTable("users", { id: text().primaryKey() }); const db = drizzle("");
     const purge = db.delete(users).prepare("purge");`,
    [
      "await db.select({ n: sql`count(*)`.mapWith(Number) }).from(users).where(eq(users.id, input.id)).orderBy(desc(users.id))",
      "reads",
    ],
    [`await db.query.users.findMany({ where: (user, { eq }) => eq(user.id, input.id) })`, "reads"],
    [`await db.transaction((tx) => tx.insert(users).values(input).returning())`, WRITES],
    ["await db.execute(sql`TRUNCATE ${users}`)", DELETES],
    [`await purge.execute()`, DELETES],
  ],
  Knex: [
    `import knex from "knex"; const db = knex({});`,
    [`await db("users").leftJoin("a", "b", "c").where((q) => q.whereNull("d")).count().first()`, "reads"],
    [`await db("users").where({ id: input.id }).del()`, DELETES],
    [`await db.transaction((trx) => trx("users").update(input).where({ id: 1 }))`, WRITES],
  ],
  Kysely: [
    `import { Kysely, sql } from "kysely"; const db = new Kysely({});`,
    [
      `await db.selectFrom("t").select(db.fn.count("a").as("n")).where((eb) => eb.or([eb("a", "=", 1)])).execute()`,
      "reads",
    ],
    [`await db.transaction().execute((trx) => trx.updateTable("t").set(input).execute())`, WRITES],
    ["await sql`DELETE FROM t`.execute(db)", DELETES],
  ],
  TypeORM: [
    `import { DataSource, In } from "typeorm"; const users = new DataSource({}).getRepository("User");`,
    [`await users.findBy({ id: In(input.ids) }); await users.createQueryBuilder("u").where("a").getMany()`, "reads"],
    [`await users.save(users.create(input))`, WRITES],
    [`await users.createQueryBuilder().delete().where("a").execute()`, DELETES],
  ],
  Sequelize: [
    `import { Model, Sequelize } from "sequelize"; const User = new Sequelize("").define("User", {});
     class Order extends Model {}`,
    [`(await User.findAll()).map((user) => user.get({ plain: true }))`, "reads"],
    [`for (const user of await User.findAll()) await user.destroy()`, DELETES],
    [`await Order.create(input)`, WRITES],
  ],
  ClickHouse: [
    `import { createClient } from "@clickhouse/client"; const db = createClient();`,
    [`await (await db.query({ query: "SELECT 1" })).json()`, "reads"],
    [`await db.command({ query: "DROP TABLE t" })`, DELETES],
  ],
  Neo4j: [
    `import neo4j from "neo4j-driver"; const session = neo4j.driver("").session();`,
    [
      `(await session.executeRead((tx) => tx.run("MATCH (a) RETURN a"))).records.map((record) => record.get("a"))`,
      "reads",
    ],
    [`await session.run(input.query)`, "unknown"],
  ],
  Chroma: [
    `import { ChromaClient } from "chromadb"; const notes = await new ChromaClient().getCollection({});`,
    [`await notes.query(input)`, "reads"],
    [`await notes.add(input)`, WRITES],
  ],
};

describe.each(Object.entries(CLIENTS))("%s", (_, [setup, ...handlers]) => {
  test.each(handlers)("%s: %s", (body, label) => {
    expect(analyse({ "handler.ts": `${setup}\nexport default async (input) => { ${body} };` }).label).toBe(label);
  });
});
