import type { Policy } from "../../../schemas/tools-json";
import { uniqueBy } from "../../base/collections";
import { count, list, quote } from "../../base/wording";
import { accessOf, type ToolAccess } from "../../model/access/access";
import { actionNamed, backingOf } from "../../model/team/actions";
import { mayRunUnattended } from "../../model/access/objections";
import type { Agent } from "../../model/team/team";
import { bareName, DEFAULT_BUILTINS, SHELL_TOOL } from "../../platform/ravel";
import type { Grant } from "../../readers/tools-json";
import { combined, type Fix, fix, preferred, safeIf, type Step } from "../change";
import { setPolicies, withPolicy } from "../grants";
import { mergeJson, removeJson } from "../text/data";
import { jsonAt, textOf } from "../text/editable";
import { addPrinted } from "../text/lists";
import { marginAt } from "../text/style";
import { addActions, envCaveat } from "./actions";
import { changeText } from "./values";

export function changePolicy(uses: readonly ToolAccess[], policy: Policy): Fix[] {
  const names = uniqueBy(uses, ({ name }) => name).map(({ name }) => quote(name));
  const agents = new Set(uses.map(({ agent }) => agent)).size;
  const title = `Set ${list(names, "and", 3)} to "${policy}"${agents > 1 ? ` for ${count(agents, "agent")}` : ""}`;
  if (policy === "auto" && !uses.every(mayRunUnattended)) return [];
  if (policy !== "ask") return fix(title, withPolicy(uses, policy));
  const { change, outcome } = gating(uses);
  return preferred(fix(title + outcome, change));
}

/** The ways to stop these tools from running unattended. */
export function restrict(uses: readonly ToolAccess[]): Fix[] {
  const isDisabled = uses.some(({ safety }) => safety?.enabled?.value === false);
  return [...(isDisabled ? [] : changePolicy(uses, "ask")), ...changePolicy(uses, "deny")];
}

/** `ask`, with each action that it needs. Only a plugin's tools can be given one. `outcome` ends the fix's title. */
export function gating(uses: readonly ToolAccess[]): { change: Step; outcome: string } {
  const unbacked = uses.filter((use) => backingOf(use).kind === "none");
  const policies = withPolicy(uses, "ask");
  const [first] = unbacked;
  if (!first) return { change: policies, outcome: "" };
  const plugin = unbacked.every(({ family }) => family === "plugin") ? first.agent.plugin : undefined;
  const added = plugin && addActions(plugin, [...new Set(unbacked.map(({ name }) => name))], unbacked);
  return {
    change: combined([policies, added]),
    outcome: added?.isStub
      ? ", with a stub for its action, which fails until you write it"
      : `, with an action that runs its handler${envCaveat(added?.lostVariables)}`,
  };
}

/** Takes away every tool with which one agent reaches secrets. To deny a default built-in takes `builtins` too. */
export function closeReaders(tools: readonly ToolAccess[]): Fix[] {
  const [first] = tools;
  if (!first?.agent.config?.offersDefaultBuiltins || !tools.some(({ call }) => DEFAULT_BUILTINS.includes(call)))
    return changePolicy(tools, "deny");
  const others = tools.filter(({ reason }) => reason !== "default-builtin");
  const rest =
    others.length > 0
      ? `, and deny ${list(
          others.map(({ name }) => quote(name)),
          "and",
          3,
        )}`
      : `, so that ${list(DEFAULT_BUILTINS)} need a grant`;
  const changes = others.map((tool) => ({ ...tool, policy: "deny" as const }));
  return fix(`Set "builtins" to "none"${rest}`, setPolicies(first.agent, changes, { builtins: "none" }));
}

export function removeGrant(agent: Agent, grant: Grant): Fix[] {
  return fix("Remove this grant", removeJson(agent.team.project.sources, grant.node));
}

/** It is safe to drop a copy, but one that differs may be the one that the author meant. */
export function resolveDuplicate(agent: Agent, grant: Grant, first: Grant): Fix[] {
  const { sources } = agent.team.project;
  const { policy } = grant;
  const removal = removeGrant(agent, grant);
  if (policy === first.policy) return safeIf(!grant.node.get("description").exists, removal);
  const takeOver = mergeJson(sources, first.node, { policy });
  return [...removal, ...fix(`Use "${policy}" in the first grant`, takeOver, removeJson(sources, grant.node))];
}

export function moveGrantAbove(agent: Agent, grant: Grant, earlier: Grant | undefined): Fix[] {
  const { sources } = agent.team.project;
  // An earlier grant for this tool alone would be hidden in its turn.
  const { tools, servers } = accessOf(agent);
  if (
    earlier &&
    servers.every(({ isSynced }) => isSynced) &&
    tools.filter((tool) => tool.grant === earlier).length === 1
  )
    // Only its bare name offers an in-process tool, so that is the grant to keep.
    return earlier.name.value === bareName(earlier.name.value)
      ? resolveDuplicate(agent, grant, earlier).reverse()
      : fix("Remove the grant that matches first", removeJson(sources, earlier.node));
  const [item, above] = [jsonAt(sources, grant.node.at), earlier && jsonAt(sources, earlier.node.at)];
  if (!item?.node.parent || !above) return [];
  const lines = textOf(item, item.node).replaceAll(`${item.style.eol}${marginAt(item.text, item.node.start)}`, "\n");
  const copy = addPrinted({ ...item, node: item.node.parent }, [lines], above.node);
  return fix("Move this grant above the one that matches first", copy, removeJson(sources, grant.node));
}

/** For a gate on a built-in that the Agent SDK allows itself. */
export function resolveSelfAllowed(tool: ToolAccess): Fix[] {
  const { config, team } = tool.agent;
  if (tool.grant?.policy !== "deny") return changePolicy([tool], "auto");
  const title = `Set "builtins" to "none", so that ${list(DEFAULT_BUILTINS)} need a grant`;
  return fix(title, config && mergeJson(team.project.sources, config.root, { builtins: "none" }, ["tools"]));
}

/** Writes the name under which the tool's calls arrive, unless the grant is a pattern that stands for more. */
export function spellGrant({ name }: Grant, { agent, family, call, grant }: ToolAccess): Fix[] {
  const isOneTool = !/[*(]/.test(name.value) && !call.startsWith(`${name.value}__`);
  return isOneTool && family !== "plugin" && !grant ? changeText(agent.team.project.sources, name.at, call) : [];
}

/** Spells the name too, since a grant in another letter case sets no policy. */
export function gateShell(agent: Agent, grant: Grant): Fix[] {
  const name = grant.name.value === SHELL_TOOL ? undefined : SHELL_TOOL;
  const policies = actionNamed(agent.team, SHELL_TOOL).kind === "none" ? ["deny"] : ["ask", "deny"];
  return policies.flatMap((policy) =>
    fix(`Set "${SHELL_TOOL}" to "${policy}"`, mergeJson(agent.team.project.sources, grant.node, { name, policy })),
  );
}

export function denyByDefault({ config, team }: Agent): Fix[] {
  const edits =
    config && mergeJson(team.project.sources, config.root, { defaultPolicy: "deny" }, ["tools", "mcpServers"]);
  return fix('Set "defaultPolicy" to "deny"', edits);
}
