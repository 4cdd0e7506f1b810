import { flatMap } from "../../base/collections";
import { didYouMean, nearMiss, quote } from "../../base/wording";
import { changeText } from "../../edits/fixes/values";
import { agentsMatching, areAllNamed, ownerNames } from "../../model/team/process-owners";
import { agentFile, processFile } from "../support/examples";
import type { Rule } from "../support/rule";

export const unknownParticipant: Rule = {
  code: "unknown-participant",
  severity: "warning",
  summary: "A process lists a participant that is no agent of the team.",
  explanation:
    "Ravel shows `participants` to operators and never checks them, so a misspelt or renamed agent goes unnoticed. Each entry is compared, ignoring case, with the id, role and name of every agent. One that resembles none of them may mean a person, so it is only `info`.",
  example: {
    bad: {
      "sales/agent.md": agentFile("Sales"),
      "processes/close.process.md": processFile("lead", "participants: [slaes]"),
    },
    good: { "processes/close.process.md": processFile("lead", "participants: [sales]") },
  },
  *agent(holder) {
    const { root, agents, project } = holder.team;
    const participants = flatMap(holder.processes, (process) => process.root.get("participants").texts());
    for (const { value, at } of participants) {
      if (value === "" || [holder, root].some((top) => agentsMatching(top, value).length > 0)) continue;
      if (!areAllNamed(agents)) return;
      const meant = nearMiss(value, agents.flatMap(ownerNames));
      yield {
        at,
        severity: meant === undefined ? "info" : "warning",
        message: `No agent of this team is called ${quote(value)}.${didYouMean(meant) || " Use an agent's id, role or name, or remove the entry."}`,
        fixes: () => changeText(project.sources, at, meant),
      };
    }
  },
};
