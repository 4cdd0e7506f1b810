import { groupBy } from "../../base/collections";
import { quote } from "../../base/wording";
import { lastLoadOf } from "../../model/ravel-state/loads";
import { errorOf, isOpenFailure, placeOf, proposalsOf } from "../../model/ravel-state/proposals";
import { actionNamed } from "../../model/team/actions";
import { actionSource, grantsFile, pluginSource, toolSource } from "../support/examples";
import { proposalWith } from "../support/ravel-state";
import type { Rule } from "../support/rule";

export const failedProposal: Rule = {
  code: "failed-proposal",
  severity: "warning",
  summary: "An approved proposal for this action failed, and the code has not changed since.",
  explanation:
    "A person approved the call, and Ravel does not try it again. `plugwright try --proposal ID` makes the same call, and holds back whatever writes. In VS Code the quick fixes debug it or save it as a test. The finding goes when the plugin's code changes, or when a later approval of the same call works.",
  example: {
    bad: {
      "plugin.ts": pluginSource({ tools: [toolSource("refund")], actions: [actionSource("refund")] }),
      "tools.json": grantsFile(["refund", "ask"]),
      ...proposalWith({ status: "failed", error: "The shop answered 404" }),
    },
    good: proposalWith({ status: "executed" }),
  },
  *team(team) {
    const failures = proposalsOf(team)?.filter(isOpenFailure) ?? [];
    for (const [name, [last, ...earlier]] of groupBy(failures, ({ action }) => action)) {
      // With no action, `missing-action` names the cause.
      const backing = actionNamed(team, name);
      if (backing.kind !== "plugin") continue;
      const subject = earlier.length > 0 ? `${earlier.length + 1} approved calls` : "An approved call";
      const age = lastLoadOf(backing.plugin)?.changedModule ? " Ravel ran older code than this." : "";
      yield {
        at: placeOf(last) ?? backing.plugin.facts.anchor,
        message: `${subject} of ${quote(name)} failed under Ravel${earlier.length > 0 ? ", the last" : ""} with ${JSON.stringify(errorOf(last))}.${age} To repeat it without its writes, run \`plugwright try --proposal ${last.id}\`.`,
        proposal: last,
      };
    }
  },
};
