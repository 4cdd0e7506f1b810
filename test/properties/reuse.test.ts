import fc from "fast-check";
import { expect, test } from "vitest";
import { engineAt } from "../support/engine";
import { folderWith, team } from "../support/files";

/** Each `«a|b»` is a place where an edit may choose another text. */
const FILES = {
  "plugin.ts": `import * as lib from "./index.js";
import { «send|peek as send» } from "./api.js";
«|// A comment that moves everything.\n»const make = (verb) => { let last; return () => fetch(last ?? "u", { method: verb }); };
const api = { use: «lib|{ look: () => 1 }» };
export default { name: "shop", tools: [
  { name: "«a|renamed»", schema: {}, handler: () => lib.look(«1|2») },
  { name: "b", schema: {}, handler: make("«GET|PUT»") },
  { name: "c", schema: {}, handler: () => send("«GET|DELETE»") },
  { name: "d", schema: {}, verb: "«GET|PATCH»", handler() { return fetch("u", { method: this.verb }); } },
  { name: "e", schema: {}, handler: () => api.use.look() },
  «|{ name: "twin", schema: {}, handler: () => api.use.look() },»
  { name: "f", schema: {}, handler: (_, ctx) => lib.store.go(ctx.env.«KEY|OTHER») },
  { name: "g", schema: {}, handler: () => lib.extra?.() },
  { name: "h", schema: {}, handler: () => lib.guarded() },
] };`,
  "index.ts": 'export * from "./«look|other».js";\nexport * from "./store.js";',
  "look.ts": `import { send } from "./api.js";
«|export const extra = () => send("PUT");\n»export const look = () =>«| // plugwright-read-only\n» send("«GET|POST»");`,
  "other.ts": 'export const look = () => fetch("u", { method: "DELETE" });',
  "api.ts": `«|const fetch = () => 1;\n»const VERBS = { GET: "«GET|PUT»", POST: "POST", PUT: "PUT", DELETE: "DELETE" };
export const send = (verb) => fetch("«/orders|/search»", { method: VERBS[verb] });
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

test("after any edits, what is reused of earlier handlers equals a fresh evaluation", () => {
  const root = folderWith(team(filesWith(new Set())));
  const handlersIn = (engine, flipped) => {
    for (const [name, text] of Object.entries(filesWith(flipped))) engine.files.setBuffer(`${root}/${name}`, text);
    return engine.sources.plugin(`${root}/plugin.ts`).tools.items.map(({ handler }) => handler);
  };
  const edits = fc.array(fc.nat(PLACES - 1), { minLength: 8, maxLength: 14 });
  fc.assert(
    fc.property(edits, (places) => {
      const [engine, flipped] = [engineAt(root), new Set()];
      for (const place of places) {
        if (!flipped.delete(place)) flipped.add(place);
        expect(handlersIn(engine, flipped)).toEqual(handlersIn(engineAt(root), flipped));
      }
    }),
    { seed: 1, numRuns: 20 },
  );
});
