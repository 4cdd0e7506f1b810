import { grants, json } from "../support/files";
import { plugin, tool } from "../support/plugins";
import { project } from "./support";

export const FILE = "a.calls.json";
export const SAVE = `--allow-writes --save ${FILE}`;

export const calls = (steps, more = {}) => json({ version: 1, ...more, steps });
export const step = (name, more = {}) => ({ agent: ".", tool: name, policy: "auto", status: "ok", ...more });

/** A team whose root runs each of these handlers `auto`. `edit` replaces a text in its plugin. */
export function withTools(handlers, files = {}, before = "") {
  const made = project({
    "plugin.ts": plugin({
      before,
      tools: Object.entries(handlers).map(([name, handler]) => tool(name, ...[handler].flat())),
    }),
    "tools.json": grants(Object.fromEntries(Object.keys(handlers).map((name) => [name, "auto"]))),
    ...files,
  });
  const original = made.read("plugin.ts");
  return { ...made, edit: (text, other) => made.write({ "plugin.ts": original.replace(text, other) }) };
}

export const stepsOf = async (run, flags = "") => (await run(`replay ${flags}`.trim())).files[0].steps;
