/** The standing limits in `plugwright.json` on what an agent may call. */
import type { SafetyClassName } from "../../../schemas/settings";
import type { Policy } from "../../../schemas/tools-json";
import { isWithin, relative } from "../../base/paths";
import { bareName, SHELL_TOOL } from "../../platform/ravel";
import type { Guard } from "../../readers/guards";
import type { Agent } from "../team/team";
import type { Tool } from "./access";
import { type ClassifiableTool, safetyClassOf } from "./safety-class";

/** The agent need not have the tool yet. */
export type GuardedTool = Pick<Tool, "name" | "call"> &
  ClassifiableTool & { readonly alias?: string; readonly provenClass?: SafetyClassName };

/** From narrow to wide. */
export const POLICY_ORDER: readonly Policy[] = ["deny", "ask", "auto"];

export function isWiderPolicy(policy: Policy, than: Policy): boolean {
  return POLICY_ORDER.indexOf(policy) > POLICY_ORDER.indexOf(than);
}

/** The widest policy that the guards let this agent have for the tool: `auto` when none applies. */
export function widestPolicy(agent: Agent, tool: GuardedTool): Policy {
  return strictestGuard(guardsOn(agent), tool)?.atMost.value ?? "auto";
}

/** The guards above this agent that make no exception for it. */
export function guardsOn(agent: Agent): readonly Guard[] {
  const guards = agent.team.project.guards().filter(({ folder }) => isWithin(folder, agent.folder));
  return guards.filter((guard) => guard.except.entries.length === 0 || !guard.except.matches(agentNames(agent, guard)));
}

/** Of two that are equally strict, the first. */
export function strictestGuard(guards: readonly Guard[], tool: GuardedTool): Guard | undefined {
  let strictest: Guard | undefined;
  for (const guard of guards) {
    if ((!strictest || isWiderPolicy(strictest.atMost.value, guard.atMost.value)) && guardCovers(guard, tool))
      strictest = guard;
  }
  return strictest;
}

export function guardCovers(guard: Guard, tool: GuardedTool): boolean {
  const level = guard.class?.value;
  // A shell writes as much as it destroys.
  const isOfClass =
    !level ||
    level === safetyClassOf(tool).class ||
    level === tool.provenClass ||
    (level === "write" && tool.call === SHELL_TOOL);
  return isOfClass && (!guard.tools || guard.tools.matches(toolNames(tool)));
}

/** The names by which `tools` may select a tool. */
export function toolNames({ name, call, alias }: GuardedTool): string[] {
  return [name, call, bareName(call), ...(alias === undefined ? [] : [alias])];
}

/** The names by which `except` may select an agent: its id, and its path from the guard's file. */
export function agentNames({ id, folder }: Agent, guard: Guard): string[] {
  return [id || ".", relative(guard.folder, folder) || "."];
}
