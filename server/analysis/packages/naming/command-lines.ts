/** What a subprocess does, as far as its command line says. */
import { HOLE } from "../../evaluator/values";
import {
  FLAGS_WITH_VALUES,
  HAS_WRITING_FLAGS,
  INTERPRETERS,
  LAUNCHERS,
  list,
  LISTS_WHEN_BARE,
  MOST_READING_OPERANDS,
  OUTPUT_FLAGS,
  READING_PROGRAMS,
  READING_SUBCOMMANDS,
  TAKES_ANY_VALUE,
  WRITING_FLAGS,
  WRITING_PROGRAMS,
} from "./programs";
import { verbOf } from "./verbs";

/** The gravest first. A `vague` command's words suggest nothing. An `unclear` one sounds like a read, with no proof. */
const PURPOSES = ["may-write", "vague", "unclear", "reads"] as const;
export type CommandPurpose = (typeof PURPOSES)[number];

/** Stands for a space or an operator that was in quotes. */
const QUOTED = "\x02";

const SYSTEM_PROGRAM = /^(?:(?:\/usr(?:\/local)?|\/opt\/homebrew)?\/s?bin\/)?[^/\\]+$/;
/** With one of these, git changes what it would otherwise list. */
const EDITING_FLAG = /^-[dDmMcCf]$|^--(?:move|copy|add|replace-all|remove-section|rename-section|edit)/;
const READING_WORDS = /^(?:status|ls|ps|info|logs|stats|history|version|(?:list|describe|show)[a-z]+s)$/;

/** A hole whose value may hold shell syntax. A plain `HOLE` is known to hold none. */
export const OPEN_HOLE = `${HOLE}\x01`;

/** Text that a program hands to a shell, or runs as code. */
export interface Launched {
  readonly language: "shell" | "code";
  readonly text: string;
}

/** For text that a shell runs. `areHolesQuoted` when none of its values can be more than a word to that shell. */
export function purposeOfShellLine(line: string, areHolesQuoted = false): CommandPurpose {
  const unquoted = line.replace(
    /'[^']*'|"[^"`$]*"/g,
    (text) => text.slice(1, -1).replace(/[\s|&;<>]/g, QUOTED) || QUOTED,
  );
  const plain = unquoted.replace(/\d?>\s*(?:\/dev\/null|&\d)/g, "");
  if (/[>`]|[$<]\(/.test(plain)) return "may-write";
  const purposes = plain
    .split(/[|&;\n]+/)
    .filter((part) => part.trim())
    .map((part) => purposeOfCommand(list(part.trim())));
  if (!areHolesQuoted && line.includes(OPEN_HOLE)) purposes.push("unclear");
  return PURPOSES.find((purpose) => purposes.includes(purpose)) ?? "vague";
}

/** For a program and its arguments. */
export function purposeOfCommand(command: readonly string[]): CommandPurpose {
  const inner = innermost(command);
  if ("language" in inner) {
    // What was quoted for the outer shell may be an operator to the inner one.
    const purpose = inner.language === "shell" ? purposeOfShellLine(inner.text.replaceAll(QUOTED, " ")) : "vague";
    // In place of a host, ssh takes a flag that runs a local command.
    const mayHaveFlag =
      command.includes("ssh") && command.some((word) => word.startsWith(HOLE) && !inner.text.includes(word));
    return purpose === "reads" && (inner.text.includes(QUOTED) || mayHaveFlag) ? "unclear" : purpose;
  }
  const [path = HOLE, ...args] = inner;
  const program = programOf(path);
  const purpose = purposeOfProgram(program, args);
  // A file of that name in another folder, or a package of that name, may be any program.
  const isInstalled = SYSTEM_PROGRAM.test(path) && !command.includes("npx");
  return purpose === "reads" && (!isInstalled || mayBeToldToWrite(program, args)) ? "unclear" : purpose;
}

/** What a shell or an interpreter gets from this command. A program that is not known counts as a line of its own. */
export function launchedBy(command: readonly string[]): Launched | undefined {
  const inner = innermost(command);
  if ("language" in inner) return inner;
  return inner[0]?.startsWith(OPEN_HOLE) && !inner[0].includes("/") ? { language: "shell", text: inner[0] } : undefined;
}

/** The command that `sudo`, `ssh`, `sh -c` and the like come down to. */
function innermost(command: readonly string[]): readonly string[] | Launched {
  const [path = HOLE, ...args] = command;
  const program = programOf(path);
  const interpreter = INTERPRETERS.find(({ programs }) => programs.test(program));
  const flag = args.findIndex((arg) => interpreter?.flag.test(arg));
  if (interpreter && flag >= 0 && args.slice(0, flag).every((arg) => isFlag(arg) || interpreter.language === "code"))
    return { language: interpreter.language, text: args[flag + 1] ?? HOLE };
  const [subcommand, ...afterSubcommand] = withoutLeadingFlags(args, FLAGS_WITH_VALUES);
  const own = LAUNCHERS.get(program);
  const launcher = own ?? LAUNCHERS.get(`${program} ${subcommand ?? ""}`);
  if (!launcher) return command;
  const flags = list(launcher.flags ?? "");
  const inner = withoutLeadingFlags(
    withoutLeadingFlags(own ? args : afterSubcommand, flags).slice(launcher.operands),
    flags,
  );
  return launcher.takesLine ? { language: "shell", text: inner.join(" ") } : innermost(inner);
}

function programOf(path: string): string {
  return path.replace(/^.*[\\/]|\.exe$/g, "");
}

/** A word that is not known may be a flag, unless it is a flag's value or follows `--`. */
function mayBeToldToWrite(program: string, args: readonly string[]): boolean {
  const operands = args.filter((arg) => !isFlag(arg));
  if (program === "sed")
    return (
      !/^(?:[\d,$\0]*|\/[^/\0]*\/)[pdq]$|^s\/[^/\0]*\/[^/\0]*\/[gip\d]*$/.test(operands[0] ?? "") || hasOpenFlag(args)
    );
  if (operands.length > (MOST_READING_OPERANDS.get(program) ?? Infinity)) return true;
  const subcommand = withoutLeadingFlags(args, FLAGS_WITH_VALUES)[0] ?? "";
  // git's `-c` can name a program to run.
  if (
    program === "git" &&
    args
      .slice(0, args.indexOf(subcommand))
      .some((arg, index, all) => all[index - 1] === "-c" && !/^(?:color|core\.quote)/i.test(arg))
  )
    return true;
  return (
    (HAS_WRITING_FLAGS.includes(program) || HAS_WRITING_FLAGS.includes(`${program}:${subcommand}`)) &&
    hasOpenFlag(args, program === "git")
  );
}

/** `takesCount` for a program with flags such as `-5`. */
function hasOpenFlag(args: readonly string[], takesCount = false): boolean {
  const end = args.indexOf("--");
  return (end < 0 ? args : args.slice(0, end)).some(
    (arg, index) =>
      /^["']?(?:--?[\w-]*)?\0/.test(arg) &&
      !(takesCount && /^-[nU]?0\0/.test(arg)) &&
      !TAKES_ANY_VALUE.includes(args[index - 1] ?? ""),
  );
}

function purposeOfProgram(program: string, args: readonly string[]): CommandPurpose {
  const [subcommand, ...afterSubcommand] = withoutLeadingFlags(args, FLAGS_WITH_VALUES);
  const outputFlag = Object.hasOwn(OUTPUT_FLAGS, program) ? OUTPUT_FLAGS[program] : undefined;
  if (WRITING_PROGRAMS.includes(program) || args.some((arg) => WRITING_FLAGS.test(arg) || outputFlag?.test(arg)))
    return "may-write";
  if (READING_PROGRAMS.includes(program) || (args.length === 1 && /^--(?:version|help)$/.test(args[0] ?? "")))
    return "reads";
  const words = args.filter((arg, index) => !isFlag(arg) && !FLAGS_WITH_VALUES.includes(args[index - 1] ?? ""));
  if (!Object.hasOwn(READING_SUBCOMMANDS, program)) return purposeOfWords(program, words);
  const fits = (pattern: string): boolean =>
    list(pattern).every((part, index) =>
      part.endsWith("*") ? words[index]?.startsWith(part.slice(0, -1)) : words[index] === part,
    );
  const isListing =
    (LISTS_WHEN_BARE.includes(`${program} ${subcommand ?? ""}`) && afterSubcommand.every(isFlag)) ||
    (program === "git" && args.some((arg) => /^--(?:list|get\S*)$/.test(arg)));
  return (isListing && !afterSubcommand.some((arg) => EDITING_FLAG.test(arg))) ||
    READING_SUBCOMMANDS[program]?.some(fits)
    ? "reads"
    : "may-write";
}

/** For a program that is not known. PowerShell's commands lead with their verb: `Get-Process`. */
function purposeOfWords(program: string, words: readonly string[]): CommandPurpose {
  const verb = [...(/^[A-Z][a-z]+-[A-Z]/.test(program) ? [program] : []), ...words.slice(0, 3)]
    .filter((word) => /^[a-z][\w-]*$/i.test(word))
    .map((word) => (READING_WORDS.test(word) ? "read" : word === "rm" ? "write" : verbOf(word).kind))
    .find((kind) => kind !== "none");
  return verb === undefined ? "vague" : verb === "read" ? "unclear" : "may-write";
}

function isFlag(word: string): boolean {
  return word.startsWith("-");
}

/** It also skips `NAME=value`, and the `/c` of Windows. */
function withoutLeadingFlags(args: readonly string[], flagsWithValues: readonly string[]): readonly string[] {
  const start = args.findIndex(
    (arg, index) => !/^(?:-|\w+=|\/\w$)/.test(arg) && !(index > 0 && flagsWithValues.includes(args[index - 1] ?? "")),
  );
  return start < 0 ? [] : args.slice(start);
}
