import type { Command } from "commander";

export function addProviderCommands(program: Command): void {
  program.allowExcessArguments(false);
}
