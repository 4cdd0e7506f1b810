import { didYouMean, nearMiss, quote } from "../../base/wording";
import { fix, replace } from "../../edits/change";
import { accessOf, mayHideCallable } from "../../model/access/access";
import { mentionsIn, type ToolMention, vocabularyOf } from "../../model/definitions/tool-mentions";
import { toolsOf } from "../../model/team/catalog";
import type { Agent } from "../../model/team/team";
import { bareName } from "../../platform/ravel";
import type { DataDocument } from "../../readers/document";
import { grantsFile, pluginSource, toolSource } from "../support/examples";
import type { Reports, Rule } from "../support/rule";

const telling = (tool: string): string => `---\nname: Lead\n---\nCall \`${tool}\` before you order.\n`;

const FRONTMATTER = /^---[^]*?\n---/;
/** In the same sentence, before the name. */
const NEGATION = /\b(?:never|not|no|cannot|without|instead of)\b[^.\n]*$|n['’]t\b[^.\n]*$/i;
const VERBS =
  "add|approve|book|call|cancel|check|close|count|create|delete|fetch|find|get|issue|list|load|look|lookup|open|post|publish|query|read|refund|remove|run|save|search|send|set|submit|sync|update|write";
const ACTION_NAME = new RegExp(`^(?:${VERBS})_|_(?:${VERBS})$`);
const PURPOSE = new RegExp(`^\\W*to (?:${VERBS})\\b`, "i");
const FIELD_NAME = /_(?:ids?|key|code|name|number|status|type|date|at|url|token|case)$/;

export const unknownToolInPrompt: Rule = {
  code: "unknown-tool-in-prompt",
  severity: "info",
  summary: "An `agent.md` or a process names, as code, a tool that this agent does not have.",
  explanation:
    'The model is told to use a tool that it does not get, as happens after a rename or the removal of a grant. A name in backticks counts when it is another tool of the project, or when the wording makes it a tool, as "call `x`" and `x({ … })` do. The tools of the agents below this one count as its own, since it may delegate.',
  example: {
    bad: {
      "agent.md": telling("stock_levl"),
      "plugin.ts": pluginSource({ tools: [toolSource("stock_level", "async () => 3")] }),
      "tools.json": grantsFile(["stock_level", "auto"]),
    },
    good: { "agent.md": telling("stock_level") },
  },
  *agent(agent) {
    for (const document of [agent.document, ...agent.processes]) if (document) yield* unknownIn(agent, document);
  },
};

function* unknownIn(agent: Agent, { path }: DataDocument): Reports {
  const { project } = agent.team;
  const text = project.sources.text(path)?.text ?? "";
  if (!text.includes("`")) return;
  const start = FRONTMATTER.exec(text)?.[0].length ?? 0;
  const mentions = mentionsIn({ path, start, text: text.slice(start) }).filter(({ isCode }) => isCode);
  const names = mentions.length > 0 ? namesWithinReach(agent) : undefined;
  if (!names) return;
  for (const mention of mentions) {
    const { value, at } = mention;
    if (names.has(value) || NEGATION.test(text.slice(Math.max(at.start - 80, 0), at.start))) continue;
    const { tools, otherWords } = vocabularyOf(project);
    const meant = tools.has(value) ? undefined : nearMiss(value, names);
    const isNamed = tools.has(value) || meant !== undefined;
    if (!isTool(mention, isNamed, otherWords.has(value), text.slice(at.end, at.end + 30))) continue;
    const advice = tools.has(value)
      ? " Grant it in tools.json, or reword the instructions."
      : didYouMean(meant) || " Correct the name, or reword the instructions.";
    yield {
      at,
      message: `These instructions name ${quote(value)}, but this agent has no such tool.${advice}`,
      fixes: () => (meant && /^[\w.-]+$/.test(meant) ? fix(`Change to ${quote(meant)}`, [replace(at, meant)]) : []),
    };
  }
}

/** `isNamed`: it is, or nearly is, a tool's name. `isOtherWord`: a parameter or a plugin has that name. */
function isTool(
  { value, isTool: wording, isPlainWord }: ToolMention,
  isNamed: boolean,
  isOtherWord: boolean,
  after: string,
): boolean {
  if (wording === "certain") return true;
  if (isOtherWord) return false;
  return wording === "likely" ? isNamed || (!isPlainWord && soundsLikeTool(value, after)) : isNamed && !isPlainWord;
}

/** "Use `x`" is said of keys, values and styles too, so the name or the words after it must speak of an action. */
function soundsLikeTool(name: string, after: string): boolean {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])|-/g, "_").toLowerCase();
  if (/^\W*as\b/i.test(after)) return false;
  return ACTION_NAME.test(words) || (PURPOSE.test(after) && !FIELD_NAME.test(words));
}

/** Undefined while there may be more. A grant of a name that is no tool has a finding of its own, so it counts too. */
function namesWithinReach(top: Agent): Set<string> | undefined {
  const names = new Set<string>();
  for (const agent of top.subtree()) {
    const { tools, servers, grants } = accessOf(agent);
    const isListed = !agent.plugin || toolsOf(agent.plugin).isComplete;
    if (agent.config?.isComplete === false || !isListed || servers.some(mayHideCallable)) return undefined;
    for (const { name, call, policy } of tools) if (policy !== "deny") names.add(name).add(call).add(bareName(call));
    for (const { grant } of grants) if (grant.policy !== "deny") names.add(grant.name.value);
    for (const { name } of servers) names.add(name);
  }
  return names;
}
