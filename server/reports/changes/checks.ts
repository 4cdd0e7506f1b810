/** Changes to the checks by which a handler refuses a call. What a check lets through is not worked out. */
import { quote } from "../../base/wording";
import type { Check, HandlerFacts } from "../../readers/facts/code";
import { both, type Difference, gainedAndLost, undecided, type Versions } from "./change";
import { named } from "./operations";

export function checkDifferences(role: string, facts: Versions<readonly HandlerFacts[]>): Difference[] {
  const handler = facts.after.find(reachesOutside);
  if (!handler) return [];
  const checks = both(facts, (some) => some.flatMap((each) => each.checks));
  return checks.before
    .filter(({ mayRefuse }) => mayRefuse)
    .flatMap((before) => {
      const after = checks.after.find(({ kind, name }) => kind === before.kind && name === before.name);
      const change = after ? changeOf({ before, after }) : "is gone";
      const check = `Its ${role} could stop on a check of the ${before.kind} ${quote(before.name)}`;
      return change === undefined ? [] : undecided(`${check}, and that check ${change}.`, (after ?? handler).at);
    });
}

function changeOf(check: Versions<Check>): string | undefined {
  // A variable may be a secret, and then so is what it is held against.
  const against = both(check, (each) => (each.kind === "parameter" ? each.against : []));
  const [gained, lost] = gainedAndLost(against, String);
  // With none on one side, the same check may only be written in another way.
  if (against.before.length === 0 || against.after.length === 0) return undefined;
  if (gained.length > 0) return `now uses ${named(gained)}`;
  return lost.length > 0 ? `no longer uses ${named(lost)}` : undefined;
}

function reachesOutside({ effects, unreadCalls, reads }: HandlerFacts): boolean {
  return effects.length + unreadCalls.length + reads.length > 0;
}
