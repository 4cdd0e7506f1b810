import { verdictOf } from "../../server/model/access/verdicts";
import { open } from "../support/engine";
import { grants, team } from "../support/files";

const TOP = `import { z } from "zod";
import fs from "node:fs";
import path from "node:path";
import vm from "node:vm";
import { exec, execSync, execFileSync, spawn } from "node:child_process";
import axios from "axios";
import pg from "pg";
import mysql from "mysql2/promise";
import Database from "better-sqlite3";
import knex from "knex";
import { Prisma, PrismaClient } from "@prisma/client";
import { sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/node-postgres";
import { $ } from "zx";
const ROOT = "/srv/pages";
const pool = new pg.Pool();
const prisma = new PrismaClient();
const KEY = process.env.API_KEY;`;

/** A team whose one tool has the parameter `q` of this schema, and runs this body. */
export function deskWith(body, { q = "z.string()", intent = "read", top = "", files = {} } = {}) {
  const plugin = `${TOP}
${top}
export default {
  name: "desk",
  env: ["API_KEY"],
  tools: [{
    name: "it",
    description: "…",
    schema: { q: ${q}, on: z.boolean().optional() },
    safety: { mutationIntent: "${intent}" },
    handler: async (input, ctx) => {
      let { q, on } = input;
      ${body};
    },
  }],
};
`;
  return team({ "plugin.ts": plugin, "tools.json": grants({ it: "auto" }), ...files });
}

/** The tool's verdict, and its findings of one rule. */
export function checked(files, code) {
  const { engine } = open(files);
  const findings = engine.findings();
  const broken = findings.find((finding) => finding.code === "syntax" || finding.code === "invalid-plugin");
  if (broken) throw new Error(broken.message);
  return {
    ...verdictOf(engine.projects()[0].plugins[0], "it"),
    findings: findings.filter((finding) => finding.code === code),
  };
}
