import type { Command } from "commander";

export function addLspCommand(program: Command): void {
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
}
