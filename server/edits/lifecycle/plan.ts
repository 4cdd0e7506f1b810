import type { Proposal } from "../../../schemas/protocol/lifecycle";
import { type Change, combined, type Step } from "../change";

/** A `Proposal` whose `show` is a path. */
export type Plan = Proposal<Change>;

/** All of the steps, or an error that the user can act on. */
export function allOf(...steps: Step[]): Change {
  const change = combined(steps);
  if (change) return change;
  throw new Error("Nothing was changed: a file that this edits has an error. Mend it first; Problems shows where.");
}
