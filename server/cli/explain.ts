import type { Command } from "commander";
import { didYouMean, nearMiss, quote } from "../engine";
import { manualPage, RULES } from "../engine/checking";
import { print } from "./output";

export function addExplainCommand(program: Command): void {
  program
    .command("explain")
    .description("show a rule's manual page, or list the rules")
    .argument("[code]", "a rule code, such as missing-action")
    .action((code: string | undefined) => {
      print(code === undefined ? ruleList() : pageFor(code));
    });
}

function ruleList(): string {
  const width = Math.max(...RULES.map(({ code }) => code.length));
  return RULES.map(({ code, severity, summary }) => `${code.padEnd(width)}  ${severity.padEnd(7)}  ${summary}`).join(
    "\n",
  );
}

function pageFor(code: string): string {
  const rule = RULES.find((candidate) => candidate.code === code);
  if (rule) return manualPage(rule);
  const suggestion = nearMiss(
    code,
    RULES.map((candidate) => candidate.code),
  );
  throw new Error(
    `There is no rule ${quote(code)}.${didYouMean(suggestion) || " Run `plugwright explain` for the list."}`,
  );
}
