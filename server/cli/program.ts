import { Command, CommanderError } from "commander";
import { description, version } from "../../package.json";
import { messageOf, printable } from "../engine";
import { printError } from "./output";
import { EXIT } from "./shell";

/** Runs the command line with these commands, and turns any failure into one line and an exit code. */
export function runProgram(commands: readonly ((program: Command) => void)[]): void {
  const program = new Command("plugwright")
    .description(description)
    .version(version)
    .addHelpText(
      "after",
      "\nExit codes: 0 if all is well, 1 if faults or changes were found, 2 if the command could not run.",
    )
    .exitOverride()
    .showHelpAfterError("Run with --help for usage.");
  for (const add of commands) add(program);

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
}
