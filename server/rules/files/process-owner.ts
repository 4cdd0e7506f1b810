import { isDefined } from "../../base/collections";
import { startOf } from "../../base/location";
import { capitalize, didYouMean, list, nearMiss, quote } from "../../base/wording";
import type { Fix } from "../../edits/change";
import { changeText } from "../../edits/fixes/values";
import { agentsMatching, ownerNames } from "../../model/team/owners";
import type { Agent } from "../../model/team/team";
import type { DataDocument } from "../../readers/document";
import type { Note } from "../../readers/plugin-facts";
import { agentFile } from "../support/examples";
import { agentLabel } from "../support/notes";
import type { Report, Rule } from "../support/rule";

export const processOwner: Rule = {
  code: "process-owner",
  severity: "error",
  summary: "A process's owner matches no agent in scope, or several.",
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
  const subject = `The team will not start: the owner ${quote(owner.value)}`;
  if (matches.length > 1) {
    const message = `${subject} matches ${list(matches.map(agentLabel))}. Use one agent's id or a name that only it has.`;
    const shown = matches.slice(0, 20);
    const isUnique = (name: string): boolean => agentsMatching(holder, name).length === 1;
    const fixes = (): Fix[] => shown.flatMap((agent) => changeTo(ownerNames(agent).find(isUnique)));
    return { at: owner.at, message, related: shown.map(agentNote), fixes };
  }
  // An agent.md that is half typed may be the one that is meant.
  if (holder.subtree().some(({ document }) => !document?.root.get("name").text())) return undefined;
  const outside = agentsMatching(holder.team.root, owner.value);
  const meant = outside.length > 0 ? undefined : nearMiss(owner.value, holder.subtree().flatMap(ownerNames));
  const advice =
    outside.length > 0
      ? ` ${capitalize(list(outside.map(agentLabel)))} is in another branch: move the process above both.`
      : didYouMean(meant) || " Use an agent's id, role or name.";
  return {
    at: owner.at,
    message: `${subject} is no agent at or below the one that holds this process.${advice}`,
    related: outside.slice(0, 20).map(agentNote),
    fixes: () => changeTo(meant),
  };
}

function agentNote(agent: Agent): Note {
  return { at: agent.document?.root.get("name").at ?? startOf(agent.folder), message: "This agent matches." };
}

function processFile(owner: string): string {
  return `---\nname: Close\nowner: ${owner}\ndefinitionOfDone: The deal is signed.\n---\nClose the deal.\n`;
}
