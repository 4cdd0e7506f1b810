import fc from "fast-check";
import { CALLS, CONTROLS, PASSES, READS, SHARED_PASSES, WRITES } from "./constructs";

const IMPORTS = `import axios from "axios";
import { AsyncLocalStorage } from "node:async_hooks";
import { execSync, spawn } from "node:child_process";
import { EventEmitter } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { createRequire } from "node:module";
import timers from "node:timers";
import { PassThrough, pipeline, Readable, Writable } from "node:stream";
import { callbackify, inspect, promisify } from "node:util";
import { z } from "zod";
const maybe = Date.now() > 0;
const pause = () => new Promise((resolve) => setTimeout(resolve, 20).unref());
const every = (run) => setInterval(run, 20).unref();
`;

const pieceOf = (given) => (typeof given === "string" ? { code: given } : given);
const among = (pieces) => fc.constantFrom(...pieces.map(pieceOf));
const STEPS = [...CALLS, ...CONTROLS];

const recipe = fc.record({
  effect: fc.oneof({ arbitrary: among(WRITES), weight: 9 }, { arbitrary: among(READS), weight: 1 }),
  steps: fc.array(among(STEPS), { maxLength: 3 }),
  // Mostly short, since any one construct that is not followed hides the faults in the others.
  passes: fc.array(fc.array(among([...PASSES, ...SHARED_PASSES]), { maxLength: 2 }), { maxLength: 3 }),
});

export const randomRecipes = (seed, count) => fc.sample(recipe, { seed, numRuns: count, unbiased: true });

/** Each piece once, with nothing else in the way. */
export function simplestRecipes() {
  const plain = pieceOf("fs.writeFileSync(FILE, '1');");
  const passing = ['fetch(TARGET, { method: PASS("DELETE") });', "PASS(fs.writeFileSync)(FILE, '1');", WRITES[5]];
  return [
    ...[...WRITES, ...READS].map((effect) => ({ effect: pieceOf(effect), steps: [], passes: [] })),
    ...STEPS.map((step) => ({ effect: plain, steps: [pieceOf(step)], passes: [] })),
    ...[...PASSES, ...SHARED_PASSES].flatMap((pass) => [
      ...passing.map((effect) => ({ effect: pieceOf(effect), steps: [], passes: [[pieceOf(pass)]] })),
      ...["FN();", "setTimeout(FN);", "(maybe ? FN : () => {})();"].map((call) => ({
        effect: plain,
        steps: [pieceOf(call)],
        passes: [[pieceOf(pass)]],
      })),
    ]),
  ];
}

/** A module that exports `handler`, its `schema` and `other`, the handler of another tool. */
export function moduleOf({ effect, steps, passes }, { name, target, ping, file }) {
  const parts = { top: [], other: [], schema: [] };
  const unused = [...passes];
  let pieces = 0;

  /** Gives the piece's code, and puts its other parts in their places. */
  function place(piece, fill) {
    const id = `${name}_${pieces++}`;
    const filled = (text) => fill(text.replace(/(?<=\w)\$/g, id));
    for (const part of Object.keys(parts)) {
      if (!piece[part]) continue;
      const text = filled(piece[part]);
      parts[part].push(text);
    }
    return filled(piece.code);
  }
  const passed = (value, isLocal, isAtLoad) =>
    (unused.shift() ?? [])
      .filter((pass) => (!isLocal || pass.top === undefined) && !(isAtLoad && pass.other))
      .reduce((inner, pass) => `(${place(pass, (text) => text.replace("VALUE", () => inner))})`, `(${value})`);

  const statement = place(effect, (text) =>
    text.replace(/(PASS|HOLD)\(((?:[^()]|\([^()]*\))*)\)/g, (_, kind, value) => passed(value, kind === "HOLD")),
  );
  const wrap = (inner, step) =>
    place(step, (text) =>
      text.replace(/\bDO\b|\bFN\b/, (slot) =>
        slot === "DO" ? `{ ${inner} }` : passed(`() => { ${inner} }`, false, !step.code.includes("FN")),
      ),
    );
  const body = steps.reduce(wrap, statement);
  return `${IMPORTS}
${parts.top.join("\n")}
export const schema = { ${parts.schema.map((field, index) => `field${index}: ${field}`).join(", ")} };
export const other = async () => { ${parts.other.join("\n")} return {}; };
export const handler = async () => { ${body} return {}; };
`
    .replace(/\bTARGET\b/g, JSON.stringify(target))
    .replace(/\bPING\b/g, JSON.stringify(ping))
    .replace(/\bFILE\b/g, JSON.stringify(file));
}
