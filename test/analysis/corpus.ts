import { readFileSync } from "node:fs";
import path from "node:path";
import { verdictOf } from "../../server/model/access/verdicts";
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
 * - `reads`: the tool is verified;
 * - `unknown`: it is unverified;
 * - `unproven`: it is contradicted, by a call that may write or may only read;
 * - an intent and a scope: it is contradicted, and this is the gravest effect that is proven.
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

/** The product's own verdict on the tool, and its findings. */
export function judge(files) {
  const { engine } = open(readOnlyTeam(files));
  return { ...verdictOf(engine.projects()[0].plugins[0], "tool"), findings: engine.findings() };
}

/** The label for the verdict, and the findings that go with it. */
export function analyse(files) {
  const { verdict, contradictions, findings } = judge(files);
  const effect = contradictions[0]?.effect;
  const contradicted = effect?.evidence === "proof" ? `${effect.intent} ${effect.scope}` : "unproven";
  return {
    label: { verified: "reads", unverified: "unknown", contradicted }[verdict],
    findings: findings.flatMap(({ severity, code }) => (JUDGED.has(code) ? `${severity} ${code}` : [])),
  };
}

/** The label of a handler with this body, after this code at the top of its module. */
export const labelOf = (top, body, files = {}) =>
  analyse({ "handler.ts": `${top}\nexport default async (input, ctx) => { ${body} };\n`, ...files }).label;
