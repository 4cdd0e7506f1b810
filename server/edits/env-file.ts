import { child } from "../base/paths";
import { isGitIgnored } from "../model/team/git-ignore";
import type { Agent } from "../model/team/team";
import { FILES } from "../platform/files";
import { readEnv } from "../readers/env";
import { combined, type Step } from "./change";
import { appendLines } from "./text/data";

/** The line from which Ravel reads exactly this value. Undefined when no line can hold it. */
export function envLine(key: string, value: string): string | undefined {
  const isReadBack = (text: string): boolean =>
    readEnv({ path: FILES.env, text, hasByteOrderMark: false }).entries.get(key)?.value === value;
  return [`${key}=${value}`, `${key}="${value}"`].find(isReadBack);
}

/** Adds lines to an agent's `.env`, and sees to it that git ignores the file. */
export function addToEnvFile({ folder, team: { project } }: Agent, lines: readonly string[]): Step {
  const path = child(folder, FILES.env);
  const rules = lines.length === 0 || isGitIgnored(project.sources, project.root, path) ? [] : [FILES.env];
  return combined([
    appendLines(project.sources, path, lines),
    appendLines(project.sources, child(folder, FILES.gitignore), rules),
  ]);
}

/** A key in the only form that Ravel expands in a header. */
export function envKeyFor(...words: string[]): string {
  const key = words
    .join("_")
    .toUpperCase()
    .replace(/[^A-Z0-9]+/g, "_");
  return /^\d/.test(key) ? `_${key}` : key;
}
