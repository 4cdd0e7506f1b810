import type { Severity } from "../../../schemas/settings";
import { configPathOf } from "../../edits/grants";
import type { Engine } from "../../engine";
import { countVerdicts, type VerdictCounts } from "../../model/access/verdicts";
import { toolsOf } from "../../model/team/catalog";
import type { Note } from "../../readers/plugin-facts";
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

export interface ToolSummary {
  readonly tools: VerdictCounts;
  /** The plugins that may have more tools than were counted. */
  readonly incompletePlugins: readonly string[];
}

/** Counts the tools of each plugin whose code, or one of whose agents, lies in the paths that were asked for. */
export function toolSummary(engine: Engine): ToolSummary {
  const plugins = engine
    .projects()
    .flatMap(({ plugins: all, settings }) => all.filter(({ path }) => !settings?.ignores(path)))
    .filter(
      ({ path, facts, users }) =>
        [path, ...facts.modules].some((module) => engine.isAskedAbout(module)) ||
        users.some((agent) => engine.isAskedAbout(configPathOf(agent))),
    );
  return {
    tools: countVerdicts(plugins),
    incompletePlugins: plugins.filter((plugin) => !toolsOf(plugin).isComplete).map(({ path }) => shown(path)),
  };
}

export function tally(findings: readonly PrintedFinding[]): { errors: number; warnings: number; infos: number } {
  const of = (severity: Severity): number => findings.filter((finding) => finding.severity === severity).length;
  return { errors: of("error"), warnings: of("warning"), infos: of("info") };
}
