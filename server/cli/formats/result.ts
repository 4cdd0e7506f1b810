import type { Severity } from "../../../schemas/settings";
import type { Engine, Location, Note } from "../../engine";
import { type Fix, joined, printableFixes } from "../../engine/fixing";
import { shown } from "../shell";

/** Lines and columns count from 1, columns in UTF-16 code units. */
export interface PrintedPlace {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export interface PrintedNote extends PrintedPlace {
  readonly message: string;
}

export interface PrintedFix {
  readonly title: string;
  readonly safe: boolean;
  /** No two touch, and all are placed in the text as it is. One for a file that does not exist creates it. */
  readonly edits: readonly (PrintedPlace & { readonly text: string })[];
}

/** An item of `findings` in the JSON output. */
export interface PrintedFinding extends PrintedNote {
  readonly code: string;
  readonly severity: Severity;
  readonly related: readonly PrintedNote[];
  readonly fixes?: readonly PrintedFix[];
}

export interface CheckResult {
  readonly engine: Engine;
  readonly findings: readonly PrintedFinding[];
  /** Why the check could not run. */
  readonly error: string | undefined;
}

export function printedNote(engine: Engine, { message, at }: Note): PrintedNote {
  return { message, ...printedPlace(engine, at) };
}

function printedPlace(engine: Engine, at: Location): PrintedPlace {
  const { start, end } = engine.rangeOf(at);
  return {
    file: shown(at.path),
    line: start.line + 1,
    column: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
  };
}

export function printedFindings(engine: Engine, withFixes: boolean): PrintedFinding[] {
  const printed = (note: Note): PrintedNote => printedNote(engine, note);
  return engine.findings().map((finding) => ({
    code: finding.code,
    severity: finding.severity,
    ...printed(finding),
    related: finding.related?.map(printed) ?? [],
    fixes: withFixes ? printableFixes(finding).map((fix) => printedFix(engine, fix)) : undefined,
  }));
}

function printedFix(engine: Engine, { title, isSafe, edits, creates = [] }: Fix): PrintedFix {
  const fills = creates.map(({ path, text }) => ({ at: { path, start: 0, end: 0 }, text }));
  const printed = joined([...fills, ...edits]).map(({ at, text }) => ({ ...printedPlace(engine, at), text }));
  return { title, safe: isSafe, edits: printed };
}
