import type { Proposal } from "../../../schemas/protocol/lifecycle";
import { firstBy } from "../../base/collections";
import { relative } from "../../base/paths";
import { quote } from "../../base/wording";
import type { Sources } from "../../model/team/sources";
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

/** Agents may share a `tools.json` through links. It is edited under one name, or the saves would conflict. */
export function oncePerFile({ realPath }: Sources, change: Change): Change {
  const first = firstBy(change.edits, ({ at }) => realPath(at.path));
  return { ...change, edits: change.edits.filter(({ at }) => first.get(realPath(at.path))?.at.path === at.path) };
}

export function agentLabel({ team, folder }: Agent): string {
  const path = relative(team.project.root, folder);
  return path ? quote(path) : "the root agent";
}

export function sentences(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}
