// Holds what Plugwright reads from published MCP servers against their real tool lists and their authors' hints.
//
//     npm run measure:servers -- FOLDER [FILTER] [--details]
//
// FOLDER keeps the installed servers for the next run. None of their code is run. FILTER is "development", "unseen" or
// part of a package's name.
import { spawnSync } from "node:child_process";
import path from "node:path";
import { parseArgs } from "node:util";
import { install, isWanted, LIST, readJson } from "./installed.mjs";

const CLI = path.join(import.meta.dirname, "../../dist/cli.js");

const { values, positionals } = parseArgs({ allowPositionals: true, options: { details: { type: "boolean" } } });
const [folder, filter] = positionals;
if (folder === undefined) {
  console.error("Name a folder to install the servers in.");
  process.exit(2);
}

const rows = {};
const total = {};
for (const server of readJson(LIST).filter((each) => isWanted(each, filter))) {
  const { counts, complete, ms } = measure(server);
  for (const [key, count] of Object.entries(counts)) total[key] = (total[key] ?? 0) + count;
  total.silentlyShort = (total.silentlyShort ?? 0) + Number(complete && counts.found < counts.listed);
  rows[server.name] = { ...counts, complete, ms };
}
console.table(rows);
const share = (part, whole) => `${part} of ${whole} (${Math.round((100 * part) / whole)}%)`;
console.log(`Listed tools that were found: ${share(total.found, total.listed)}`);
console.log(`Servers called complete that lack a listed tool: ${total.silentlyShort}`);
console.log(`Marked read-only, and verified: ${share(total.verified, total.readers)}`);
console.log(`Marked read-only, and flagged: ${share(total.flagged, total.readers)}`);
console.log(`Marked as writing, with a write seen: ${share(total.seen, total.writers)}`);
console.log(`Marked as writing, with all code read and no write: ${share(total.clean, total.writers)}`);

/** A tool that was not found counts against each share. */
function measure(server) {
  const { readOnly = [], writes = [], destructive = [], unmarked = [] } = server.tools;
  const cwd = install(folder, server);
  const started = performance.now();
  const { stdout } = spawnSync(process.execPath, [CLI, "access", "--format", "json"], {
    cwd,
    maxBuffer: 2 ** 30,
    timeout: 120_000,
  });
  const ms = Math.round(performance.now() - started);
  const { servers = [] } = stdout.length > 0 ? JSON.parse(stdout) : {};
  const found = new Map(servers.flatMap(({ tools }) => tools.map(({ name, safety }) => [name, safety])));
  const having = (names, test) => names.filter((name) => found.has(name) && test(found.get(name)));
  const writers = [...writes, ...destructive];
  const listed = [...readOnly, ...writers, ...unmarked];
  const flagged = having(readOnly, ({ verdict }) => verdict === "contradicted");
  const clean = having(writers, ({ effects, unread }) => effects.length + unread.length === 0);
  if (values.details) {
    const place = ({ message, file, line }) => `${message} (${file}:${line})`;
    const say = (what, name, notes = []) =>
      console.log(server.name, what, name, notes.slice(0, 2).map(place).join("; "));
    for (const name of listed.filter((each) => !found.has(each))) say("missed", name);
    for (const { name, gaps } of servers.filter(({ complete }) => !complete)) say("incomplete", name, gaps);
    for (const name of flagged) say("flagged", name, found.get(name).effects);
    for (const name of clean) say("clean", name);
    for (const name of having([...readOnly, ...writers], ({ effects, unread }) => !effects[0] && unread[0]))
      say("unread", name, found.get(name).unread);
  }
  const counts = {
    listed: listed.length,
    found: having(listed, () => true).length,
    readers: readOnly.length,
    verified: having(readOnly, ({ verdict, effects, unread }) => verdict === "verified" && !effects[0] && !unread[0])
      .length,
    flagged: flagged.length,
    writers: writers.length,
    seen: having(writers, ({ effects }) => effects.length > 0).length,
    clean: clean.length,
  };
  return { counts, complete: servers.length > 0 && servers.every(({ complete }) => complete), ms };
}
