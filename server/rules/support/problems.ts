import type { Document, Problem } from "../../readers/document";

/** The readers find these faults. Their rules give them a code, a severity and a manual page. */
export function problemsOf(document: Document | undefined, code: Problem["code"]): Problem[] {
  return document?.problems.filter((problem) => problem.code === code) ?? [];
}
