/** What a subprocess does, as far as its command line says. */
import { HOLE } from "../../evaluator/values";
import {
  FLAGS_WITH_VALUES,
  LAUNCHERS,
  list,
  LISTS_WHEN_BARE,
  OUTPUT_FLAGS,
  READING_PROGRAMS,
  READING_SUBCOMMANDS,
  WRITING_FLAGS,
  WRITING_PROGRAMS,
} from "./programs";
import { verbOf } from "./verbs";

/** The gravest first. Of a `vague` command the words say nothing, and an `unclear` one reads by its words alone. */
const PURPOSES = ["may-write", "vague", "unclear", "reads"] as const;
export type CommandPurpose = (typeof PURPOSES)[number];

const READING_WORDS = /^(?:status|ls|ps|info|logs|stats|history|version|(?:list|describe|show)[a-z]+s)$/;

/** For text that a shell runs. */
export function purposeOfShellLine(line: string): CommandPurpose {
  const unquoted = line.replace(/'[^']*'|"[^"`$]*"/g, (text) => text.slice(1, -1).replace(/[\s|&;<>]/g, "_") || "_");
  const plain = unquoted.replace(/\d?>\s*(?:\/dev\/null|&\d)/g, "");
  if (/[>`]|\$\(/.test(plain)) return "may-write";
  const purposes = plain
    .split(/[|&;\n]+/)
    .filter((part) => part.trim())
    .map((part) => purposeOfCommand(list(part.trim())));
  return PURPOSES.find((purpose) => purposes.includes(purpose)) ?? "vague";
}

/** For a program and its arguments. */
export function purposeOfCommand([path = HOLE, ...args]: readonly string[]): CommandPurpose {
  const program = path.replace(/^.*[\\/]|\.exe$/g, "");
  if (["sh", "bash", "zsh"].includes(program) && /^-\w*c$/.test(args[0] ?? ""))
    return purposeOfShellLine(args[1] ?? HOLE);
  const [subcommand, ...afterSubcommand] = withoutLeadingFlags(args, FLAGS_WITH_VALUES);
  const launched = purposeOfLaunch(program, args) ?? purposeOfLaunch(`${program} ${subcommand ?? ""}`, afterSubcommand);
  if (launched) return launched;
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
  return isListing || READING_SUBCOMMANDS[program]?.some(fits) ? "reads" : "may-write";
}

/** That of the command which `sudo`, `ssh` or the like runs. Undefined for any other program. */
function purposeOfLaunch(name: string, args: readonly string[]): CommandPurpose | undefined {
  const launcher = LAUNCHERS.get(name);
  if (!launcher) return undefined;
  const flags = list(launcher.flags ?? "");
  const command = withoutLeadingFlags(withoutLeadingFlags(args, flags).slice(launcher.operands), flags);
  return launcher.takesLine ? purposeOfShellLine(command.join(" ")) : purposeOfCommand(command);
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
