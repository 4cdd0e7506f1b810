import fc from "fast-check";
import { expect, test } from "vitest";
import { engineAt, spelledOut } from "../support/engine";
import { folderWith, team } from "../support/files";

/** Only long tools keep their syntax nodes across an edit. */
const LONG = `description: "${"Looks things up. ".repeat(8)}"`;

/** Each `«a|b»` is a place where an edit may choose another text. */
const FILES = {
  "plugin.ts": `import { z } from "zod";
import * as lib from "./index.js";
const FIRST = "same", SECOND = "same";
import { «send|peek as send» } from "./api.js";
«|// A comment that moves everything.\n»const make = (verb) => { let last; return () => fetch(last ?? "u", { method: verb }); };
const api = { use: «lib|{ look: () => 1 }» };
import { READ } from "./«api|copy».js";
class Job { name = "job"; schema = {}; handler() { return send("«GET|POST»"); } }
const NAME = «FIRST|SECOND»;
const safety = { timeoutMs: «1|20», «|approvalPolicy: { condition: "Always" }» };
const bases = [{ safety }, { safety }];
export default { name: "shop", ...bases[«0|1»], tools: [
  { name: NAME, ${LONG}, schema: { start: z.string(), end: z.number()«|.optional()» }, safety: READ, handler: () => lib.look() },
  { name: "i", ${LONG}, schema: {}, safety: { approvalPolicy: { mode: "conditional" } }, handler: () => «peek|peek(»() },
  { name: "j", ${LONG}, schema: {}, safety: { mutationIntent: "«read|reed»" }, handler: () => lib.look() «|\`» },
  { name: "k", ${LONG}, safety: READ, handler: () => send("GET") },
  new Job(),
  { name: "«a|renamed»", schema: {}, handler: () => lib.look(«1|2») },
  { name: "b", schema: {}, handler: make("«GET|PUT»") },
  { name: "c", schema: {}, handler: () => send("«GET|DELETE»") },
  { name: "d", schema: {}, verb: "«GET|PATCH»", handler() { return fetch("u", { method: this.verb }); } },
  { name: "e", schema: {}, handler: () => api.use.look() },
  «|{ name: "twin", schema: {}, handler: () => api.use.look() },»
  { name: "f", schema: {}, handler: (_, ctx) => lib.store.go(ctx.env.«KEY|OTHER») },
  { name: "g", schema: {}, handler: () => lib.extra?.() },
  { name: "h", ${LONG}, schema: {}, handler: () => lib.guarded() },
], actions: [{ name: "b", handler: make("«POST|PUT»") }, { name: "«c|b»", handler: () => send("PUT") }] };`,
  "copy.ts": 'export const READ = { mutationIntent: "read" };',
  "index.ts": 'export * from "./«look|other».js";\nexport * from "./store.js";',
  "look.ts": `import { send } from "./api.js";
«|export const extra = () => send("PUT");\n»«|// plugwright-read-only\n»export const look = () =>«| // plugwright-read-only\n» send("«POST|GET»");`,
  "other.ts": 'export const look = () => fetch("u", { method: "DELETE" });',
  "api.ts": `«|const fetch = () => 1;\n»const VERBS = { GET: "«GET|PUT»", POST: "POST", PUT: "PUT", DELETE: "DELETE" };
export const send = (verb) => fetch("«/orders|/search»", { method: VERBS[verb] });
export const READ = { mutationIntent: "«read|write»" };
export const peek = () => «1|acme.list()»;`,
  "store.ts": `import { Pool } from "pg";
class Store { pool; self = this; open() { «|this.pool = new Pool();» } go() { return this.self.pool?.query("«SELECT 1|DROP TABLE a»"); } }
export const store = new Store();
let isArmed = false;
export function arm() { «|isArmed = true;» }
export const guarded = () => isArmed && fetch("u", { method: "DELETE" });`,
};

const CHOICE = /«([^|]*)\|([^»]*)»/g;
const PLACES = Object.values(FILES).join("").match(CHOICE).length;

function filesWith(flipped) {
  let place = 0;
  const chosen = (text) => text.replace(CHOICE, (_, first, second) => (flipped.has(place++) ? second : first));
  return Object.fromEntries(Object.entries(FILES).map(([name, text]) => [name, chosen(text)]));
}

test("after any edits, what is reused of earlier tools and handlers equals a fresh evaluation", () => {
  const root = folderWith(team(filesWith(new Set())));
  const readBy = (engine, flipped) => {
    for (const [name, text] of Object.entries(filesWith(flipped))) engine.files.setBuffer(`${root}/${name}`, text);
    return spelledOut([engine.sources.plugin(`${root}/plugin.ts`), engine.findings()]);
  };
  // An edit that is taken back at once is how half-typed code comes and goes.
  const edit = fc
    .tuple(fc.nat(PLACES - 1), fc.boolean())
    .map(([place, isUndone]) => (isUndone ? [place, place] : [place]));
  const eachInTurn = Array.from({ length: PLACES }, (_, place) => [place, place]);
  fc.assert(
    fc.property(fc.array(edit, { minLength: 8, maxLength: 14 }), (edits) => {
      const [engine, flipped] = [engineAt(root), new Set()];
      for (const place of edits.flat()) {
        if (!flipped.delete(place)) flipped.add(place);
        expect(readBy(engine, flipped)).toBe(readBy(engineAt(root), flipped));
      }
    }),
    { seed: 1, numRuns: 20, examples: [[eachInTurn]] },
  );
});
