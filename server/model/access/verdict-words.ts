/** What the command line, the hover and the views all say of a verdict. */
import { type Verdict, VERDICTS } from "../../../schemas/safety";
import { count } from "../../base/wording";
import type { Effect } from "../../readers/plugin-facts";
import type { CodeVerdict, VerdictCounts } from "./verdicts";

const MEANINGS: Readonly<Record<Verdict, string>> = {
  verified: "All of its code was read, and does no more than declared.",
  contradicted: "Its code does more than declared, or seems to.",
  unverified: "Part of it was not read, so it may do more than declared.",
  undeclared: "It declares no mutationIntent to hold its code against.",
};

export function explainVerdict({ verdict, unread }: CodeVerdict): string {
  return verdict === "verified" && unread.length > 0
    ? "Part of its code was not read, but its declaration covers any effect."
    : MEANINGS[verdict];
}

/** How far an effect is certain, as a remark to put in brackets. */
export function qualifyEffect({ evidence, intent, scope }: Effect): string {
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
export function describeCounts(counts: VerdictCounts): string {
  const shown = VERDICTS.filter((verdict) => verdict !== "undeclared" || counts.undeclared > 0);
  return `${count(counts.total, "tool")}: ${shown.map((verdict) => `${counts[verdict]} ${verdict}`).join(", ")}`;
}
