import { count, type Engine, getOrAdd, printable } from "../engine";
import { draftFixes, pathsOf } from "../engine/fixing";
import { printError } from "./output";
import { writeDrafted } from "./write";

/** Applies the fixes in memory until they settle, then writes each file once. False if one could not be written. */
export function fixFiles(engine: Engine, withUnsafe: boolean): boolean {
  // Of several links to one file only the first is edited, or each would undo the others' fixes.
  const editedAs = new Map<string, string>();
  const { draft, applied, withheld } = draftFixes(
    engine,
    withUnsafe,
    (path) => engine.isAskedAbout(path) && getOrAdd(editedAs, engine.files.realPath(path), () => path) === path,
  );
  const files = draft.changedFiles();
  const written = writeDrafted(engine, files, { outcome: "fixed", belongTogether: withUnsafe });
  const done = applied.filter((fix) => pathsOf(fix).every((path) => written.has(path)));
  for (const { title } of done.filter(({ isSafe }) => !isSafe)) printError(`Applied: ${printable(title)}`);
  for (const title of new Set(withheld.map((fix) => fix.title)))
    printError(`Left to you, since it may widen access: ${printable(title)}`);
  if (done.length > 0) printError(`Fixed ${count(done.length, "finding")} in ${count(written.size, "file")}.`);
  return written.size === files.length;
}
