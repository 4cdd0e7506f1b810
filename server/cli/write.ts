import { accessSync, constants, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { type Engine, messageOf, parentOf, printable, quote, type TextFile, upward } from "../engine";
import { type DraftedFile, replaceFile } from "../engine/fixing";
import { printError } from "./output";
import { shown } from "./shell";

/**
 * Writes the files, says which ones it cannot, and returns the paths that it wrote. Changes that `belongTogether`,
 * such as a value that moves from one file to another, are made only if every file can take them.
 */
export function writeDrafted(
  engine: Engine,
  files: readonly DraftedFile[],
  { outcome, belongTogether }: { outcome: string; belongTogether: boolean },
): Set<string> {
  const succeeds = (step: (file: DraftedFile) => void) => (file: DraftedFile) => {
    try {
      step(file);
      return true;
    } catch (error) {
      printError(`plugwright: ${quote(shown(file.path))} was not ${outcome}: ${printable(messageOf(error))}`);
      return false;
    }
  };
  const ready = files.filter(succeeds(checkWritable));
  const written = belongTogether && ready.length < files.length ? [] : ready.filter(succeeds(save));
  const paths = written.map(({ path }) => path);
  engine.files.refresh(paths);
  return new Set(paths);
}

function checkWritable({ path, before }: DraftedFile): void {
  // Bytes that are not UTF-8 were read as replacement characters, and would be lost.
  if (before && !readFileSync(path).equals(Buffer.from(markOf(before) + before.text)))
    throw new Error("it is not UTF-8, or it has just changed.");
  // A rename would replace even a file that is read-only.
  accessSync(upward(path).find(existsSync) ?? path, constants.W_OK);
}

function save({ path, before, text }: DraftedFile): void {
  mkdirSync(parentOf(path), { recursive: true });
  if (before) replaceFile(path, markOf(before) + text);
  else writeFileSync(path, text, { flag: "wx" });
}

function markOf({ hasByteOrderMark }: TextFile): string {
  return hasByteOrderMark ? "\ufeff" : "";
}
