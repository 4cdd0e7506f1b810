import type { Command } from "commander";

export function addReportCommands(program: Command): void {
  program.allowExcessArguments(false);
}
