import { spawn } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout } from "node:timers/promises";

const EXAMPLE = path.join(import.meta.dirname, "../examples/support-desk");

/** The clean example with 20 files of 5 steps: a read, a failure, an approved write, a memory write and a read of it. */
export function writeSavedCalls(folder, files = 20) {
  cpSync(EXAMPLE, folder, { recursive: true });
  const [refunds, tickets] = ["refunds", "tickets"].map((name) => {
    const file = path.join(folder, "tests", `${name}.calls.json`);
    const calls = JSON.parse(readFileSync(file, "utf8"));
    rmSync(file);
    return calls;
  });
  const steps = [...tickets.steps, ...refunds.steps.filter(({ requests }) => requests)];
  for (let index = 0; index < files; index++) {
    const text = JSON.stringify({ ...tickets, steps }, null, 2).replaceAll("A7", `A${index}`);
    writeFileSync(path.join(folder, "tests", `part${index}.calls.json`), text);
  }
  return folder;
}

/** The example with one file of many steps. It gives a function that makes each step's result stale again. */
export function writeStaleSteps(folder, count) {
  const [first] = JSON.parse(readFileSync(path.join(EXAMPLE, "tests/refunds.calls.json"), "utf8")).steps;
  const steps = Array.from({ length: count }, () => ({ ...first, result: "stale" }));
  writeSavedCalls(folder, 0);
  return () => {
    writeFileSync(path.join(folder, "tests/long.calls.json"), JSON.stringify({ version: 2, steps }, null, 2));
    return folder;
  };
}

/** The peak memory of the command and of its children, added up. It reads `/proc`, and so needs Linux. */
export async function peakMbOf(args) {
  const child = spawn(process.execPath, args, { stdio: "ignore" });
  const peaks = new Map();
  while (child.exitCode === null) {
    const read = (file) => readFile(`/proc/${file}`, "utf8").catch(() => "");
    const children = (await read(`${child.pid}/task/${child.pid}/children`)).split(" ").filter(Boolean);
    for (const id of [child.pid, ...children]) {
      const [, kilobytes] = /VmHWM:\s*(\d+)/.exec(await read(`${id}/status`)) ?? [];
      if (kilobytes) peaks.set(id, kilobytes / 1024);
    }
    await setTimeout(5);
  }
  return [...peaks.values()].reduce((sum, peak) => sum + peak, 0);
}
