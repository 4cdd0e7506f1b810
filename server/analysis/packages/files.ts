import { isDefined } from "../../base/collections";
import {
  HOLE,
  isNullish,
  NEVER,
  optionsOf,
  patternOf,
  stringOf,
  truthOf,
  UNKNOWN,
  type Value,
} from "../evaluator/values";
import { argumentsAt, type Call, effect, type Judge, type Outcome, read, textsOf, undecided } from "./call";
import type { FileOperation } from "./package-file";

/** How the path of a folder from `mkdtemp` starts, as a pattern. */
export const SCRATCH_FOLDER = `${HOLE}scratch${HOLE}`;
/** The same for the system's folder of temporary files. */
export const TEMPORARY_FOLDER = `${HOLE}tmp${HOLE}`;

export const CREATES_FOLDER = "creates a folder";
export const SAVES_TOKEN = "writes a token's file";
export const READS_FILE = "reads a file";

const READ = read(READS_FILE);
const WRITE = effect("writes a file", "write", "agent");
const EMPTY_CONTENT = /^\s*(?:\[\]|\{\})?\s*$/;

/** What it is to write a file that a program keeps on the side, by the file's path. */
const SIDE_FILES: readonly (readonly [string, RegExp])[] = [
  ["writes a log file", /\.log$|(?:^|\/)logs?\/[^/]*$/],
  [SAVES_TOKEN, /(?:^|[/._-])tokens?(?:\.json)?$/],
];

const writesFile: Judge = (call) => {
  const temporary = call.callee.path.includes("append") ? [] : temporaryFilesIn(call);
  for (const file of temporary) call.temporaryFiles.add(file);
  const paths = namedPaths(call);
  const [side] = SIDE_FILES.find(([, pattern]) => paths.length > 0 && paths.every((path) => pattern.test(path))) ?? [];
  const summary = side ?? (temporary.length > 0 ? "writes a temporary file" : undefined);
  // A loader often starts a missing file off empty.
  const plain = { ...WRITE, isVague: isEmptyContent(call.args[1]) };
  return changing(summary ? effect(summary, "write", "agent", "incidental") : plain, 0)(call);
};

/** What the code itself gives as the first argument. A setting may name another place for the same thing. */
function namedPaths({ args }: Call): string[] {
  return textsOf(args[0]).filter((path) => path !== HOLE);
}

function isEmptyContent(content: Value | undefined): boolean {
  const [data] = content?.kind === "external" ? argumentsAt(content, /^\.JSON\.stringify\(\)$/) : [];
  if (data?.kind === "array") return data.items.length === 0 && optionsOf(data.rest ?? NEVER).length === 0;
  return EMPTY_CONTENT.test(stringOf(content) ?? HOLE);
}

/** To clear away a temporary file that the same call wrote destroys nothing. */
const removesFile: Judge = (call) => {
  const files = temporaryFilesIn(call);
  const isOwn = files.length > 0 && files.every((file) => call.temporaryFiles.has(file));
  return isOwn ? [] : changing(effect("removes a file", "destructive", "agent"), 0)(call);
};

const opensFile: Judge = (call) => {
  const flags = textsOf(call.args[1]?.kind === "function" ? undefined : call.args[1]);
  if (flags.some((flag) => /[wa+]/.test(flag))) return writesFile(call);
  return [
    flags.every((flag) => flag.startsWith("r")) ? READ : undecided("a file that is opened in a mode that is not known"),
  ];
};

/** Readers too make sure that their folder is there, which changes nothing once it is. */
const makesFolder: Judge = (call) => {
  const mayExist =
    /ensure|mkdir[ps]\b|mkdir[ps]Sync/.test(call.callee.module + call.callee.path) ||
    truthOf(call.member(call.args[1], "recursive")) === true;
  // A folder that the code names is its own. One that the caller names is what the tool is for.
  const paths = namedPaths(call);
  const isOwn = paths.length > 0 && paths.every((path) => !path.endsWith(HOLE));
  return changing(
    effect(CREATES_FOLDER, "write", "agent", !mayExist ? "proof" : isOwn ? "incidental" : "may-read"),
    0,
  )(call);
};

export const FILE_JUDGES: Readonly<Record<FileOperation, Judge>> = {
  "reads-file": () => [READ],
  "writes-file": writesFile,
  "removes-file": removesFile,
  "copies-file": changing(WRITE, 1),
  "moves-file": changing(WRITE, 0, 1),
  "opens-file": opensFile,
  "makes-folder": makesFolder,
};

/** What the first argument may be, if that is all temporary files. Where the name does not tell, the very value must. */
function temporaryFilesIn({ args: [path = UNKNOWN] }: Call): (Value | string)[] {
  const files = optionsOf(path)
    .filter((option) => !isNullish(option))
    .map((option) => {
      const text = patternOf(option);
      if (/\.te?mp(?![a-z])/.test(text)) return text;
      return text.startsWith(TEMPORARY_FOLDER) || text.startsWith("/tmp/") ? (stringOf(option) ?? option) : undefined;
    });
  return files.every(isDefined) ? files : [];
}

/** The outcome, unless the paths at these positions all lie in a folder that the handler made with `mkdtemp`. */
function changing(outcome: Outcome, ...positions: number[]): Judge {
  return ({ args }) => {
    const paths = positions.flatMap((position) => textsOf(args[position]));
    const isScratch =
      paths.length > 0 && paths.every((path) => path.startsWith(SCRATCH_FOLDER) && !path.includes(".."));
    return isScratch ? [] : [outcome];
  };
}
