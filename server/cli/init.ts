import { statSync } from "node:fs";
import type { Command } from "commander";
import { canonical, count, messageOf, printable, quote } from "../engine";
import { tally } from "../engine/checking";
import { planSetup, type Setup } from "../engine/setup";
import { goesAhead } from "./confirm";
import { print, printError, printJson } from "./output";
import { EXIT, formatOption, openEngine, shown } from "./shell";
import { writeDrafted } from "./write";

interface InitFlags {
  readonly dryRun?: boolean;
  readonly yes?: boolean;
  readonly github?: boolean;
  readonly format: "text" | "json";
}

export function addInitCommand(program: Command): void {
  program
    .command("init")
    .description("set up an empty folder, a Ravel team or an MCP server, without running any of its code")
    .argument("[path]", "the folder (default: the working directory)")
    .option("--dry-run", "show the plan, and change nothing")
    .option("--yes", "do not ask first")
    .option("--github", "also add a workflow that checks each pull request")
    .addOption(formatOption(["text", "json"]))
    .action(async (path: string | undefined, flags: InitFlags) => {
      try {
        process.exitCode = await init(path ?? ".", flags);
      } catch (error) {
        if (flags.format === "json") printJson({ files: [], written: false, error: messageOf(error) });
        throw error;
      }
    });
}

async function init(path: string, { dryRun, yes, github = false, format }: InitFlags): Promise<number> {
  if (statSync(path, { throwIfNoEntry: false })?.isFile()) throw new Error(`${quote(path)} is a file. Give a folder.`);
  const engine = openEngine([path]);
  const setup = planSetup(engine, engine.paths[0] ?? canonical(path), github);
  const files = setup.files.map(({ path: each, before, purpose }) => ({
    file: shown(each),
    action: before ? "edit" : "create",
    purpose,
  }));
  const isWanted = files.length > 0 && !dryRun;
  const width = Math.max(...files.map(({ file }) => file.length));
  const plan = files.map(({ file, action, purpose }) => `${action.padEnd(6)} ${file.padEnd(width)}  ${purpose}.`);
  if (format === "text") print(printable(plan.join("\n")) || "Nothing to change: this folder is set up.");
  else if (isWanted && !yes) printError(printable(plan.join("\n")));

  const isAgreed = isWanted && (yes === true || (await goesAhead()));
  const written =
    isAgreed && writeDrafted(engine, setup.files, { outcome: "written", belongTogether: true }).size === files.length;
  const hasFailed = isWanted && !written;
  if (format === "json") printJson({ files, written, left: setup.left, summary: tally(setup.findings) });
  else if (!hasFailed) print(closing(setup, written));
  return hasFailed ? EXIT.couldNotRun : EXIT.ok;
}

function closing({ files, left, findings }: Setup, isWritten: boolean): string {
  const isPending = files.length > 0 && !isWritten;
  const outcome = isWritten ? `Wrote ${count(files.length, "file")}.` : "Nothing was written.";
  const lines = [...left, ...(findings.length > 0 ? ["Run `plugwright check` to see each finding."] : [])];
  const rest = lines.length > 0 ? [`Left to do${isPending ? " then" : ""}:`, ...lines.map((line) => `- ${line}`)] : [];
  return printable(
    ["", ...(files.length > 0 ? [outcome] : []), ...(rest[0] ? rest : ["Nothing is left to do."])].join("\n"),
  );
}
