/** What the command line, the hover and the views all say of a server's tool. */
import { count, list } from "../../base/wording";
import type { Effect } from "../../readers/facts/code";
import type { ServerToolFacts } from "../../readers/facts/server";
import type { CodeVerdict } from "../access/verdicts";

const MOST_TARGETS = 2;

const VERBS: readonly (readonly [string, (effect: Effect) => boolean])[] = [
  ["deletes", ({ intent, evidence }) => intent === "destructive" && evidence === "proof"],
  ["writes", ({ intent, evidence }) => intent === "write" && evidence === "proof"],
  ["may write", ({ intent, evidence }) => intent !== "read" && evidence !== "proof"],
  ["reads", ({ intent }) => intent === "read"],
];

/** For a target that is not known. */
const UNNAMED: Readonly<Record<Effect["kind"], string>> = {
  http: "over HTTP",
  sql: "in a database",
  file: "a file",
  process: "through a subprocess",
  code: "through evaluated code",
  memory: "in memory",
  package: "through a package",
};

export function describeHints({ safety, annotations }: ServerToolFacts): string {
  switch (safety.mutationIntent?.value) {
    case undefined:
      return safety.isDeclared ? "not known" : "none";
    case "read":
      return "read-only";
    case "write":
      return "writes, not destructive";
    default:
      return annotations.get("destructiveHint").value === true ? "destructive" : "writes";
  }
}

/** "deletes billing.example/api/customers/*; reads orders", from the gravest down. */
export function describeReach({ effects, reads, unread }: CodeVerdict): string {
  const all = [...effects, ...reads];
  const phrases = VERBS.flatMap(([verb, applies]) => {
    const targets = new Set(all.filter(applies).map(subjectOf));
    return targets.size > 0 ? `${verb} ${list([...targets], "and", MOST_TARGETS)}` : [];
  });
  if (unread.length > 0) phrases.push(`${count(unread.length, "part")} not read`);
  return phrases.join("; ") || "touches nothing outside the server";
}

function subjectOf({ kind, operation, target }: Effect): string {
  if (kind === "process") return /\w/.test(operation) ? `through ${operation}` : UNNAMED[kind];
  return /\w/.test(target) ? target : UNNAMED[kind];
}
