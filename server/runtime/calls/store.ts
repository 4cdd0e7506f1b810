/** Reads and changes a file of saved calls on disk. A change replaces the file whole or not at all. */
import { mkdir } from "node:fs/promises";
import detectIndent from "detect-indent";
import { applyEdits, type JSONPath, modify } from "jsonc-parser";
import { CALLS_VERSION, type SavedCalls } from "../../../schemas/calls";
import type { SourcePlace } from "../../../schemas/runs";
import { describeBytes, LIMITS } from "../../base/limits";
import { nameOf, parentOf } from "../../base/paths";
import type { Project } from "../../model/team/project";
import { type CallsDocument, readCalls } from "../../readers/calls";
import type { TextFile } from "../../readers/document";
import { replaceFile } from "../replace-file";
import { ProviderError } from "../run";
import { readIfThere, updateState } from "../store";

export interface CallsOnDisk {
  readonly file: TextFile;
  readonly document: CallsDocument;
  readonly calls: SavedCalls;
}

export type CallsEdit = readonly [path: JSONPath, value: unknown];

const EMPTY = `${JSON.stringify({ version: CALLS_VERSION, steps: [] }, null, 2)}\n`;

/** A file that is not there, or is blank, has no steps yet. One with a fault throws, with its place. */
export async function callsOnDisk(path: string): Promise<CallsOnDisk> {
  const found = await readIfThere(path, LIMITS.fileBytes);
  const file = found && (found.obstacle ?? found.text.trim()) ? found : { path, text: EMPTY, hasByteOrderMark: false };
  const document = readCalls(file);
  const {
    calls,
    problems: [problem],
  } = document;
  if (calls) return { file, document, calls };
  throw new ProviderError(problem?.message ?? "", placeIn(file, problem?.at.start ?? 0));
}

export function placeIn({ path, text }: TextFile, offset: number): SourcePlace {
  const lines = text.slice(0, offset).split("\n");
  return { file: path, line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}

/** Makes the edits to the file as it is now, while no other run can. What they do not touch keeps its layout. */
export function editCalls(
  project: Project,
  path: string,
  editsFor: (calls: SavedCalls) => readonly CallsEdit[],
): Promise<void> {
  return updateState(project, async () => {
    const { file, calls } = await callsOnDisk(path);
    const { type, amount } = detectIndent(file.text);
    const eol = file.text.includes("\r\n") ? "\r\n" : "\n";
    const formattingOptions = { insertSpaces: type !== "tab", tabSize: amount || 2, eol };
    // The variables read best above the steps.
    const getInsertionIndex = (keys: string[]): number =>
      keys.includes("steps") ? keys.indexOf("steps") : keys.length;
    const text = editsFor(calls).reduce(
      (edited, [at, value]) => applyEdits(edited, modify(edited, at, value, { formattingOptions, getInsertionIndex })),
      file.text,
    );
    if (Buffer.byteLength(text) > LIMITS.fileBytes)
      throw new Error(
        `${nameOf(path)} was not changed, because it would pass the limit of ${describeBytes(LIMITS.fileBytes)}. Use a second file.`,
      );
    const [problem] = readCalls({ ...file, text }).problems;
    if (problem)
      throw new Error(`${nameOf(path)} was not changed, because it could not be read afterwards. ${problem.message}`);
    await mkdir(parentOf(path), { recursive: true });
    await replaceFile(path, text);
  });
}
