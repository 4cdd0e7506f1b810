import { capitalize, list, quote } from "../../base/wording";
import { actionsOf, toolsOf } from "../../model/team/catalog";
import type { Gap } from "../../readers/facts/code";
import { pluginSource } from "../support/examples";
import { MOST_RELATED } from "../support/notes";
import type { Rule } from "../support/rule";

const naming = (name: string): string =>
  pluginSource({ tools: [`{ name: ${name}, description: "…", schema: {}, handler: async () => 3 }`] });

export const notChecked: Rule = {
  code: "not-checked",
  severity: "info",
  summary: "Part of a plugin or an MCP server is known only when it runs, so it was not checked.",
  explanation:
    "Plugwright reads code and never runs it. What depends on a flag, a file's content or a package is unknown, and unknown never causes an error or a warning. `plugwright sync` runs the plugin and records its names in the lock, so that grants can be checked.",
  example: { bad: { "plugin.ts": naming("process.env.TOOL_NAME") }, good: { "plugin.ts": naming('"stock"') } },
  *plugin(plugin) {
    const { gaps } = plugin.facts;
    if (!gaps[0]) return;
    const areNamesKnown = toolsOf(plugin).isComplete && actionsOf(plugin).isComplete;
    const advice = areNamesKnown
      ? "Grants are checked against the names that the last sync recorded."
      : "Run Sync to list the names, so that grants can be checked.";
    const { at, part } = gaps[0];
    const parts = list([...new Set(gaps.map((gap) => gap.part))]);
    const subject = part === "plugin" ? "This plugin was" : `Some of this plugin's ${parts} were`;
    yield { at, message: `${subject} not checked, because ${causeOf(gaps[0])}. ${advice}` };
  },
  *server({ facts: { gaps } }) {
    const [first, ...others] = gaps;
    if (!first) return;
    yield {
      at: first.at,
      message: `This server may have tools that were not checked, because ${first.message}. Plugwright finds the tools whose names are written out in code that the entry file runs.`,
      related: others.slice(0, MOST_RELATED).map(({ at, message }) => ({ at, message: `${capitalize(message)}.` })),
    };
  },
};

function causeOf({ part, limit, package: supplier }: Gap): string {
  if (limit) return `the code ${limit}`;
  if (supplier)
    return `${part === "plugin" ? "it comes" : "they come"} from the package ${quote(supplier)}, which Plugwright does not read`;
  return `only running the code would show ${part === "plugin" ? "what it exports" : "them"}`;
}
