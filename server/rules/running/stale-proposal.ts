import { groupBy } from "../../base/collections";
import { startOf } from "../../base/location";
import { child } from "../../base/paths";
import { list, quote } from "../../base/wording";
import { placeOf, proposalsOf, stalenessOf } from "../../model/ravel-state/proposals";
import { actionNamed } from "../../model/team/actions";
import { FILES } from "../../platform/files";
import { actionSource, grantsFile, pluginSource, toolSource } from "../support/examples";
import { proposalWith } from "../support/ravel-state";
import type { Rule } from "../support/rule";

export const staleProposal: Rule = {
  code: "stale-proposal",
  severity: "warning",
  summary: "A pending proposal's tool is now denied or gone, or its input fails the schema.",
  explanation:
    "On approval Ravel looks at neither the grant nor the schema, so it would still run the action. Reject the proposal in Ravel. Of the schema, the rule knows each parameter's presence, type, choices and bounds.",
  example: {
    bad: {
      "plugin.ts": pluginSource({ tools: [toolSource("refund")], actions: [actionSource("refund")] }),
      "tools.json": grantsFile(["refund", "deny"]),
      ...proposalWith({ status: "pending" }),
    },
    good: proposalWith({ status: "rejected" }),
  },
  *team(team) {
    const stale = (proposalsOf(team) ?? []).flatMap((proposal) => {
      const staleness = stalenessOf(proposal);
      return staleness ? [{ proposal, ...staleness }] : [];
    });
    const alike = groupBy(stale, ({ proposal, reason }) => JSON.stringify([proposal.nodeId, proposal.action, reason]));
    for (const group of alike.values()) {
      const [{ proposal, reason, at }] = group;
      const { action, agent = team.root } = proposal;
      const ids = list(
        group.map((each) => each.proposal.id),
        "and",
        3,
      );
      const outcome = actionNamed(team, action).kind === "none" ? "Approval would fail" : "Approval would still run it";
      yield {
        at: at ?? placeOf(proposal) ?? startOf(agent.config?.path ?? child(agent.folder, FILES.agent)),
        message: `A call of ${quote(action)} waits for approval, but ${reason}. ${outcome}, so reject ${ids} in Ravel.`,
      };
    }
  },
};
