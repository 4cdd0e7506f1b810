import type { Proposal } from "../../../schemas/protocol/lifecycle";
import { relative } from "../../base/paths";
import { quote } from "../../base/wording";
import type { Agent } from "../../model/team/team";
import { type Change, combined, type Step } from "../change";

/** A `Proposal` that names files by path, not by URI. */
export interface Plan extends Proposal<Change> {
  /** The files to remove after the edit. */
  readonly deletes?: readonly string[];
}

/** All of the steps, or an error that the user can act on. */
export function allOf(...steps: Step[]): Change {
  const change = combined(steps);
  if (change) return change;
  throw new Error("Nothing was changed, because a file that this edits has an error. Fix it first: see Problems.");
}

export function agentLabel({ team, folder }: Agent): string {
  const path = relative(team.project.root, folder);
  return path ? quote(path) : "the root agent";
}

export function sentences(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}
