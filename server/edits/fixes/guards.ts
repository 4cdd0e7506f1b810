import { list } from "../../base/wording";
import type { ToolAccess } from "../../model/access/access";
import type { Agent } from "../../model/team/team";
import { DEFAULT_BUILTINS } from "../../platform/ravel";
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
