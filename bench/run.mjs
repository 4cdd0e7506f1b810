// Measures the figures in docs/performance.md. What is compared runs in turns, so that a busy machine slows both alike.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import path from "node:path";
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
const row = (work, result) => console.log(`${work.padEnd(56)}${result}`);
const teamOf = (agents) => path.join(scratch, `team${agents}`);
const check = (folder) => [CLI, "check", folder, "--format", "json"];

function node(args, exit = 0) {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: "utf8", maxBuffer: 2 ** 30 });
  if (status !== exit) throw new Error(`${args.join(" ")} exited with ${status}: ${stderr}`);
  return { time: performance.now() - start, stderr };
}

function medians(commands, exit) {
  const rounds = Array.from({ length: RUNS }, () => commands.map((args) => node(args, exit).time));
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
    const editors = [await startTyping(CLI, teamOf(5000)), await startTyping(CLI, teamOf(20))];
    const delays = editors.map(() => []);
    for (let round = 0; round < KEYSTROKES; round++) {
      for (const [index, editor] of editors.entries()) delays[index].push(await editor.type());
    }
    row("keystroke, median, 5,000 agents against 20", ratio(...delays.map((each) => percentile(each, 0.5))));
    row("keystroke, p95, 5,000 agents against 20", ratio(...delays.map((each) => percentile(each, 0.95))));
    for (const editor of editors) editor.stop();
  },

  async memory() {
    const editor = await startTyping(CLI, teamOf(20));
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
