#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { description, version } from "../../package.json";
import { messageOf, printable } from "../engine";
import { addAccessCommand } from "./access";
import { addCheckCommand } from "./check";
import { addExplainCommand } from "./explain";
import { addExportCommand } from "./export";
import { printError } from "./output";
import { addRemoteCommands } from "./remote";
import { addReplayCommand } from "./replay";
import { EXIT } from "./shell";
import { addTestAndSyncCommands } from "./sync";
import { addTryCommand } from "./try";

const program = new Command("plugwright")
  .description(description)
  .version(version)
  .addHelpText(
    "after",
    "\nExit codes: 0 if all is well, 1 if faults or changes were found, 2 if the command could not run.",
  )
  .exitOverride()
  .showHelpAfterError("Run with --help for usage.");
addCheckCommand(program);
addTestAndSyncCommands(program);
addTryCommand(program);
addReplayCommand(program);
addAccessCommand(program);
addExportCommand(program);
addRemoteCommands(program);
addExplainCommand(program);
program
  .command("lsp")
  .description("start the language server, for an editor other than VS Code")
  .option("--stdio", "speak over standard input and output (the default)")
  // The language server library reads the other transports' options itself.
  .allowUnknownOption()
  .allowExcessArguments()
  .action(async () => {
    (await import("../lsp/server")).serve();
  });

// A reader such as `head` may close the pipe early. Any other failure means that the output is incomplete.
process.stdout
  .on("error", () => undefined)
  .once("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") return;
    printError(`plugwright: The output could not be written, so it is incomplete (${error.message}).`);
    process.once("exit", () => (process.exitCode = EXIT.couldNotRun));
  });
process.stderr.on("error", () => undefined);

program.parseAsync().catch((error: unknown) => {
  if (!(error instanceof CommanderError)) printError(`plugwright: ${printable(messageOf(error))}`);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.ok : EXIT.couldNotRun;
});
