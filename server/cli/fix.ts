import { accessSync, constants, readFileSync } from "node:fs";
import writeFileAtomic from "write-file-atomic";
import { count, type Engine, getOrAdd, messageOf, printable, quote, type TextFile } from "../engine";
import { applySafeFixes } from "../engine/checking";
import { printError } from "./output";
import { shown } from "./shell";

/** Applies the safe fixes in memory until they settle, then writes each file once. False if one could not be written. */
export function fixFiles(engine: Engine): boolean {
  const { files } = engine;
  // Of several links to one file only the first is edited, or each would undo the others' fixes.
  const editedAs = new Map<string, string>();
  const { fixes, originals } = applySafeFixes(
    engine,
    () => engine.findings(),
    (path) => engine.isAskedAbout(path) && getOrAdd(editedAs, files.realPath(path), () => path) === path,
  );

  const written = new Set<string>();
  for (const [path, original] of originals) {
    try {
      save(path, contentOf(original), contentOf(files.read(path)));
      written.add(path);
    } catch (error) {
      printError(`plugwright: ${quote(shown(path))} was not fixed: ${printable(messageOf(error))}`);
    }
    files.closeBuffer(path);
  }
  files.refresh([...written]);
  const applied = fixes.filter(({ edits }) => edits.every(({ at }) => written.has(at.path))).length;
  if (applied > 0) printError(`Fixed ${count(applied, "finding")} in ${count(written.size, "file")}.`);
  return written.size === originals.size;
}

function save(path: string, before: string, after: string): void {
  // Bytes that are not UTF-8 were read as replacement characters, and would be lost.
  if (!readFileSync(path).equals(Buffer.from(before))) throw new Error("it is not UTF-8, or it has just changed.");
  // A rename would replace even a file that is read-only.
  accessSync(path, constants.W_OK);
  writeFileAtomic.sync(path, after);
}

function contentOf(file: TextFile | undefined): string {
  return (file?.hasByteOrderMark ? "\ufeff" : "") + (file?.text ?? "");
}
