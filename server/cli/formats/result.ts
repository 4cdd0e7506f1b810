import type { Severity } from "../../../schemas/settings";
import type { Engine, Note } from "../../engine";
import { shown } from "../shell";

/** A message and its place. Lines and columns count from 1, columns in UTF-16 code units. */
export interface PrintedNote {
  readonly message: string;
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

/** An item of `findings` in the JSON output. */
export interface PrintedFinding extends PrintedNote {
  readonly code: string;
  readonly severity: Severity;
  readonly related: readonly PrintedNote[];
}

export interface CheckResult {
  readonly engine: Engine;
  readonly findings: readonly PrintedFinding[];
  /** Why the check could not run. */
  readonly error: string | undefined;
}

export function printedNote(engine: Engine, { message, at }: Note): PrintedNote {
  const { start, end } = engine.rangeOf(at);
  return {
    message,
    file: shown(at.path),
    line: start.line + 1,
    column: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
  };
}

export function printedFindings(engine: Engine): PrintedFinding[] {
  const printed = (note: Note): PrintedNote => printedNote(engine, note);
  return engine.findings().map((finding) => ({
    code: finding.code,
    severity: finding.severity,
    ...printed(finding),
    related: finding.related?.map(printed) ?? [],
  }));
}
