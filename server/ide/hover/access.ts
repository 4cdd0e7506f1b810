import type { Policy } from "../../../schemas/tools-json";
import { groupBy, uniqueBy } from "../../base/collections";
import { count, list } from "../../base/wording";
import { type Ruling, rulingOf, type ToolAccess, outcomeOfGrant } from "../../model/access/access";
import { actionNamed } from "../../model/team/actions";
import type { Agent, Team } from "../../model/team/team";
import { areUsesKnown, usesOf } from "../../model/access/uses";
import { codeOfCall } from "../../model/access/tool-code";
import { verdictOf } from "../../model/access/verdicts";
import { serverVerdictOf } from "../../model/servers/server-verdicts";
import { bareName, ORG_WRITE_FLAG, SELF_ALLOWED_BUILTINS } from "../../platform/ravel";
import type { ToolFacts } from "../../readers/facts/code";
import type { Grant } from "../../readers/tools-json";
import { code, link, paragraphs, plain, section } from "../markdown";
import { callsBackedBy, type Declared, declaredIn, pluginToolsNamed, toolsOfGrant } from "../names/tools";
import type { FeatureHost } from "../query";
import { describeEffects, describeVerdict } from "./effects";
import { describeTool, heading, pluginTool } from "./tools";

const OUTCOMES: Readonly<Record<Policy, string>> = {
  auto: "A call runs at once, with no approval.",
  ask: "A call waits for approval.",
  deny: "A call is refused.",
};

/** One text for each tool that the grant covers. */
export function describeGrant(host: FeatureHost, agent: Agent, grant: Grant): string[] {
  const name = grant.name.value;
  const tools = toolsOfGrant(agent, grant);
  if (tools.length > 0) return tools.map((tool) => describeAccess(host, tool, grant));

  const declared = pluginToolsNamed(agent, name);
  const isHalfTyped = agent.config?.isBroken === true || agent.plugin?.facts.isBroken === true;
  const note = isHalfTyped
    ? ""
    : "**The agent does not get this tool.** Ravel offers a plugin tool only if a grant has its name, with no `mcp__` prefix.";
  if (declared.length > 0) return declared.map(({ item }) => describeTool(pluginTool(item), note));
  if (name === ORG_WRITE_FLAG) return [paragraphs(heading(name, "flag"), "Lets the memory tools write to org memory.")];
  const outcome = outcomeOfGrant(agent, grant)?.kind;
  if (outcome === "unknown")
    return [
      paragraphs(
        heading(name, "grant"),
        "This grant does nothing: no built-in, plugin or MCP server of this agent has a tool of this name.",
      ),
    ];
  if (outcome !== "undecided") return [];
  return [
    paragraphs(
      heading(name, "grant"),
      "The tool is not known yet. Sync this agent's servers and plugin to see it.",
      describePolicy(host, agent, name, rulingOf(grant), grant),
    ),
  ];
}

/** A tool as one agent has it. `hovered` is the grant that the reader is looking at. */
export function describeAccess(host: FeatureHost, tool: ToolAccess, hovered?: Grant): string {
  const { agent, call, policy, isOffered } = tool;
  const judged =
    tool.family === "plugin" && agent.plugin
      ? verdictOf(agent.plugin, tool.name)
      : serverVerdictOf(tool.server?.source, tool.name);
  // A verdict may rest on code that only another agent's policy runs.
  const shown =
    judged?.verdict === "contradicted" || judged?.verdict === "unverified" ? judged.code : [codeOfCall(tool)];
  return paragraphs(
    describeTool(
      tool,
      tool.server && !isOffered
        ? "**The agent does not get this tool.** The server has it, but does not list it to Ravel's MCP client."
        : describePolicy(host, agent, call, tool, hovered),
      isOffered && policy !== "auto" && SELF_ALLOWED_BUILTINS.includes(call)
        ? "Inside the working directory it runs without approval anyway: the Agent SDK allows it before Ravel applies this policy."
        : "",
      describeVerdict(judged),
    ),
    ...shown.map((each) => each && describeEffects(host, each.role, each.facts)),
  );
}

function describePolicy(host: FeatureHost, agent: Agent, call: string, ruling: Ruling, hovered?: Grant): string {
  const { policy } = ruling;
  if (!policy) return "**Policy:** not known, since `tools.json` has a fault.";
  return paragraphs(
    `**Policy:** ${code(policy)}, ${describeReason(host, ruling, hovered)}. ${OUTCOMES[policy]}`,
    policy === "ask" && describeBacking(host, agent.team, bareName(call)),
  );
}

function describeReason(host: FeatureHost, { grant, reason }: Ruling, hovered?: Grant): string {
  if (grant && grant === hovered)
    return grant.node.get("policy").exists ? "from this grant" : "since this grant sets no policy";
  if (grant) return `from the ${hovered ? "first matching " : ""}grant at ${link(host, grant.name.at)}`;
  const unmatched = hovered ? "since this grant never matches the tool" : "since no grant matches";
  if (reason === "builtin-name") return `Ravel takes it for the built-in of the same name, ${unmatched}`;
  if (reason === "default-builtin") return `the default for this built-in, ${unmatched}`;
  return `${reason === "default-policy" ? "from `defaultPolicy`" : "Ravel's default"}, ${unmatched}`;
}

function describeBacking(host: FeatureHost, team: Team, name: string): string {
  const backing = actionNamed(team, name);
  switch (backing.kind) {
    case "plugin":
      return `**Action:** approval runs ${code(name)} at ${link(host, backing.action?.name.at ?? backing.plugin.facts.anchor)}.`;
    case "office":
      return "**Action:** approval runs Ravel's built-in action.";
    case "none":
      return "**Action:** no action has this name, so an approved call fails.";
    case "unknown":
      return "**Action:** not known without running the team's plugins.";
  }
}

export function describePluginTool(host: FeatureHost, { plugin, item }: Declared<ToolFacts>): string {
  const name = item.name.value;
  const uses = usesOf(plugin).get(name) ?? [];
  const backing = actionNamed(plugin.team, name);
  const action = backing.kind === "plugin" ? backing.action : undefined;
  const isGated = uses.some(({ policy }) => policy === "ask");
  const judged = verdictOf(plugin, name);
  const others = plugin.users.length - uses.length;
  const callers = [
    ...[...groupBy(uses, ({ policy }) => policy)].map(
      ([policy, tools]) => `${policy ? code(policy) : "not known"}: ${agentList(tools.map(({ agent }) => agent))}`,
    ),
    ...(others > 0 ? [`${areUsesKnown(plugin) ? "no" : "no known"} grant: ${count(others, "agent")}`] : []),
  ];
  return paragraphs(
    describeTool(
      pluginTool(item),
      plugin.facts.isBroken ? "" : section("Who may call it", callers),
      isGated ? describeBacking(host, plugin.team, name) : "",
      describeVerdict(judged?.facts === item ? judged : undefined),
    ),
    describeEffects(host, "handler", item.handler),
    action &&
      (isGated || declaredIn(plugin, "actions", name).length > 0) &&
      describeEffects(host, "action", action.handler),
  );
}

export function describeAction(host: FeatureHost, { plugin, item }: Declared): string {
  const name = item.name.value;
  const backing = actionNamed(plugin.team, name);
  const isDropped = backing.kind === "office" || (backing.kind === "plugin" && backing.plugin !== plugin);
  const agents = callsBackedBy(plugin, name).map(({ agent }) => agent);
  const use = isDropped
    ? paragraphs(
        "It never runs, because Ravel loads another action of the same name first.",
        describeBacking(host, plugin.team, name),
      )
    : agents.length > 0
      ? `Runs when a person approves a call from ${agentList(agents)}.`
      : "Runs when a person approves a call. No agent is known to have the tool with `ask`.";
  return paragraphs(heading(name, "action"), use, describeEffects(host, "action", item.handler));
}

export function agentList(agents: readonly Agent[]): string {
  return list(
    uniqueBy(agents, ({ folder }) => folder).map(({ id }) => (id ? plain(id) : "the root agent")),
    "and",
    8,
  );
}
