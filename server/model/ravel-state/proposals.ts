/** The calls that wait for a person's approval, and those that failed after it. */
import { isDeepStrictEqual } from "node:util";
import type { RavelProposal } from "../../../schemas/ravel-state";
import { isRecord } from "../../base/collections";
import type { Location } from "../../base/location";
import { memoByObject } from "../../base/memo";
import { quote } from "../../base/wording";
import { FILES } from "../../platform/files";
import { bareName } from "../../platform/ravel";
import { accessOf, mayHideCallable, type ToolAccess } from "../access/access";
import { actionNamed } from "../team/actions";
import { toolsOf } from "../team/catalog";
import type { Agent, Team } from "../team/team";
import { inputFault } from "./input-fault";
import { hasRun, moduleChangedAfter, stateFile } from "./loads";

export interface Proposal extends RavelProposal {
  readonly team: Team;
  /** Undefined when it is gone. */
  readonly agent: Agent | undefined;
}

/** The newest first. Undefined while the file cannot be read. */
export const proposalsOf = memoByObject((team: Team): readonly Proposal[] | undefined => {
  const stored = hasRun(team) ? team.project.sources.proposals(stateFile(team, FILES.proposals)) : [];
  const agents = new Map(stored?.length ? team.agents.map((agent) => [agent.id, agent]) : []);
  return stored
    ?.map((each) => ({ ...each, team, agent: agents.get(each.nodeId) }))
    .sort((a, b) => timeOf(b) - timeOf(a));
});

/** Of the last thing that happened to it. */
export function timeOf({ executedAt, decidedAt, createdAt }: RavelProposal): number {
  return executedAt ?? decidedAt ?? createdAt;
}

/** Masked. */
export function errorOf({ team, agent, error = "", input }: Proposal): string {
  const text = typeof error === "string" ? error : JSON.stringify(error);
  return team.project.sources.masked(agent ?? team.root, text, input) || "Its action gave no reason.";
}

/** It failed, no later approval of the same call worked, and its action's code is as it was then. */
export function isOpenFailure(proposal: Proposal): boolean {
  const { status, team, action, nodeId, input } = proposal;
  if (status !== "failed") return false;
  const backing = actionNamed(team, action);
  if (backing.kind === "plugin" && moduleChangedAfter(backing.plugin, timeOf(proposal))) return false;
  return !proposalsOf(team)?.some(
    (other) =>
      other.status === "executed" &&
      other.action === action &&
      other.nodeId === nodeId &&
      timeOf(other) > timeOf(proposal) &&
      isDeepStrictEqual(other.input, input),
  );
}

/** The agent's tool of the proposal's name, preferring one that it may still call. */
export function toolOf({ agent, action }: Proposal): ToolAccess | undefined {
  const named = agent ? accessOf(agent).tools.filter(({ call }) => bareName(call) === action) : [];
  return named.find(({ policy }) => policy === "ask") ?? named.find(({ policy }) => policy !== "deny") ?? named[0];
}

/** The action that it runs, or else its tool. */
export function placeOf(proposal: Proposal): Location | undefined {
  const backing = actionNamed(proposal.team, proposal.action);
  const tool = toolOf(proposal);
  return ((backing.kind === "plugin" ? backing.action : undefined) ?? tool?.facts ?? tool?.grant)?.name.at;
}

export interface Staleness {
  /** A clause, with no value of the input. */
  readonly reason: string;
  /** The grant that denies it. */
  readonly at?: Location;
}

/** Why a pending proposal could not be made today, if that is known. */
export function stalenessOf(proposal: Proposal): Staleness | undefined {
  const { agent, nodeId, status, input } = proposal;
  if (status !== "pending") return undefined;
  if (!agent) return { reason: `its agent ${quote(nodeId)} is gone` };
  if (agent.config?.isComplete === false || agent.plugin?.facts.isBroken) return undefined;
  const tool = toolOf(proposal);
  if (tool?.policy === "deny") return { reason: "the tool is now denied", at: tool.grant?.name.at };
  const isListed =
    (!agent.plugin || toolsOf(agent.plugin).isComplete) && !accessOf(agent).servers.some(mayHideCallable);
  if (!tool) return isListed ? { reason: "its agent no longer has the tool" } : undefined;
  const fault = tool.facts && isRecord(input) ? inputFault(tool.facts.schema, input) : undefined;
  return fault === undefined ? undefined : { reason: `its input fails the tool's schema (${fault})` };
}
