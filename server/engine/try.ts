/** One call of one tool. The runtime is slow to load, so it is imported on first use. */
import type { TryPlan, TryRequest, TryResult } from "../../schemas/try";
import { accessOf } from "../model/access/access";
import type { Agent, RunOptions } from ".";

export { textOf } from "../model/contracts/tool-result";
export { tryText } from "../reports/try-report";
export { agentsFitting, tryChoices } from "../views/choices";

/** The agents that have the tool; else those with a grant for it; else those with a server that may turn out to have it. */
export function likelyCallers(tool: string, agents: readonly Agent[]): readonly Agent[] {
  const has = (agent: Agent): boolean => accessOf(agent).tools.some(({ name, call }) => name === tool || call === tool);
  const isGranted = ({ config }: Agent): boolean => config?.grants.some(({ name }) => name.value === tool) ?? false;
  const mayHave = (agent: Agent): boolean => accessOf(agent).servers.some(({ isSynced }) => !isSynced);
  const [likely = agents.slice(0, 1)] = [has, isGranted, mayHave]
    .map((test) => agents.filter(test))
    .filter((some) => some.length > 0);
  return likely;
}

export async function prepareTry(agent: Agent, tool: string, options: RunOptions): Promise<TryPlan> {
  return (await import("../runtime")).prepareTry(agent, tool, options);
}

export async function runTry(agent: Agent, tool: string, request: TryRequest, options: RunOptions): Promise<TryResult> {
  return (await import("../runtime")).runTry(agent, tool, request, options);
}
