/** What the command line, the hover and the views all say of a verdict. */
import { type Verdict, VERDICTS } from "../../../schemas/safety";
import { count, list } from "../../base/wording";
import { FILES } from "../../platform/files";
import type { Effect } from "../../readers/facts/code";
import type { CodeVerdict, Statement, VerdictCounts } from "./verdicts";

const MEANINGS: Readonly<Record<Verdict, string>> = {
  verified: "All of its code was read, and does no more than declared.",
  contradicted: "Its code does more than declared, or seems to.",
  unverified: "Part of it was not read, so it may do more than declared.",
  undeclared: "It declares no mutationIntent or hint to hold its code against.",
};

const STATEMENTS: Readonly<Record<Statement, string>> = {
  effects: `"effects" in ${FILES.settings}`,
  routes: `"routes" in ${FILES.settings}`,
  comment: "a plugwright-read-only comment",
};

const LONGEST_TARGET = 80;
const ON_TRUST = "on the project's word";

/** The verdict where there is room for only a few words. */
export function labelOfVerdict({ verdict, restsOn }: CodeVerdict): string {
  return restsOn.length > 0 ? `${verdict} ${ON_TRUST}` : verdict;
}

export function explainVerdict({ verdict, unread, restsOn }: CodeVerdict): string {
  if (restsOn.length > 0) {
    const claim = verdict === "verified" ? "It does no more than declared" : "It does more than declared";
    return `${claim}, going by ${list(restsOn.map((each) => STATEMENTS[each]))}, which Plugwright cannot check.`;
  }
  return verdict === "verified" && unread.length > 0
    ? "Part of its code was not read, but its declaration covers any effect."
    : MEANINGS[verdict];
}

/** The reads that only the project's word makes so. */
export function vouchedReads({ reads }: Pick<CodeVerdict, "reads">): Effect[] {
  return reads.filter(({ basis }) => basis === "project" || basis === "comment");
}

/** What the effect does, with its target where that is known and the summary does not name it. */
export function describeEffect(effect: Effect): string {
  const subject = subjectOf(effect);
  if (subject === undefined) return effect.summary;
  return `${effect.summary}: ${subject.length > LONGEST_TARGET ? `${subject.slice(0, LONGEST_TARGET)}…` : subject}`;
}

export function subjectOf({ kind, operation, target }: Effect): string | undefined {
  const subject = kind === "process" ? `${operation} ${target}`.replace(/ \*$/, "") : target;
  return kind === "package" || !/\w/.test(subject) ? undefined : subject;
}

/** How far an effect is certain, as a remark to put in brackets. */
export function qualifyEffect({ evidence, intent, scope, basis }: Effect): string {
  if (intent === "read")
    return basis === "comment"
      ? "only reads, says a comment"
      : basis === "project"
        ? `only reads, says ${FILES.settings}`
        : "only reads";
  switch (evidence) {
    case "proof":
      return `${intent}, ${scope} scope`;
    case "may-read":
      return "may only read";
    case "name":
      return `${intent}, going by its name`;
    case "incidental":
      return "incidental";
  }
}

/** "22 tools: 14 verified, 3 contradicted, 5 unverified". Undeclared tools are named only if there are any. */
export function describeCounts(counts: VerdictCounts, vouched: number): string {
  const shown = VERDICTS.filter((verdict) => verdict !== "undeclared" || counts.undeclared > 0);
  const remark = (verdict: Verdict): string =>
    verdict === "verified" && vouched > 0 ? ` (${vouched} ${ON_TRUST})` : "";
  return `${count(counts.total, "tool")}: ${shown.map((verdict) => `${counts[verdict]} ${verdict}${remark(verdict)}`).join(", ")}`;
}
