import type { Command } from "commander";
import { rulePage, RULES } from "../engine/checking";
import { print } from "./output";

export function addExplainCommand(program: Command): void {
  program
    .command("explain")
    .description("show a rule's manual page, or list the rules")
    .argument("[code]", "the code that a finding shows, such as missing-action")
    .action((code: string | undefined) => {
      print(code === undefined ? ruleList() : rulePage(code));
    });
}

function ruleList(): string {
  const width = Math.max(...RULES.map(({ code }) => code.length));
  return RULES.map(({ code, severity, summary }) => `${code.padEnd(width)}  ${severity.padEnd(7)}  ${summary}`).join(
    "\n",
  );
}
