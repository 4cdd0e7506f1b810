import type { Command } from "commander";
import { canonical, count, type Engine } from "../engine";
import { exportProject } from "../engine/export";
import { describeProblem, onlyProject } from "./definitions";
import { printError, printJson } from "./output";
import { EXIT, openEngine } from "./shell";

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
  const project = onlyProject(engine, "Export one of these");
  const { plugins, waiting, problems } = exportProject(engine, project, {
    ids: ids === undefined ? undefined : canonical(ids),
    isNext: next,
  });
  if (problems.length > 0) {
    for (const problem of problems) printError(describeProblem(engine, problem));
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
