import { list, quote } from "../../base/wording";
import type { ToolAccess } from "../../model/access/access";
import type { DefinitionTool } from "../../model/definitions/tools";
import type { Project } from "../../model/team/project";
import type { Agent } from "../../model/team/team";
import { DEFAULT_BUILTINS } from "../../platform/ravel";
import type { DefinitionDocument } from "../../readers/definition";
import type { Guard } from "../../readers/guards";
import type { Grant } from "../../readers/tools-json";
import { type Fix, fix, preferred } from "../change";
import { setPolicies } from "../grants";
import { mergeJson } from "../text/data";
import { changePolicy } from "./policies";

/** The widest policy that the guard allows comes first. The tools are all one agent's. */
export function obeyGuard(tools: readonly ToolAccess[], { atMost }: Guard): Fix[] {
  const [first] = tools;
  if (first?.reason === "default-builtin") {
    const title = `Set "builtins" to "none", so that ${list(DEFAULT_BUILTINS)} need a grant`;
    return fix(title, setPolicies(first.agent, [], { builtins: "none" }));
  }
  return [
    ...(atMost.value === "ask" ? changePolicy(tools, "ask") : []),
    ...preferred(changePolicy(tools, "deny"), atMost.value === "deny"),
  ];
}

/** For a grant whose tool only a sync would reveal. Such a tool has no action, so `ask` is not offered. */
export function obeyGuardInGrant({ team }: Agent, { node }: Grant): Fix[] {
  return preferred(fix('Set this grant to "deny"', mergeJson(team.project.sources, node, { policy: "deny" })));
}

/** Only for a tool with an entry of its own, since the defaults speak for others too. */
export function obeyGuardInDefinition(
  { sources }: Project,
  { root, operations }: DefinitionDocument,
  { name }: DefinitionTool,
  { atMost }: Guard,
): Fix[] {
  const node = operations.find((operation) => operation.name === name)?.node;
  if (!node) return [];
  if (atMost.value === "deny")
    return fix(
      `Disable ${quote(name)}`,
      mergeJson(sources, node, node === root ? { active: false } : { enabled: false }),
    );
  return fix(`Always ask before ${quote(name)}`, mergeJson(sources, node, { approvalPolicy: { mode: "always" } }));
}
