import * as ts from "typescript";
import { HOLE, optionsOf, patternOf, type Value } from "../evaluator/values";
import { type Call, effect, type Outcome, read, textsOf, undecided, vagueWrite } from "./call";
import { type CommandPurpose, purposeOfCommand, purposeOfShellLine } from "./naming/command-lines";

const STARTS = "starts a subprocess";
const UNCLEAR = undecided("what a subprocess does");

const OUTCOMES: Readonly<Record<CommandPurpose, readonly Outcome[]>> = {
  reads: [read("runs a command that only reads")],
  unclear: [UNCLEAR],
  vague: [vagueWrite(STARTS), UNCLEAR],
  "may-write": [effect(STARTS, "write", "external", "may-read"), UNCLEAR],
};

/** `program` is given where the arguments do not name it. */
export function startsSubprocess({ args, site }: Call, program: string | undefined): readonly Outcome[] {
  const [first, second] = args;
  // Options alone make a new way to run commands.
  if (first?.kind === "object" && program === undefined) return [];
  return purposesOf(first, second, args, site, program).flatMap((purpose) => OUTCOMES[purpose]);
}

function purposesOf(
  first: Value | undefined,
  second: Value | undefined,
  args: readonly Value[],
  site: ts.Node,
  program: string | undefined,
): CommandPurpose[] {
  if (program !== undefined) {
    const lists =
      first && optionsOf(first).some(({ kind }) => kind === "array") ? wordLists(first) : [args.map(patternOf)];
    return lists.map((words) => purposeOfCommand([...program.split(" "), ...words]));
  }
  if (ts.isTaggedTemplateExpression(site) && first?.kind === "array") {
    const pieces = first.items.map((text, index) => patternOf(text) + (wordLists(args[index + 1])[0]?.join(" ") ?? ""));
    return [purposeOfShellLine(pieces.join(""))];
  }
  const hasList = second !== undefined && optionsOf(second).some(({ kind }) => kind === "array" || kind === "unknown");
  const commands = textsOf(first);
  if (commands.length === 0) return ["may-write"];
  return commands.flatMap((command) =>
    hasList ? wordLists(second).map((words) => purposeOfCommand([command, ...words])) : purposeOfShellLine(command),
  );
}

/** Each list of words that the value may be. Words that may or may not be there come last. */
function wordLists(value: Value | undefined): string[][] {
  return (value ? optionsOf(value) : []).map((option) =>
    option.kind === "array"
      ? [...option.items.map(patternOf), ...(option.rest ? [HOLE, ...textsOf(option.rest)] : [])]
      : [patternOf(option)],
  );
}
