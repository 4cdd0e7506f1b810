// Measures the figures in docs/performance.md. What is compared runs in turns, so that a busy machine slows both alike.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import path from "node:path";
import { install, LIST, readJson } from "../scripts/measure-servers/installed.mjs";
import { writeChangedTeam } from "./access-base.mjs";
import { COUNTING_CLIENT, writeDoubling, writeIndexed, writeServer, writeStale } from "./real-code.mjs";
import { peakMbOf, writeSavedCalls, writeStaleSteps } from "./replay.mjs";
import { writeTeam } from "./team.mjs";
import { startTyping } from "./typing.mjs";

const RUNS = 11;
const KEYSTROKES = 400;
const EDITS = 10_000;

const here = (name) => path.join(import.meta.dirname, name);
const CLI = here("../dist/cli.js");
const scratch = mkdtempSync(path.join(tmpdir(), "plugwright-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));
// Loading extra certificates adds the same time to every process, which would flatter the ratios.
delete process.env.NODE_EXTRA_CA_CERTS;

const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
const ms = (value) => `${value.toFixed(value < 100 ? 1 : 0)} ms`;
const ratio = (value, base) => `${ms(value)} against ${ms(base)}: ${(value / base).toFixed(2)} times`;
const row = (work, result) => console.log(`${work.padEnd(64)}${result}`);
const teamOf = (agents) => path.join(scratch, `team${agents}`);
const check = (folder) => [CLI, "check", folder, "--format", "json"];

function node(args, exit = 0) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8", maxBuffer: 2 ** 30 });
  if (![exit].flat().includes(status)) throw new Error(`${args.join(" ")} exited with ${status}: ${stderr}`);
  return { time: performance.now() - start, stdout, stderr };
}

function medians(commands, exit, runs = RUNS) {
  const rounds = Array.from({ length: runs }, () => commands.map((args) => node(args, exit).time));
  return commands.map((_, index) =>
    percentile(
      rounds.map((round) => round[index]),
      0.5,
    ),
  );
}

const probe = (args, exit) =>
  JSON.parse(
    node(["--require", here("probe.cjs"), ...args], exit)
      .stderr.trim()
      .split("\n")
      .at(-1),
  );

function writeGraph(name, size, targetsOf) {
  const folder = path.join(scratch, `${name}${size}`);
  mkdirSync(folder);
  for (let index = 0; index < size; index++) {
    const skill = { content: "…", pluginIds: targetsOf(index, size).map((target) => `s${target}`) };
    writeFileSync(
      path.join(folder, `s${index}.plugin.json`),
      JSON.stringify({ id: `s${index}`, name: "S", kind: "skill", skill }),
    );
  }
  return folder;
}

const DESCRIPTION = (text, version) => text.replace(/description: "/, `$&${version} `);
const RESTORE = (text) => text;

/** In a description, in an action's name (which makes findings in closed files), and one that breaks the syntax. */
const typeInTeam = (agents) =>
  startTyping(CLI, teamOf(agents), "shelf0/plugin.ts", [
    DESCRIPTION,
    (text, version) => text.replace(/(actions:[^"]*"\w+)/, `$1_${version}`),
    RESTORE,
    (text) => text.replace("return stock.filter(", "return stock.filter(("),
  ]);

async function compareTyping(work, editors, keystrokes = KEYSTROKES) {
  const delays = editors.map(() => []);
  for (let round = 0; round < keystrokes; round++) {
    for (const [index, editor] of editors.entries()) delays[index].push(await editor.type());
  }
  row(`keystroke, median, ${work}`, ratio(...delays.map((each) => percentile(each, 0.5))));
  row(`keystroke, p95, ${work}`, ratio(...delays.map((each) => percentile(each, 0.95))));
  for (const editor of editors) editor.stop();
}

const MOMENTS = {
  startup: "first findings after the start",
  first: "first step",
  own: "the tool's own finding",
  both: "both steps",
};
const HOVERED = { file: "plugin.ts", position: { line: 7, character: 15 } };

/** Each sample is the first keystroke in a new server. */
async function compareSteps(work, roots, file, keystroke) {
  const samples = roots.map(() => []);
  for (let round = 0; round < RUNS; round++) {
    for (const [index, root] of roots.entries()) {
      const editor = await startTyping(CLI, root, file, [keystroke]);
      samples[index].push({ startup: editor.startup, ...(await editor.typeAndHover("find7", HOVERED)) });
      editor.stop();
    }
  }
  for (const [key, moment] of Object.entries(MOMENTS)) {
    const [large, small] = samples.map((each) =>
      percentile(
        each.map((times) => times[key]),
        0.5,
      ),
    );
    if (large !== undefined) row(`${work}, ${moment}, 500 against 50`, ratio(large, small));
  }
  row(`${work}, longest wait of a hover, 500 tools`, ms(Math.max(...samples[0].flatMap(({ hovers }) => hovers))));
}

function requireCounts(folder, expected) {
  const { tools } = JSON.parse(node(check(folder), 1).stdout).summary;
  if (tools.verified !== expected.verified || tools.contradicted !== 1)
    throw new Error(`${folder}: ${JSON.stringify(tools)}`);
  return `${tools.verified} verified, and the DELETE is found`;
}

function compareWithParsing(work, folder, code, runs) {
  const files = readdirSync(code, { recursive: true }).filter(
    (name) => /(?<!\.d|\.test)\.[jt]s$/.test(name) && !/^tests?\b/.test(name),
  );
  const parsing = [here("parse-all.cjs"), ...files.map((name) => path.join(code, name))];
  row(`${work}, against parsing it`, ratio(...medians([check(folder), parsing], [0, 1], runs)));
  row(`${work}, peak memory`, `${probe(check(folder), [0, 1]).peakMb.toFixed(0)} MB`);
}

const SECTIONS = {
  check() {
    const [small, typescript] = medians([check(teamOf(20)), ["-e", 'require("typescript")']]);
    row("check, 20 agents, against loading typescript", ratio(small, typescript));
    const [large, reading, medium] = medians([
      check(teamOf(5000)),
      [here("read-all.cjs"), teamOf(5000)],
      check(teamOf(500)),
    ]);
    row("check, 5,000 agents, against reading the files", ratio(large, reading));
    row("check, 5,000 agents, against 500", ratio(large, medium));
    row("check, 5,000 agents, peak memory", `${probe(check(teamOf(5000))).peakMb.toFixed(0)} MB`);
  },

  access() {
    for (const agents of [20, 5000]) {
      const access = [CLI, "access", writeChangedTeam(path.join(scratch, `changed${agents}`), agents)];
      node([...access, "--base", "HEAD", "--fail-on", "wider"], 1);
      row(`access, ${agents} agents, against check`, ratio(...medians([access, [CLI, "check", access[2]]])));
      row(
        `access --base, ${agents} agents, against access`,
        ratio(...medians([[...access, "--base", "HEAD"], access])),
      );
    }
  },

  foreign() {
    const folder = path.join(scratch, "foreign");
    mkdirSync(folder);
    writeFileSync(path.join(folder, "plugin.ts"), "export default { name: 'other', setup() {} };");
    const loads = [probe(check(folder), 2), probe(check(teamOf(20)))].map(({ loadedParser }) =>
      loadedParser ? "loaded" : "not loaded",
    );
    row("parser, with nothing of ours and with a team", loads.join(", "));
  },

  graphs() {
    const chain = (size) => check(writeGraph("chain", size, (index) => (index + 1 < size ? [index + 1] : [])));
    row("chain of 10,000 plugins, against 1,000", ratio(...medians([chain(10_000), chain(1000)])));
    const dense = (size) =>
      check(writeGraph("dense", size, (index) => [...Array(size).keys()].filter((other) => other !== index)));
    row("all-to-all cycles, 39,800 edges, against 3,906", ratio(...medians([dense(200), dense(63)], 1)));
  },

  async typing() {
    await compareTyping("5,000 agents against 20", [await typeInTeam(5000), await typeInTeam(20)]);
  },

  helpers() {
    const indexed = writeIndexed(path.join(scratch, "indexed"), 110, 110);
    row("110 tools behind an index", requireCounts(indexed, { verified: 109 }));
    const [doubling, plain] = [20, 0].map((helpers) =>
      writeDoubling(path.join(scratch, `doubling${helpers}`), helpers),
    );
    requireCounts(doubling, { verified: 0 });
    row(
      "20 helpers that each call the next twice, against none",
      ratio(...medians([check(doubling), check(plain)], 1)),
    );
  },

  async modules() {
    const sizes = (name, client) => [
      writeIndexed(path.join(scratch, `large${name}`), 500, 300, client),
      writeIndexed(path.join(scratch, `small${name}`), 50, 30, client),
    ];
    const roots = sizes("");
    const deleting = (text) =>
      text.replace("lib.find7(String(id))", 'fetch("https://shop.example", { method: "DELETE" })');
    await compareSteps("plugin.ts", roots, "plugin.ts", deleting);
    await compareSteps("one helper", roots, "lib/part7.ts", (text) => text.replace('"GET"', '"DELETE"'));
    await compareSteps("shared helper", roots, "lib/client.ts", (text) => text.replace("answered", "said"));
    await compareSteps("with shared state", sizes("stateful", COUNTING_CLIENT), "plugin.ts", deleting);
  },

  server() {
    const [large, small] = [2000, 200].map((tools) => writeServer(path.join(scratch, `server${tools}`), tools));
    requireCounts(large, { verified: 1999 });
    compareWithParsing("a generated server of 200 tools", small, small);
    row("a generated server of 2,000 tools, against 200", ratio(...medians([check(large), check(small)], 1)));
  },

  /** Installs the two largest of the measured servers, in SERVERS_FOLDER if that is set. */
  published() {
    for (const [name, code] of Object.entries({ "resend-mcp": "dist", "@zereight/mcp-gitlab": "build" })) {
      const server = readJson(LIST).find((each) => each.name === name);
      const folder = install(process.env.SERVERS_FOLDER ?? scratch, server);
      compareWithParsing(
        `${name}, ${Object.values(server.tools).flat().length} tools`,
        folder,
        path.join(folder, code),
        1,
      );
    }
  },

  async stale() {
    const roots = [2000, 200].map((grants) => writeStale(path.join(scratch, `stale${grants}`), grants));
    row("check, 2,000 stale grants against 200", ratio(...medians(roots.map(check))));
    const editors = await Promise.all(roots.map((root) => startTyping(CLI, root, "plugin.ts", [DESCRIPTION])));
    await compareTyping("2,000 stale grants against 200", editors, KEYSTROKES / 10);
  },

  try() {
    const folder = writeSavedCalls(path.join(scratch, "tried"), 0);
    const trying = [CLI, "try", "ticket_list", folder, "--agent", "triage"];
    row("try, a trivial tool, against check", ratio(...medians([trying, check(folder)])));
    row("test, against check", ratio(...medians([[CLI, "test", folder, "--only", "plugin.ts"], check(folder)])));
  },

  async replay() {
    const folder = writeSavedCalls(path.join(scratch, "saved"));
    const replay = [CLI, "replay", folder, "--format", "json"];
    const { passed } = JSON.parse(node(replay).stdout).summary;
    const once = [CLI, "try", "ticket_list", folder, "--agent", "triage"];
    row(`replay, ${passed} steps in 20 files, against one try`, ratio(...medians([replay, once])));
    const [long, short] = [400, 40].map((steps) => writeStaleSteps(path.join(scratch, `steps${steps}`), steps));
    const updates = [long, short].map((rewrite) => {
      const times = Array.from({ length: 5 }, () => node([CLI, "replay", rewrite(), "--update"]).time);
      return percentile(times, 0.5);
    });
    row("replay --update, 400 steps against 40", ratio(...updates));
    const peakMb = await peakMbOf([CLI, "replay", long(), "--update"]);
    row("replay, 400 steps, peak memory of the CLI and the plugin", `${peakMb.toFixed(0)} MB`);
  },

  async memory() {
    const editor = await typeInTeam(20);
    const heaps = [];
    for (let edit = 1; edit <= EDITS; edit++) {
      await editor.type();
      if (edit % (EDITS / 5) === 0) heaps.push((await editor.heapMb()).toFixed(1));
    }
    row("heap after each 2,000 of 10,000 edits", `${heaps.join(", ")} MB`);
    editor.stop();
  },
};

console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}\n`);
for (const agents of [20, 500, 5000]) writeTeam(teamOf(agents), agents);
const wanted = process.argv.slice(2);
for (const name of wanted.length > 0 ? wanted : Object.keys(SECTIONS)) await SECTIONS[name]();
