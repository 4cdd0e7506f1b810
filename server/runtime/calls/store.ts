/** Reads and changes a file of saved calls on disk. A change replaces the file whole or not at all. */
import { mkdir } from "node:fs/promises";
import detectIndent from "detect-indent";
import { applyEdits, modify } from "jsonc-parser";
import { CALLS_VERSION, type SavedCalls } from "../../../schemas/calls";
import type { SourcePlace } from "../../../schemas/runs";
import { groupBy } from "../../base/collections";
import { describeBytes, LIMITS } from "../../base/limits";
import { nameOf, parentOf } from "../../base/paths";
import { type CallsEdit, migrated, migrationOf } from "../../model/calls/migration";
import type { Project } from "../../model/team/project";
import { type CallsDocument, readCalls } from "../../readers/calls";
import type { TextFile } from "../../readers/document";
import { replaceFile } from "../storage/replace-file";
import { ProviderError } from "../run";
import { readIfThere, updateState } from "../storage/store";

export interface CallsOnDisk {
  readonly file: TextFile;
  readonly document: CallsDocument;
  /** In today's version of the format. */
  readonly calls: SavedCalls;
}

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
  if (calls) return { file, document, calls: migrated(calls) };
  throw new ProviderError(problem?.message ?? "", placeIn(file, problem?.at.start ?? 0));
}

function placeIn({ path, text }: TextFile, offset: number): SourcePlace {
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
    const { file, document, calls } = await callsOnDisk(path);
    const text = edited(file.text, document, [...migrationOf(document.calls ?? calls), ...editsFor(calls)]);
    if (Buffer.byteLength(text) > LIMITS.fileBytes)
      throw new Error(
        `${nameOf(path)} was not changed, because it would pass the limit of ${describeBytes(LIMITS.fileBytes)}. Use a second file.`,
      );
    const [problem] = readCalls({ ...file, text }).problems;
    if (problem)
      throw new Error(`${nameOf(path)} was not changed, because it could not be read afterwards. ${problem.message}`);
    await mkdir(parentOf(path), { recursive: true });
    replaceFile(path, text);
  });
}

/** Each edit parses the text that it is made in, so an edit to a step is made in that step's text alone. */
function edited(text: string, { root }: CallsDocument, edits: readonly CallsEdit[]): string {
  const { type, amount } = detectIndent(text);
  const formattingOptions = {
    insertSpaces: type !== "tab",
    tabSize: amount || 2,
    eol: text.includes("\r\n") ? "\r\n" : "\n",
  };
  // The variables read best above the steps.
  const getInsertionIndex = (keys: string[]): number => (keys.includes("steps") ? keys.indexOf("steps") : keys.length);
  const apply = (part: string, some: readonly CallsEdit[]): string =>
    some.reduce(
      (now, [at, value]) => applyEdits(now, modify(now, at, value, { formattingOptions, getInsertionIndex })),
      part,
    );

  const byStep = groupBy(edits, ([path]) => (path.length > 2 ? path[1] : undefined));
  let [result, done] = ["", 0];
  for (const [index, { at }] of root.get("steps").items().entries()) {
    const own = byStep.get(index)?.map(([path, value]): CallsEdit => [path.slice(2), value]);
    if (!own) continue;
    // Its margin says how deep its new lines go.
    const start = done + text.slice(done, at.start).replace(/[ \t]{1,200}$/, "").length;
    result += text.slice(done, start) + apply(text.slice(start, at.end), own);
    done = at.end;
  }
  return apply(result + text.slice(done), byStep.get(undefined) ?? []);
}
