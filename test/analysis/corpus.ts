import { readFileSync } from "node:fs";
import path from "node:path";
import { mostSevere } from "../../server/model/access/safety";
import { open } from "../support/engine";
import { grants, team } from "../support/files";

const PLUGIN = `import * as module from "./handler.js";
export default {
  name: "corpus",
  tools: [{ name: "tool", schema: module.schema ?? {}, safety: { mutationIntent: "read" }, handler: module.default }],
};
`;

/** A sample with a syntax error, or one that stops its plugin from loading, would prove nothing. */
const JUDGED = new Set(["safety-behavior", "syntax", "invalid-plugin"]);

/**
 * The handlers in one file of corpus/. Each has a heading, a label and a block of code whose default export is the
 * handler. It may export a `schema`, and further blocks are modules, named after the fence.
 *
 * The labels are model-labelled:
 * - `reads`: no effect, and no code that cannot be seen;
 * - `unknown`: no effect is seen, and some code cannot be;
 * - `unproven`: a call that may write or may only read;
 * - an intent and a scope: the mostSevere effect that is proven.
 *
 * A `Known gap` is the label that the analysis gives where it falls short.
 */
export function corpus(name) {
  const text = readFileSync(path.join(import.meta.dirname, "corpus", `${name}.md`), "utf8").replaceAll("\r\n", "\n");
  return text
    .split("\n## ")
    .slice(1)
    .map((section) => {
      const blocks = [...section.matchAll(/^```ts ?(\S*)\n(.*?)^```$/gms)];
      return {
        title: section.split("\n")[0],
        label: /^Label: (.*)/m.exec(section)[1],
        knownGap: /^Known gap: (.*)/m.exec(section)?.[1],
        files: Object.fromEntries(blocks.map(([, file, code]) => [file || "handler.ts", code])),
      };
    });
}

/** A team whose one tool is declared `read` and runs the default export of handler.ts. */
export const readOnlyTeam = (files) => team({ "plugin.ts": PLUGIN, "tools.json": grants({ tool: "auto" }), ...files });

/** The label that the analysis gives, and the findings that a user sees. */
export function analyse(files) {
  const { engine } = open(readOnlyTeam(files));
  const { effects, unread } = engine.projects()[0].plugins[0].facts.tools.items[0].handler;
  const effect = mostSevere(effects);
  const seen = unread.length > 0 ? "unknown" : "reads";
  return {
    label: effect ? (effect.evidence === "proof" ? `${effect.intent} ${effect.scope}` : "unproven") : seen,
    findings: engine.findings().flatMap(({ severity, code }) => (JUDGED.has(code) ? `${severity} ${code}` : [])),
  };
}

/** The label of a handler with this body, after this code at the top of its module. */
export const labelOf = (top, body, files = {}) =>
  analyse({ "handler.ts": `${top}\nexport default async (input, ctx) => { ${body} };\n`, ...files }).label;
