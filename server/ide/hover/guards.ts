/** The values in an entry of `guards` in `plugwright.json`. */
import { isWithin } from "../../base/paths";
import { accessOf, type ToolAccess } from "../../model/access/access";
import { guardTargetsOf, projectsBelow } from "../../model/access/guard-targets";
import { agentNames, guardCovers, type GuardedTool, isWiderPolicy, toolNames } from "../../model/access/guards";
import { withProvenClass } from "../../model/access/proven-class";
import { breachesOf } from "../../model/definitions/guards";
import type { Agent } from "../../model/team/team";
import type { Cursor } from "../../readers/cursor";
import type { DataNode } from "../../readers/data";
import { code, paragraphs, plain, section } from "../markdown";
import type { Query } from "../query";
import { heading } from "./tools";

const LIMITS = { deny: "No agent may call these tools", ask: "No agent may run these tools without approval" };

/** What the guard covers today: all of it, or the part that the entry under the cursor selects. */
export function describeGuardEntry(
  { project, file }: Query,
  { path }: DataNode,
  slot?: Cursor["slot"],
): string | undefined {
  const [key, index, field, item] = path;
  const guard =
    key === "guards" ? project.sources.settings(file.path)?.guards.find(({ node }) => node.key === index) : undefined;
  if (!guard || slot === "key" || field === "reason") return undefined;
  const { agents, definitions, tools } = guardTargetsOf(project);
  const glob = (field === "except" ? guard.except : guard.tools)?.entries.find(({ node }) => node.key === item);
  if (glob && field === "except") {
    const matched = agents.filter((agent) => glob.matches(agentNames(agent, guard))).map(({ id }) => code(id || "."));
    const ids = definitions.flatMap(({ id }) => (id && glob.matches([id.value]) ? code(id.value) : []));
    const sections = paragraphs(section("Agents", matched), section("Definitions", ids));
    return paragraphs(heading(glob.node.value, "exception"), sections || "It matches no agent.");
  }

  const toolsOf = (agent: Agent): (ToolAccess & GuardedTool)[] =>
    accessOf(agent).tools.map((tool) => (guard.class ? withProvenClass(tool) : tool));
  const covered = [...tools, ...(guard.class ? agents.flatMap(toolsOf) : [])].filter(
    (tool) => guardCovers(guard, tool) && (!glob || glob.matches(toolNames(tool))),
  );
  const calls = new Set(covered.map(({ call }) => call));
  const limit = guard.atMost.value;
  const uses = agents
    .filter(({ folder }) => isWithin(guard.folder, folder))
    .flatMap((agent) =>
      toolsOf(agent).flatMap((tool) => {
        if (!tool.policy || tool.policy === "deny" || !calls.has(tool.call) || !guardCovers(guard, tool)) return [];
        const isExcepted = guard.except.matches(agentNames(agent, guard));
        const remark = isExcepted ? " (excepted)" : isWiderPolicy(tool.policy, limit) ? " (**breaks the guard**)" : "";
        return `${code(agent.id || ".")}: ${code(tool.name)} is ${code(tool.policy)}${remark}`;
      }),
    );
  const breaches = projectsBelow(project).flatMap((each) =>
    each.definitions().flatMap((definition) =>
      breachesOf(each, definition)
        .filter((breach) => breach.guard === guard)
        .map(
          ({ tool }) => `Any Agent with ${code(definition.id?.value ?? "")}: ${code(tool.name)} (**breaks the guard**)`,
        ),
    ),
  );
  const exceptions = guard.except.entries.map(({ node }) => code(node.value)).join(", ");
  return paragraphs(
    heading(glob?.node.value ?? guard.class?.value ?? limit, "guard"),
    limit === "auto"
      ? "This guard limits nothing, because `auto` is the widest policy."
      : `${LIMITS[limit]}${exceptions && `, except ${exceptions}`}.`,
    guard.reason && plain(guard.reason),
    section("Tools", [...new Set(covered.map(({ name }) => code(name)))]) || "It covers no known tool.",
    section("Who may call them", [...uses, ...breaches]),
  );
}
