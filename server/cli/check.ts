import { existsSync } from "node:fs";
import { type Command, InvalidArgumentError } from "commander";
import { count } from "../engine";
import { tally, toolSummary } from "../engine/checking";
import { fixFiles } from "./fix";
import { printGithub } from "./formats/github";
import { type CheckResult, printedFindings } from "./formats/result";
import { printSarif } from "./formats/sarif";
import { printText } from "./formats/text";
import { printError, printJson } from "./output";
import { EXIT, formatOption, openEngine, refusal, shown } from "./shell";

const PRINTERS = {
  text: printText,
  json: ({ engine, findings, error }: CheckResult): void => {
    const { tools, vouchedTools, incompletePlugins } = toolSummary(engine);
    const summary = { ...tally(findings), tools, vouchedTools, incompletePlugins: incompletePlugins.map(shown) };
    printJson({ findings, summary, error });
  },
  sarif: printSarif,
  github: printGithub,
};

interface CheckOptions {
  readonly format: keyof typeof PRINTERS;
  readonly fix?: boolean;
  readonly unsafeFixes?: boolean;
  readonly maxWarnings?: number;
}

export function addCheckCommand(program: Command): void {
  program
    .command("check")
    .description(
      "find faults in Ravel teams, RevoEngine definitions and MCP servers, without running any of their code",
    )
    .argument("[paths...]", "folders or files (default: the working directory)")
    .addOption(formatOption(Object.keys(PRINTERS)))
    .option("--fix", "first edit the files, with only those fixes that cannot change what a working team does")
    .option("--unsafe-fixes", "with --fix, also apply fixes that change what code does, but none that widens access")
    .option("--max-warnings <n>", "fail when there are more warnings than this", wholeNumber)
    .action((paths: string[], options: CheckOptions) => {
      process.exitCode = check(paths, options);
    });
}

function check(
  paths: readonly string[],
  { format, fix, unsafeFixes = false, maxWarnings = Infinity }: CheckOptions,
): number {
  if (unsafeFixes && !fix) throw new Error("--unsafe-fixes edits files only together with --fix. Pass both.");
  const engine = openEngine(paths);
  const isWritten = !fix || refusal(engine) !== undefined || fixFiles(engine, unsafeFixes);
  // A mistyped path is refused at once, and not after the project around it has been checked.
  const findings = engine.paths.some(existsSync)
    ? printedFindings(engine, format === "json" || format === "sarif")
    : [];
  const reason = findings.length === 0 || engine.paths.length > 1 ? refusal(engine) : undefined;
  if (reason !== undefined) printError(`plugwright: ${reason}`);
  if (reason === undefined || format !== "text") PRINTERS[format]({ engine, findings, error: reason });
  if (reason !== undefined || !isWritten) return EXIT.couldNotRun;

  const { errors, warnings } = tally(findings);
  if (warnings > maxWarnings)
    printError(`plugwright: ${count(warnings, "warning")}, and --max-warnings allows ${maxWarnings}.`);
  return errors > 0 || warnings > maxWarnings ? EXIT.failed : EXIT.ok;
}

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number, 0 or more.");
  return Number(text);
}
