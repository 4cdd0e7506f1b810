/** What every command shares: exit codes, the format option, and paths as the user typed them. */
import { existsSync } from "node:fs";
import { Option } from "commander";
import { canonical, Engine, messageOf, quote, realHost, relative } from "../engine";
import { printError } from "./output";

export const EXIT = { ok: 0, failed: 1, couldNotRun: 2 } as const;

/** The first is the default. */
export function formatOption(formats: readonly string[]): Option {
  return new Option("--format <format>", "how to print the result").choices(formats).default(formats[0]);
}

/** Opens the projects around the given paths, or around the working directory. */
export function openEngine(typed: readonly string[]): Engine {
  const paths = typed.length > 0 ? typed.map((path) => canonical(path)) : [canonical(".")];
  const onFailure = (code: string, subject: string, error: unknown): void =>
    printError(`plugwright: the rule ${code} failed on ${shown(subject)}: ${messageOf(error)}`);
  const engine = new Engine(paths, onFailure, realHost(canonical(".")));
  engine.paths = paths.map((path) => engine.withinProject(path));
  return engine;
}

/** Why there is nothing to work on, if there is not. One of several paths may be another project's, as in a git hook. */
export function refusal(engine: Engine): string | undefined {
  const missing = engine.paths.find((path) => !existsSync(path));
  if (missing !== undefined) return `There is no file or folder ${quote(shown(missing))}.`;
  if (engine.paths.some((path) => engine.filesBelow(path).length > 0)) return undefined;
  const failure = engine.paths.map((path) => engine.files.list(path).failure).find(Boolean);
  const places = engine.paths.map((path) => quote(shown(path))).join(", ");
  return failure
    ? `Cannot read ${places} (${failure}).`
    : `Found no Ravel team, RevoEngine definition or MCP server in ${places}.`;
}

/** Relative to the working directory, with forward slashes. */
export function shown(path: string): string {
  return relative(canonical("."), path) || ".";
}
