/** The standing limits in `plugwright.json` on what an agent may call. */
import type { Policy } from "../../../schemas/tools-json";
import { relative } from "../../base/paths";
import { bareName } from "../../platform/ravel";
import type { Guard } from "../../readers/guards";
import type { Agent } from "../team/team";
import type { Tool } from "./access";
import { type ClassifiableTool, safetyClassOf } from "./safety-class";

/** The agent need not have the tool yet. */
export type GuardedTool = Pick<Tool, "name" | "call"> & ClassifiableTool;

/** From narrow to wide. */
export const POLICY_ORDER: readonly Policy[] = ["deny", "ask", "auto"];

export function isWiderPolicy(policy: Policy, than: Policy): boolean {
  return POLICY_ORDER.indexOf(policy) > POLICY_ORDER.indexOf(than);
}

/** The widest policy that the guards let this agent have for the tool: `auto` when none applies. */
export function widestPolicy(agent: Agent, tool: GuardedTool): Policy {
  return strictestGuard(guardsOn(agent), tool)?.atMost.value ?? "auto";
}

/** The project's guards that make no exception for this agent. */
export function guardsOn(agent: Agent): readonly Guard[] {
  const guards = agent.team.project.settings?.guards ?? [];
  return guards.filter(({ except }) => except.entries.length === 0 || !except.matches(agentNames(agent)));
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
  return (
    (!guard.class || guard.class.value === safetyClassOf(tool).class) &&
    (!guard.tools || guard.tools.matches(toolNames(tool)))
  );
}

/** The names by which `tools` may select a tool. */
export function toolNames({ name, call }: GuardedTool): string[] {
  return [name, call, bareName(call)];
}

/** The names by which `except` may select an agent: its id, and its path from the project's root. */
export function agentNames({ id, folder, team }: Agent): string[] {
  return [id || ".", relative(team.project.root, folder) || "."];
}
