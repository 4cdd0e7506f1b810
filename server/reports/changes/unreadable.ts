/** What could not be read is a finding of its own, so that it never passes for "no change". */
import { type Location, startOf } from "../../base/location";
import { nameOf } from "../../base/paths";
import type { Document } from "../../readers/document";
import type { Difference, Versions } from "./change";

/** `cause` is a clause that names the file, such as "tools.json has a fault". */
export function unknown(cause: string, at: Location, isInBase: boolean): Difference {
  const message = `Not compared: ${isInBase ? "in the base, " : ""}${cause}. Access may have changed.`;
  return { direction: "other", message, at, isInBase, isUndecided: true, isUnknown: true };
}

export function stillThere(what: string, path: string): Difference {
  const cause = `this ${what}'s files are still there, but they are now ignored or no longer recognized`;
  return unknown(cause, startOf(path), false);
}

/** One difference for each side whose file has a fault that may hide what it says. */
export function unreadable<T extends Document>(
  { before, after }: Versions<T | undefined>,
  isReadable: (document: T) => boolean = ({ isBroken }) => !isBroken,
): Difference[] {
  const fault = (document: T | undefined, isInBase: boolean): Difference[] => {
    if (!document || isReadable(document)) return [];
    const [problem] = document.problems;
    const at = problem?.at ?? startOf(document.path);
    const what =
      problem?.code === "invalid-config"
        ? "has a fault"
        : problem?.code === "syntax"
          ? "has a syntax error"
          : "cannot be read";
    return [unknown(`${nameOf(at.path)} ${what}`, at, isInBase)];
  };
  return [...fault(before, true), ...fault(after, false)];
}
