/** Turns what the rules report into what the user sees. */
import { isDeepStrictEqual } from "node:util";
import { compareText, flatMap } from "../../base/collections";
import { covers, type Location } from "../../base/location";
import { memoByObject } from "../../base/memo";
import { child, isWithin } from "../../base/paths";
import { sourceServersOf } from "../../model/servers/source-servers";
import type { Project } from "../../model/team/project";
import { FILES } from "../../platform/files";
import type { Finding } from "./rule";

/** A longer span buries the code in squiggles, so only its first line is marked. */
const MOST_LINES = 8;

const silencesOf = memoByObject(
  (project: Project) => flatMap([...project.plugins, ...sourceServersOf(project)], ({ facts }) => facts.silences),
  isDeepStrictEqual,
);

/** Applies `plugwright.json` and silencing comments. */
export function configured(project: Project, findings: readonly Finding[]): Finding[] {
  return flatMap(findings, (finding) => {
    const { settingsFolder = project.root } = finding;
    const folder = isWithin(project.root, settingsFolder) ? project.root : settingsFolder;
    const settings = project.sources.settings(child(folder, FILES.settings));
    const severity = settings?.levelOf(finding.code, finding.at.path) ?? finding.severity;
    if (severity === "off" || settings?.ignores(finding.at.path) || isSilenced(project, finding)) return [];
    return [{ ...finding, severity, at: shortened(project, finding.at) }];
  });
}

/** In the order of the text. Several checks may find one fault in a file that they share, and the first one stays. */
export function eachOnce(findings: readonly Finding[]): Finding[] {
  const kept: Finding[] = [];
  const saidHere = new Set<string>();
  for (const finding of findings.toSorted(byPlace)) {
    if (byPlace(kept.at(-1) ?? finding, finding) !== 0) saidHere.clear();
    if (!saidHere.has(finding.message)) kept.push(finding);
    saidHere.add(finding.message);
  }
  return kept;
}

function byPlace({ at: a, code }: Finding, { at: b, code: other }: Finding): number {
  return compareText(a.path, b.path) || a.start - b.start || compareText(code, other) || a.end - b.end;
}

function isSilenced(project: Project, { code, at }: Finding): boolean {
  return silencesOf(project).some(
    ({ line, codes }) => covers(line, at.path, at.start) && (codes.length === 0 || codes.includes(code)),
  );
}

function shortened({ sources }: Project, at: Location): Location {
  const lines =
    sources
      .text(at.path)
      ?.text.slice(at.start, at.end)
      .split(/\r?\n/, MOST_LINES + 1) ?? [];
  return lines.length > MOST_LINES ? { ...at, end: at.start + (lines[0]?.length ?? 0) } : at;
}
