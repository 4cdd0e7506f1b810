#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { description, version } from "../../package.json";
import { messageOf, printable } from "../base/wording";
import { addCheckCommand } from "./check";
import { addExplainCommand } from "./explain";
import { addProviderCommands } from "./providers";
import { addReportCommands } from "./reports";
import { EXIT } from "./shell";
import { addTryCommand } from "./try";

const program = new Command("plugwright")
  .description(description)
  .version(version)
  .exitOverride()
  .showHelpAfterError("Run with --help for usage.");
addCheckCommand(program);
addProviderCommands(program);
addTryCommand(program);
addReportCommands(program);
addExplainCommand(program);
program
  .command("lsp")
  .description("run the language server")
  .option("--stdio", "speak over standard input and output (the default)")
  // The language server library reads the other transports' options itself.
  .allowUnknownOption()
  .allowExcessArguments()
  .action(async () => {
    (await import("../lsp/server")).serve();
  });

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

program.parseAsync().catch((error: unknown) => {
  if (!(error instanceof CommanderError)) console.error(`plugwright: ${printable(messageOf(error))}`);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.ok : EXIT.couldNotRun;
});
