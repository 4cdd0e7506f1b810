import type { Command } from "commander";
import { addAccessCommand } from "./access";
import { addExportCommand } from "./export";

export function addReportCommands(program: Command): void {
  addAccessCommand(program);
  addExportCommand(program);
}
