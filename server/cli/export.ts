import type { Command } from "commander";
import type { ExportProblem } from "../../schemas/protocol/export";
import { canonical, count, type Engine, list, type Location, printable, type Project, quote } from "../engine";
import { exportableProjects, exportProject } from "../engine/export";
import { printError, printJson } from "./output";
import { EXIT, openEngine, refusal, shown } from "./shell";

interface ExportOptions {
  readonly ids?: string;
  readonly next?: boolean;
}

const UUID_ADVICE =
  "RevoEngine gives a plugin its UUID when it is created. Run with --next for the plugins that can be created now, " +
  'note their UUIDs in a file, as { "id": "uuid" }, and run again with --ids FILE.';

export function addExportCommand(program: Command): void {
  program
    .command("export")
    .description("print RevoEngine create bodies for the definitions, dependencies first")
    .argument("[path]", "a folder or a definition (default: the working directory)")
    .option("--ids <file>", "a JSON object that maps definition ids to their UUIDs in RevoEngine")
    .option("--next", "only the definitions that have no UUID yet and whose dependencies all have one")
    .action((path: string | undefined, options: ExportOptions) => {
      process.exitCode = runExport(openEngine(path === undefined ? [] : [path]), options);
    });
}

/** A failure prints nothing to stdout, so that a script cannot take it for an empty export. */
function runExport(engine: Engine, { ids, next = false }: ExportOptions): number {
  const project = onlyProject(engine);
  const { plugins, waiting, problems } = exportProject(engine, project, {
    ids: ids === undefined ? undefined : canonical(ids),
    isNext: next,
  });
  if (problems.length > 0) {
    for (const problem of problems) printError(describe(engine, problem));
    const advice = !next && problems.some(({ needsUuid }) => needsUuid) ? ` ${UUID_ADVICE}` : "";
    printError(`plugwright: Nothing was exported.${advice}`);
    return EXIT.failed;
  }
  printJson({ plugins, waiting });
  if (waiting.length > 0) {
    printError(`${count(waiting.length, "definition")} must wait. Add the new UUIDs to --ids and run again.`);
  }
  return EXIT.ok;
}

function onlyProject(engine: Engine): Project {
  const projects = exportableProjects(engine);
  const [project, another] = projects;
  if (project && !another) return project;
  const quoted = (paths: readonly string[]): string => list(paths.map((path) => quote(shown(path))));
  throw new Error(
    project
      ? `Ids are unique only within a project. Export one of these: ${quoted(projects.map(({ root }) => root))}.`
      : (refusal(engine) ?? `Found no RevoEngine definition in ${quoted(engine.paths)}.`),
  );
}

function describe(engine: Engine, { at, message }: ExportProblem<Location>): string {
  const { line, character } = engine.rangeOf(at).start;
  return printable(`${shown(at.path)}:${line + 1}:${character + 1} ${message}`);
}
