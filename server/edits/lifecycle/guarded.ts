import type { Policy } from "../../../schemas/tools-json";
import { type GuardedTool, isWiderPolicy, widestPolicy } from "../../model/access/guards";
import { actionNamed } from "../../model/team/actions";
import type { Agent } from "../../model/team/team";
import { bareName } from "../../platform/ravel";

/** The policy, or the nearest that the guards allow. Under `ask`, a tool with no action would fail once approved. */
export function withinGuards(agent: Agent, tool: GuardedTool, policy: Policy): Policy {
  const widest = widestPolicy(agent, tool);
  if (!isWiderPolicy(policy, widest)) return policy;
  return hasAction(agent, tool) ? widest : "deny";
}

export function hasAction({ team }: Agent, { call }: GuardedTool): boolean {
  return actionNamed(team, bareName(call)).kind !== "none";
}
