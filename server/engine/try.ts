/** One call of one tool. The runtime is slow to load, so it is imported on first use. */
import type { SavedReport } from "../../schemas/replay";
import type { TryPlan, TryRequest } from "../../schemas/try";
import { didYouMean, nearMiss, quote } from "../base/wording";
import { accessOf } from "../model/access/access";
import type { Caller } from "../model/calls/callers";
import { type DefinitionProvider, currentContract } from "../model/contracts/providers";
import { proposalsOf, toolOf } from "../model/ravel-state/proposals";
import type { Team } from "../model/team/team";
import type { CallerChoice, MadeCall } from "../runtime";
import type { Agent, RunOptions } from ".";

export { textOrJson } from "../base/exact-json";
export { type Caller, folderOfCaller, projectOfCaller, serverDefinitions } from "../model/calls/callers";
export { obstacleToSaving } from "../model/calls/steps";
export { textForModel } from "../model/contracts/tool-result";
export { addressOf, adviceOn, commonRows, frameText, savedNotes, tryText } from "../reports/try-report";
export { HttpRefusal } from "../runtime/run";
export type { CallerChoice, MadeCall };
export { callerFitting, tryChoices } from "../views/choices";

/** The callers that have the tool; else the agents with a grant for it; else those with an unsynced server that may have it. */
export function likelyCallers(
  tool: string,
  agents: readonly Agent[],
  definitions: readonly DefinitionProvider[],
): readonly Caller[] {
  const has = (agent: Agent): boolean => accessOf(agent).tools.some(({ name, call }) => name === tool || call === tool);
  const isGranted = ({ config }: Agent): boolean => config?.grants.some(({ name }) => name.value === tool) ?? false;
  const mayHave = (agent: Agent): boolean => accessOf(agent).servers.some(({ isSynced }) => !isSynced);
  const offers = (provider: DefinitionProvider): boolean =>
    provider.definition.operations.some(({ name, node }) => name === tool || node.get("alias").value === tool) ||
    (currentContract(provider)?.tools.some(({ name }) => name === tool) ?? false);
  const byLikelihood = [
    agents.filter(has),
    agents.filter(isGranted),
    agents.filter(mayHave),
    definitions.filter(offers),
    agents.filter(({ plugin }) => plugin?.facts.tools.items.some(({ name }) => name.value === tool)).slice(0, 1),
    definitions.filter((provider) => !currentContract(provider)),
    [...agents, ...definitions].slice(0, 1),
  ];
  return byLikelihood.find((some) => some.length > 0) ?? [];
}

/** The call that approving one of Ravel's proposals makes. */
export function callOfProposal(
  teams: readonly Team[],
  id: string,
): { agent: Agent; tool: string; request: TryRequest } {
  const all = teams.flatMap((team) => proposalsOf(team) ?? []);
  const proposal = all.find((each) => each.id === id);
  if (!proposal) {
    const isUnread = teams.some((team) => !proposalsOf(team));
    const meant = nearMiss(
      id,
      all.map((each) => each.id),
    );
    throw new Error(
      isUnread
        ? "Ravel's .ravel/proposals.json cannot be read. If Ravel is writing it, try again."
        : `There is no proposal ${quote(id)} in .ravel/proposals.json.${didYouMean(meant)}`,
    );
  }
  const { agent, nodeId, action, input = {} } = proposal;
  if (!agent) throw new Error(`The agent ${quote(nodeId)}, which made this proposal, is gone.`);
  return { agent, tool: toolOf(proposal)?.call ?? action, request: { input, approve: true, isProposed: true } };
}

export async function prepareTry(caller: Caller, tool: string, options: RunOptions): Promise<TryPlan> {
  return (await import("../runtime")).prepareTry(caller, tool, options);
}

/** With a file of saved calls, the call starts with the memory that its steps leave. */
export async function runTry(
  choice: CallerChoice,
  tool: string,
  request: TryRequest,
  options: RunOptions,
  after?: string,
): Promise<MadeCall> {
  const runtime = await import("../runtime");
  return runtime.runTry(choice, tool, request, options, async (caller) =>
    after === undefined ? [] : runtime.memoryAfter(caller, after, options),
  );
}

export async function saveCall(call: MadeCall, path: string, options: RunOptions): Promise<SavedReport> {
  return (await import("../runtime")).saveCall(call, path, options);
}
