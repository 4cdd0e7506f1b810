import { type Position, type Range, TextDocument } from "vscode-languageserver-textdocument";
import type { Location } from "../base/location";
import { getOrAdd } from "../base/memo";
import type { TextFile } from "../readers/document";

const indexes = new WeakMap<TextFile, TextDocument>();

/** The one place where offsets become lines and columns, both counted from 0. */
export function rangeIn(file: TextFile | undefined, { start, end }: Location): Range {
  const positionAt = (offset: number): Position =>
    file ? indexOf(file).positionAt(offset) : { line: 0, character: 0 };
  return { start: positionAt(start), end: positionAt(end) };
}

export function offsetIn(file: TextFile, position: Position): number {
  return indexOf(file).offsetAt(position);
}

function indexOf(file: TextFile): TextDocument {
  return getOrAdd(indexes, file, () => TextDocument.create(file.path, "", 0, file.text));
}
