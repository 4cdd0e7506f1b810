import type { Severity } from "../../../schemas/settings";
import { once } from "../../base/memo";
import { didYouMean, nearMiss, quote } from "../../base/wording";
import { fix, replace } from "../../edits/change";
import { type ToolMention, toolMentions, toolsBehind, vocabularyOf } from "../../model/definitions/tool-mentions";
import { componentDefinition, skillFile } from "../support/examples";
import type { Rule } from "../support/rule";

const skillSaying = (content: string): string => skillFile("reorder", ["stock"], {}, content);

export const unknownToolInSkill: Rule = {
  code: "unknown-tool-in-skill",
  severity: "warning",
  summary: "The instructions of a skill or package name a tool that no plugin in the project has.",
  explanation:
    'The model is told to use a tool that it does not get, as happens after a rename. The rule goes by the wording, such as "call `x`" or "the `x` tool", and skips fenced code. It is a warning when the name nearly matches a tool, or when the skill depends on tools and all of them are known. It is `info` when the wording leaves a doubt, or when the tool may come from a plugin outside the project.',
  example: {
    bad: {
      "stock.plugin.json": componentDefinition({ componentToolset: { tools: { stock_get: {} } } }),
      "reorder.plugin.json": skillSaying("Call `stok_get` before you order."),
    },
    good: { "reorder.plugin.json": skillSaying("Call `stock_get` before you order.") },
  },
  *definition(definition, project) {
    const behind = once(() => toolsBehind(project, definition));
    for (const mention of definition.state === "deleted" ? [] : toolMentions(project, definition)) {
      const { value, at } = mention;
      const { tools, otherWords } = vocabularyOf(project);
      if (tools.has(value) || otherWords.has(value)) continue;
      const meant = nearMiss(value, tools);
      const severity = severityOf(mention, meant !== undefined, behind());
      if (!severity) continue;
      yield {
        at,
        severity,
        message: `These instructions name ${quote(value)}, but no plugin in this project is known to have a tool of that name.${didYouMean(meant) || ' Correct the name, or add the plugin that has the tool to "pluginIds".'}`,
        // Only a plain name is sure to be valid inside both JSON and Markdown.
        fixes: () => (meant && /^[\w.-]+$/.test(meant) ? fix(`Change to ${quote(meant)}`, [replace(at, meant)]) : []),
      };
    }
  },
};

function severityOf(
  { isTool }: ToolMention,
  isNearMiss: boolean,
  behind: ReturnType<typeof toolsBehind>,
): Severity | undefined {
  if (behind === "unknown") return isNearMiss && isTool !== "possible" ? "info" : undefined;
  if (isNearMiss) return isTool === "possible" ? "info" : "warning";
  if (isTool === "certain") return behind === "known" ? "warning" : "info";
  return isTool === "likely" && behind === "known" ? "info" : undefined;
}
