/** Disable, Enable, Delete and Restore. */
import type { FormerGrant } from "../../../schemas/protocol/lifecycle";
import { relative } from "../../base/paths";
import { count, list, quote } from "../../base/wording";
import { mayHideCallable } from "../../model/access/access";
import { dependencyGraph, targetsOf } from "../../model/definitions/dependencies";
import { type DefinitionProvider, nameOrIdOf, pathOfProvider, type Provider } from "../../model/contracts/providers";
import type { Agent, Plugin } from "../../model/team/team";
import { combined, isEmpty, type Step } from "../change";
import { addDeclaration } from "../declaration";
import { withPolicy } from "../grants";
import { mergeJson, removeJson } from "../text/data";
import { codeAt, textOf } from "../text/editable";
import { removeValue } from "../text/lists";
import { merge } from "../text/objects";
import { callableTools, formerGrantsOf, mayHideGrants, serversOf, undeny } from "./denial";
import { allOf, type Plan } from "./plan";

export function disable(provider: Provider): Plan {
  const tools = callableTools(provider);
  const denied = new Set(tools.map(({ agent }) => agent)).size;
  const unsynced = serversOf(provider).filter(mayHideCallable);
  const agents = list(unsynced.map((server) => folderOf(server.provider.agent)));
  const gap = `It is not synced for ${agents}, so the tools that no file names yet stay callable there.`;
  return {
    ...planFor(provider, "Disabled", denied > 0 ? `, and denied its tools to ${count(denied, "agent")}` : ""),
    edit: allOf(setFlag(provider), mayHideGrants(provider) ? undefined : [], withPolicy(tools, "deny")),
    caution: sentences(dependents(provider), unsynced.length > 0 && gap),
    formerGrants: formerGrantsOf(tools),
  };
}

/** Without `formerGrants`, as on another machine, no policy is guessed. */
export function enable(provider: Provider, formerGrants: readonly FormerGrant[]): Plan {
  const grants = allOf(...undeny(provider, formerGrants));
  const hasUsers = provider.kind === "plugin" || serversOf(provider).length > 0;
  const advice = hasUsers && callableTools(provider).length === 0 ? ". Attach it to an agent to allow its tools" : "";
  return {
    ...planFor(provider, "Enabled", isEmpty(grants) ? advice : ", and put its grants back as they were"),
    edit: allOf(clearFlag(provider), grants),
  };
}

export function softDelete(provider: DefinitionProvider, now: Date): Plan {
  const { project, definition } = provider;
  const users = serversOf(provider).map((server) => folderOf(server.provider.agent));
  return {
    ...planFor(provider, "Deleted", ". Its file stays, so it can be restored"),
    edit: allOf(mergeJson(project.sources, definition.root, { deletedAt: now.toISOString() })),
    caution: sentences(
      dependents(provider) ?? "No other plugin depends on it.",
      users.length > 0 && `Ravel still connects to it for ${list(users)}.`,
    ),
  };
}

export function restore(provider: DefinitionProvider): Plan {
  const { project, definition, id } = provider;
  const rival = project.definitionsWithId(id).find(({ state }) => state !== "deleted");
  if (rival) throw new Error(`${relative(project.root, rival.path)} has taken the id ${quote(id)}. Rename it first.`);
  return {
    ...planFor(provider, "Restored"),
    edit: allOf(removeJson(project.sources, definition.root.get("deletedAt"))),
  };
}

function planFor(provider: Provider, verb: string, more = ""): Pick<Plan, "show" | "summary"> {
  const name = quote(nameOrIdOf(provider));
  return { show: pathOfProvider(provider), summary: `${verb} ${name}${more}.` };
}

/** A `tools.json` has no place for a flag. */
function setFlag(provider: Provider): Step {
  if (provider.kind === "server") return [];
  if (provider.kind === "plugin") return disableSource(provider.plugin);
  const { project, definition } = provider;
  return definition.isBroken ? undefined : mergeJson(project.sources, definition.root, { active: false });
}

function disableSource(plugin: Plugin): Step {
  const { literal, isBroken } = plugin.facts;
  const object = isBroken ? undefined : codeAt(plugin, literal);
  return combined([addDeclaration(plugin), object && merge(object, { safety: { enabled: false } }, ["tools"])]);
}

function clearFlag(provider: Provider): Step {
  if (provider.kind === "server") return [];
  if (provider.kind === "definition")
    return removeJson(provider.project.sources, provider.definition.root.get("active"));
  const { plugin } = provider;
  const flag = codeAt(plugin, plugin.facts.safety.enabled?.at);
  const block = flag?.node.parent?.parent;
  const isAlone = flag && block?.children.length === 1 && block.parent?.key?.value === "safety";
  const object = codeAt(plugin, plugin.facts.literal);
  if (flag && textOf(flag, flag.node) === "false" && flag.node.parent?.key?.value === "enabled")
    return removeValue(isAlone ? { ...flag, node: block } : flag);
  return object && merge(object, { safety: { enabled: true } }, ["tools"]);
}

function dependents(provider: Provider): string | undefined {
  const path = pathOfProvider(provider);
  const names = dependencyGraph(provider.project)
    .nodes.filter((node) => targetsOf(node).some(({ definition, plugin }) => (definition ?? plugin)?.path === path))
    .map(({ id }) => quote(id.value));
  return names.length > 0 ? `${list(names)} ${names.length === 1 ? "depends" : "depend"} on it.` : undefined;
}

function folderOf({ team, folder }: Agent): string {
  return quote(relative(team.project.root, folder) || ".");
}

function sentences(...parts: (string | false | undefined)[]): string | undefined {
  return parts.filter(Boolean).join(" ") || undefined;
}
