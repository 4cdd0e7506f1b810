import { isDefined } from "../../base/collections";
import { startOf } from "../../base/location";
import { didYouMean, list, nearMiss, quote } from "../../base/wording";
import { type Fix, preferred } from "../../edits/change";
import { changeText } from "../../edits/fixes/values";
import { agentsMatching, areAllNamed, ownerNames } from "../../model/team/process-owners";
import type { Agent } from "../../model/team/team";
import type { DataDocument } from "../../readers/document";
import type { Note } from "../../readers/facts/code";
import { agentFile, processFile } from "../support/examples";
import { agentLabel } from "../support/notes";
import type { Report, Rule } from "../support/rule";

export const processOwner: Rule = {
  code: "process-owner",
  severity: "error",
  summary: "A process's `owner` does not name exactly one agent.",
  explanation:
    "Ravel matches `owner`, ignoring case, against the id, role and name of the agent that holds the process and of the agents below it. Unless exactly one matches, the team does not start.",
  example: {
    bad: { "sales/agent.md": agentFile("Sales"), "processes/close.process.md": processFile("sale") },
    good: { "processes/close.process.md": processFile("sales") },
  },
  agent: (agent) => agent.processes.map((process) => ownerFault(agent, process)).filter(isDefined),
};

function ownerFault(holder: Agent, process: DataDocument): Report | undefined {
  const owner = process.root.get("owner").text();
  if (process.isBroken || !owner?.value) return undefined;
  const matches = agentsMatching(holder, owner.value);
  if (matches.length === 1) return undefined;
  const changeTo = (name: string | undefined): Fix[] => changeText(holder.team.project.sources, owner.at, name);
  if (matches.length > 1) {
    const message = `Ravel refuses this team, because the owner ${quote(owner.value)} could be ${list(matches.map(agentLabel), "or")}. Use the id of one agent, or a name that only that agent has.`;
    const shown = matches.slice(0, 20);
    const isUnique = (name: string): boolean => agentsMatching(holder, name).length === 1;
    const fixes = (): Fix[] =>
      preferred(
        shown.flatMap((agent) => changeTo(ownerNames(agent).find(isUnique))),
        false,
      );
    return { at: owner.at, message, related: shown.map(agentNote), fixes };
  }
  if (!areAllNamed(holder.subtree())) return undefined;
  const outside = agentsMatching(holder.team.root, owner.value);
  const meant = outside.length > 0 ? undefined : nearMiss(owner.value, holder.subtree().flatMap(ownerNames));
  const cause =
    outside.length > 0
      ? `the owner must be this folder's agent or one below it, and ${list(outside.map(agentLabel))} is elsewhere. Move the process to that agent's folder or to one above it.`
      : `no agent is called ${quote(owner.value)}. The owner must be the id, role or name of this folder's agent or of one below it.${didYouMean(meant)}`;
  return {
    at: owner.at,
    message: `Ravel refuses this team, because ${cause}`,
    related: outside.slice(0, 20).map(agentNote),
    fixes: () => changeTo(meant),
  };
}

function agentNote(agent: Agent): Note {
  return { at: agent.document?.root.get("name").at ?? startOf(agent.folder), message: "This agent matches." };
}
