import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

const EXAMPLE = path.join(import.meta.dirname, "../examples/support-desk");

/** The clean example with 20 files of 5 steps: a read, a failure, an approved write, a memory write and a read of it. */
export function writeSavedCalls(folder) {
  cpSync(EXAMPLE, folder, { recursive: true });
  const [refunds, tickets] = ["refunds", "tickets"].map((name) => {
    const file = path.join(folder, "tests", `${name}.calls.json`);
    const calls = JSON.parse(readFileSync(file, "utf8"));
    rmSync(file);
    return calls;
  });
  const steps = [...tickets.steps, ...refunds.steps.filter(({ requests }) => requests)];
  for (let index = 0; index < 20; index++) {
    const text = JSON.stringify({ ...tickets, steps }, null, 2).replaceAll("A7", `A${index}`);
    writeFileSync(path.join(folder, "tests", `part${index}.calls.json`), text);
  }
  return folder;
}
