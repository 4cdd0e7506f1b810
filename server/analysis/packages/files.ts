import { isDefined } from "../../base/collections";
import { SCRATCH_FOLDER, TEMPORARY_FOLDER } from "../evaluator/library";
import { isNullish, optionsOf, patternOf, stringOf, truthOf, UNKNOWN, type Value } from "../evaluator/values";
import { type Call, effect, type Judge, type Outcome, read, textsOf } from "./call";

const WRITE = effect("writes a file", "write", "agent");
const anyWrite = changing(WRITE, 0);
const anyRemoval = changing(effect("removes a file", "destructive", "agent"), 0);

export const readsFile = read("reads a file");
export const copiesFile = changing(WRITE, 1);
export const movesFile = changing(WRITE, 0, 1);

export const writesFile: Judge = (call) => {
  if (!call.callee.path.includes("append")) for (const file of temporaryFilesIn(call)) call.temporaryFiles.add(file);
  return anyWrite(call);
};

/** To clear away a temporary file that the same call wrote destroys nothing. */
export const removesFile: Judge = (call) => {
  const files = temporaryFilesIn(call);
  const isOwn = files.length > 0 && files.every((file) => call.temporaryFiles.has(file));
  return isOwn ? [] : anyRemoval(call);
};

export const opensFile: Judge = (call) =>
  /[wa+]/.test(stringOf(call.args[1]) ?? "r") ? writesFile(call) : [readsFile];

/** Readers too make sure that their folder is there, which changes nothing once it is. */
export const makesFolder: Judge = (call) => {
  const mayExist = call.callee.path.includes("ensure") || truthOf(call.member(call.args[1], "recursive")) === true;
  return changing(effect("creates a folder", "write", "agent", !mayExist), 0)(call);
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
