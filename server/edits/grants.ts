import type { Policy } from "../../schemas/tools-json";
import { groupBy } from "../base/collections";
import { child } from "../base/paths";
import { type Access, accessOf, inProcessTools, type Tool, type ToolAccess } from "../model/access/access";
import type { Agent } from "../model/team/team";
import { FILES } from "../platform/files";
import { bareName, callName } from "../platform/ravel";
import type { Grant } from "../readers/tools-json";
import { combined, type Step } from "./change";
import { mergeJson, mergeJsonFile } from "./text/data";
import { jsonAt } from "./text/editable";
import { addItems } from "./text/lists";
import type { Fields } from "./text/objects";

export interface WantedPolicy extends Pick<Tool, "name" | "call" | "family"> {
  readonly policy: Policy;
}

/** Gives these tools these policies, and changes that of no other tool. `more` is merged into the same file. */
export function setPolicies(agent: Agent, wanted: readonly WantedPolicy[], more: Fields = {}): Step {
  if (agent.config?.isComplete === false) return undefined;
  const { sources } = agent.team.project;
  const access = accessOf(agent);
  const steps: Step[] = [];
  const added: { name: string; policy: Policy | undefined }[] = [];
  for (const [grant, tools] of groupBy(wanted, ({ call }) => access.rulingFor(call).grant)) {
    const changed = tools.filter(({ policy }) => policy !== grant?.policy);
    if (!grant) added.push(...tools.flatMap((tool) => newGrants(access, tool)));
    else if (changed[0] && governsOnly(agent, grant, changed[0]))
      steps.push(mergeJson(sources, grant.node, { policy: changed[0].policy }));
    else steps.push(split(agent, grant, changed));
  }
  const fields = { tools: added.length > 0 ? added : undefined, ...more };
  return combined([...steps, mergeJsonFile(sources, configPathOf(agent), fields)]);
}

/** The same for tools of any number of agents. */
export function withPolicy(uses: readonly ToolAccess[], policy: Policy): Step {
  return combined(
    [...groupBy(uses, ({ agent }) => agent)].map(([agent, tools]) =>
      setPolicies(
        agent,
        tools.map((tool) => ({ ...tool, policy })),
      ),
    ),
  );
}

export function configPathOf(agent: Agent): string {
  return child(agent.folder, FILES.tools);
}

/** An in-process tool is granted by its bare name. That also covers a server's tool, which then needs its own grant. */
function newGrants(access: Access, tool: WantedPolicy): { name: string; policy: Policy | undefined }[] {
  if (tool.family === "mcp") return [{ name: tool.call, policy: tool.policy }];
  const namesakes = access.tools.filter(({ server, grant, call }) => server && !grant && bareName(call) === tool.name);
  return [...namesakes.map(({ call, policy }) => ({ name: call, policy })), { name: tool.name, policy: tool.policy }];
}

/** A bare name offers the in-process tool of that name, and covers every server, also tools that no sync has named. */
function governsOnly(agent: Agent, grant: Grant, { call, family }: WantedPolicy): boolean {
  if (grant.name.value === call) return true;
  if (family === "mcp" && inProcessTools(agent, grant.name.value).length > 0) return false;
  const { tools, servers } = accessOf(agent);
  const unsynced = servers.filter(({ isSynced, name }) => !isSynced && !call.startsWith(callName(name, "")));
  return !tools.some((tool) => tool.grant === grant && tool.call !== call) && (family !== "mcp" || !unsynced[0]);
}

/** Splits a grant that other tools share. To open an in-process tool under a shared `deny`, the others get grants of their own. */
function split(agent: Agent, grant: Grant, changed: readonly WantedPolicy[]): Step {
  const inProcess = grant.policy === "deny" ? changed.find(({ family }) => family !== "mcp") : undefined;
  if (!inProcess) return overrule(agent, grant, changed);
  const others = accessOf(agent)
    .tools.filter((tool) => tool.grant === grant && tool.call !== inProcess.call)
    .map((tool): WantedPolicy => changed.find(({ call }) => call === tool.call) ?? { ...tool, policy: "deny" });
  return combined([
    overrule(agent, grant, others),
    mergeJson(agent.team.project.sources, grant.node, { policy: inProcess.policy }),
  ]);
}

/** The first grant that matches wins, so an exception goes above it. */
function overrule(agent: Agent, grant: Grant, tools: readonly WantedPolicy[]): Step {
  const item = jsonAt(agent.team.project.sources, grant.node.at);
  const grants = tools.map(({ call, policy }) => ({ name: call, policy }));
  return item?.node.parent && addItems({ ...item, node: item.node.parent }, grants, item.node);
}
