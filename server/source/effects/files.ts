import { SCRATCH_FOLDER, TEMPORARY_FOLDER } from "../evaluator/library";
import { patternOf, stringOf, truthOf } from "../evaluator/values";
import { effect, type Judge, type Outcome, read, textsOf } from "./call";

const WRITE = effect("writes a file", "write", "agent");

export const readsFile = read("reads a file");
export const copiesFile = changing(WRITE, 1);
export const movesFile = changing(WRITE, 0, 1);

export const writesFile: Judge = (call) => {
  const [path] = call.args;
  if (path && isTemporary(patternOf(path))) call.temporaryFiles.add(path);
  return changing(WRITE, 0)(call);
};

/** To clear away a temporary file that the same call wrote destroys nothing. */
export const removesFile: Judge = (call) => {
  const [path] = call.args;
  return path && call.temporaryFiles.has(path)
    ? []
    : changing(effect("removes a file", "destructive", "agent"), 0)(call);
};

export const opensFile: Judge = (call) =>
  /[wa+]/.test(stringOf(call.args[1]) ?? "r") ? writesFile(call) : [readsFile];

/** Readers too make sure that their folder is there, which changes nothing once it is. */
export const makesFolder: Judge = (call) => {
  const mayExist = call.callee.path.includes("ensure") || truthOf(call.member(call.args[1], "recursive")) === true;
  return changing(effect("creates a folder", "write", "agent", !mayExist), 0)(call);
};

function isTemporary(path: string): boolean {
  return path.startsWith(TEMPORARY_FOLDER) || /[./](?:tmp|temp)\b/.test(path);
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
