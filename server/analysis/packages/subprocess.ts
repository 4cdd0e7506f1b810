/** Judges the calls that start a program or run text as code. */
import * as ts from "typescript";
import { flatMap, groupBy } from "../../base/collections";
import { chainOf, HOLE, isNullish, optionsOf, truthOf, type Value } from "../evaluator/values";
import { SPECIAL } from "../flows/characters";
import { isSealed, lacks } from "../flows/sinks";
import {
  asTarget,
  filled,
  type Hole,
  joined,
  type PiecedText,
  piecedTexts,
  plainText,
  sideBySide,
  SOME_TEXT,
  withVariables,
} from "../flows/texts";
import { type Call, effect, impactOf, type Judge, type Outcome, read, type EffectSubject, undecided } from "./call";
import {
  type CommandPurpose,
  launchedBy,
  OPEN_HOLE,
  purposeOfCommand,
  purposeOfShellLine,
} from "./naming/command-lines";
import { operandSinks, wordsOfLine } from "./operands";

const STARTS = "starts a subprocess";
const PASSWORD_OPTION = /(?<=--[\w-]*(?:password|passwd|token|secret|api-key)[ =]|(?:-u|--user) [^\s:]+:)[^\s$-]\S*/gi;
const SHELL_CALLS = /^(?:child_process|shelljs)\.exec(?:Sync)?$/;
/** A hole is numbered by a character for private use, so that it can be found again in a part of a command. */
const FIRST_NUMBER = 0xe000;

/** A program with its arguments, or one line. */
interface Command {
  readonly words: readonly PiecedText[];
  readonly form: "list" | "shell-line" | "split-line";
}

const ANY_COMMAND: Command = { words: [SOME_TEXT], form: "list" };

/** `program` is given where the arguments do not name it. */
export function startsSubprocess(call: Call, program: string | undefined): readonly Outcome[] {
  // Options alone make a new way to run commands.
  if (call.args[0]?.kind === "object" && program === undefined) return [];
  const commands = commandsOf(call, program);
  const outcomes = flatMap(commands.length > 0 ? commands : [ANY_COMMAND], (command) => judgeCommand(call, command));
  // The commands are variants of one text.
  const sinks = groupBy(
    outcomes.filter((each) => each.kind === "sink"),
    ({ sink }) => sink,
  );
  return [
    ...outcomes.filter(({ kind }) => kind !== "sink"),
    ...(isSteered(call) ? [undecided("a subprocess whose shell or environment the tool's input sets")] : []),
    ...[...sinks].map(([sink, all]): Outcome => ({ kind: "sink", sink, texts: all.flatMap(({ texts }) => texts) })),
  ];
}

/** `eval(text)`, `new Function(…, text)` and the like. */
export const runsCode: Judge = ({ args, callee }) => {
  const operation = callee.path.replace(/^.*\./, "");
  const subject: EffectSubject = { kind: "code", operation, target: "*" };
  const atMost = impactOf(subject, "runs text as code", "destructive", "external", "may-read");
  return [
    { ...undecided(`the code that ${operation} runs`), atMost },
    { kind: "sink", sink: "code", texts: piecedTexts(operation === "Function" ? args.at(-1) : args[0]) },
  ];
};

/** Through `GIT_PAGER`, `NODE_OPTIONS` and the like, any program can be made to run another. */
function isSteered({ args, member, sources }: Call): boolean {
  return args
    .slice(1)
    .flatMap(optionsOf)
    .flatMap((options) => (options.kind === "object" ? ["env", "shell"].map((key) => member(options, key)) : []))
    .some((value) => sources.of(value).some(({ kind }) => kind === "parameter"));
}

function commandsOf(call: Call, program: string | undefined): Command[] {
  const { args, site, callee } = call;
  const [first, second] = args;
  if (program !== undefined) {
    const lists =
      first && optionsOf(first).some(({ kind }) => kind === "array")
        ? wordLists(first)
        : sideBySide(args.map(wordChoices));
    return lists.map((words) => ({ words: [...program.split(" ").map(plainText), ...words], form: "list" }));
  }
  const hasShell =
    SHELL_CALLS.test(callee.module + callee.path) ||
    [...args.slice(1), ...chainOf(callee).flatMap((link) => link.args ?? [])]
      .flatMap(optionsOf)
      .some(
        (arg) => arg.kind === "object" && arg.properties.has("shell") && truthOf(call.member(arg, "shell")) !== false,
      );
  if (ts.isTaggedTemplateExpression(site) && first?.kind === "array") {
    const pieces = first.items.flatMap((text, index) => [
      piecedTexts(text),
      ...args.slice(index + 1, index + 2).map((value) => wordLists(value).map((words) => joined(words, " "))),
    ]);
    const form = hasShell && callee.module !== "zx" ? "shell-line" : "split-line";
    return sideBySide(pieces).map((parts) => ({ words: [joined(parts)], form }));
  }
  const hasList =
    !SHELL_CALLS.test(callee.module + callee.path) &&
    second !== undefined &&
    optionsOf(second).some(({ kind }) => kind === "array" || kind === "unknown" || kind === "external");
  return piecedTexts(first).flatMap((start): Command[] => {
    if (!hasList) return [{ words: [start], form: hasShell ? "shell-line" : "split-line" }];
    return wordLists(second).map((rest) =>
      hasShell
        ? { words: [joined([start, ...rest], " ")], form: "shell-line" }
        : { words: [start, ...rest], form: "list" },
    );
  });
}

function judgeCommand({ sources }: Call, { words, form }: Command): Outcome[] {
  const holes: Hole[] = [];
  const spelt = words.map((word) =>
    filled(word, (hole) => {
      const found = sources.ofText(hole.value);
      // With no special character, the value can be neither a flag nor shell syntax.
      if (lacks(found, SPECIAL)) return `0${HOLE}`;
      return lacks(found, "'\"`$;&|<>()\\ \n")
        ? HOLE
        : OPEN_HOLE + String.fromCharCode(FIRST_NUMBER + holes.push(hole) - 1);
    }),
  );
  const [line = ""] = spelt;
  const [whole = SOME_TEXT] = words;
  const purpose =
    form === "list"
      ? purposeOfCommand(spelt)
      : purposeOfShellLine(line, form === "split-line" || isSealed("shell", whole, sources));
  const launched = form === "shell-line" ? undefined : launchedBy(form === "list" ? spelt : line.split(/\s+/));
  // Where the code splits a command line at spaces, the first word is usually a program of its own choice.
  const isSplitOff =
    launched?.text === line &&
    whole.holes.some(({ value }) => sources.ofText(value).some(({ treated }) => treated.includes(" ")));
  const sink: Outcome[] =
    launched && !isSplitOff
      ? [{ kind: "sink", sink: launched.language, texts: [withHoles(launched.text, holes)] }]
      : form === "shell-line"
        ? [{ kind: "sink", sink: "shell", texts: words }]
        : [];
  const [program = "", ...rest] = withVariables(joined(words, " ")).trim().split(/\s+/);
  return [
    ...outcomesOf(purpose, {
      kind: "process",
      operation: asTarget(program.replace(/^.*\//, "")),
      target: asTarget(withoutPasswords(program, rest.join(" "))),
    }),
    ...sink,
    // A path in a shell line is left to the finding on that line.
    ...operandSinks(form === "list" ? words : wordsOfLine(whole)).filter(
      (each) => each.sink === "host" || form !== "shell-line" || isSealed("shell", whole, sources),
    ),
  ];
}

function withoutPasswords(program: string, line: string): string {
  const hidden = line.replace(PASSWORD_OPTION, HOLE);
  return /mysql|mariadb|mongo|sshpass/.test(program) ? hidden.replace(/(?<=(?:^| )-p ?)[^\s$-]\S*/g, HOLE) : hidden;
}

function withHoles(text: string, holes: readonly Hole[]): PiecedText {
  const pieces = text.split(OPEN_HOLE).map((part, index) => {
    const hole = index > 0 ? holes[part.charCodeAt(0) - FIRST_NUMBER] : undefined;
    return hole ? joined([{ pattern: HOLE, holes: [hole] }, plainText(part.slice(1))]) : plainText(part);
  });
  return joined(pieces);
}

function outcomesOf(purpose: CommandPurpose, subject: EffectSubject): Outcome[] {
  if (purpose === "reads") return [read(subject, "runs a command that only reads")];
  const unclear = undecided("what a subprocess does", subject);
  if (purpose === "unclear") return [unclear];
  return [{ ...effect(subject, STARTS, "write", "external", "may-read"), isVague: purpose === "vague" }, unclear];
}

function wordChoices(value: Value): PiecedText[] {
  const texts = piecedTexts(value);
  return texts.length > 0 ? texts : [plainText("")];
}

/** Each list of words that the value may be. Words that may or may not be there come last, after a hole. */
function wordLists(value: Value | undefined): PiecedText[][] {
  return (value ? optionsOf(value) : []).flatMap((option) => {
    if (option.kind !== "array") return isNullish(option) ? [[]] : piecedTexts(option).map((text) => [text]);
    const more = piecedTexts(option.rest);
    // The last certain word may be followed by any of the others, or by none.
    const gap =
      more.length > 0 ? [{ pattern: HOLE, holes: [{ value: { kind: "union", options: [] }, way: [] }] } as const] : [];
    // A word that is not known may well come before a `--`.
    const isKept = ({ pattern }: PiecedText): boolean =>
      pattern !== "--" || more.every(({ holes }) => holes.length === 0);
    return sideBySide(option.items.map(wordChoices)).map((words) => [...words.filter(isKept), ...gap, ...more]);
  });
}
