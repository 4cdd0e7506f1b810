import { isDefined, uniqueBy } from "../../base/collections";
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
import { exposuresIn, lacks } from "../flows/sinks";
import {
  asTarget,
  type PiecedText,
  piecedTexts,
  SCRATCH_FOLDER,
  SOME_TEXT,
  TEMPORARY_FOLDER,
  withVariables,
} from "../flows/texts";
import {
  argumentsAt,
  type Call,
  effect,
  type EffectOutcome,
  type Judge,
  type Outcome,
  read,
  type EffectSubject,
  textsOf,
  textsUnder,
  undecided,
} from "./call";
import { classify } from "./classify";
import type { FileOperation } from "./package-file";

const EMPTY_CONTENT = /^\s*(?:\[\]|\{\})?\s*$/;
/** Code calls these on a path in order to check it. */
const ONLY_LOOKS = /stat|access|exists|realpath|readlink|glob/i;

/** What it is to write a file that a program keeps on the side, by the file's path. */
const SIDE_FILES: readonly (readonly [string, RegExp])[] = [
  ["writes a log file", /\.log$|(?:^|\/)logs?\/[^/]*$/],
  ["writes a token's file", /(?:^|[/._-])tokens?(?:\.json)?$/],
];

type FileChange = (subject: EffectSubject) => EffectOutcome;

const WRITE: FileChange = (subject) => effect(subject, "writes a file", "write", "agent");

/** An option can have a call that reads open its file for writing. */
const readsOrOpens: Judge = (call) => {
  const flags = call.args
    .slice(1, 2)
    .flatMap((options) => (options.kind === "object" ? textsUnder(call, options, ["flag", "flags"]) : []));
  return flags.every((flag) => /^rs?$/.test(flag)) ? readsFile(call) : writesFile(call);
};

const readsFile: Judge = (call) => [
  ...uniqueBy(pathsAt(call, 0), withVariables).map((path) => read(subjectOf(call, path), "reads a file", "agent")),
  ...(ONLY_LOOKS.test(call.callee.module + call.callee.path) ? [] : [sinkAt(call, 0)]),
];

const writesFile: Judge = (call) => {
  const temporary = call.callee.path.includes("append") ? [] : temporaryFilesIn(call);
  for (const file of temporary) call.state.temporaryFiles.add(file);
  const paths = namedPaths(call);
  const [side] = SIDE_FILES.find(([, pattern]) => paths.length > 0 && paths.every((path) => pattern.test(path))) ?? [];
  const summary = side ?? (temporary.length > 0 ? "writes a temporary file" : undefined);
  return changing(call, [0], (subject) =>
    // A loader often starts a missing file off empty.
    summary
      ? effect(subject, summary, "write", "agent", "incidental")
      : { ...WRITE(subject), isVague: isEmptyContent(call.args[1]) },
  );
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
  const isOwn = files.length > 0 && files.every((file) => call.state.temporaryFiles.has(file));
  return isOwn ? [] : changing(call, [0], (subject) => effect(subject, "removes a file", "destructive", "agent"));
};

const opensFile: Judge = (call) => {
  const flags = textsOf(call.args[1]?.kind === "function" ? undefined : call.args[1]);
  if (flags.some((flag) => /[wa+]/.test(flag))) return writesFile(call);
  if (flags.every((flag) => /^rs?$/.test(flag))) return readsFile(call);
  return [
    { ...undecided("a file that is opened in a mode that is not known"), decidedBy: call.args.slice(1, 2) },
    sinkAt(call, 0),
  ];
};

/** Readers too make sure that their folder is there, which changes nothing once it is. */
const makesFolder: Judge = (call) => {
  const mayExist =
    /ensure|mkdir[ps]\b|mkdir[ps]Sync/.test(call.callee.module + call.callee.path) ||
    truthOf(call.member(call.args[1], "recursive")) === true;
  // Creating a folder with a fixed name is incidental. If the input names it, creating it is the tool's work.
  const paths = namedPaths(call);
  const isOwn = paths.length > 0 && paths.every((path) => !path.endsWith(HOLE));
  const evidence = !mayExist ? "proof" : isOwn ? "incidental" : "may-read";
  return changing(call, [0], (subject) => effect(subject, "creates a folder", "write", "agent", evidence));
};

export const FILE_JUDGES: Readonly<Record<FileOperation, Judge>> = {
  "reads-file": readsOrOpens,
  "writes-file": writesFile,
  "removes-file": removesFile,
  "copies-file": (call) => [...readsFile(call), ...changing(call, [1], WRITE)],
  "moves-file": (call) => changing(call, [0, 1], WRITE),
  "opens-file": opensFile,
  "makes-folder": makesFolder,
};

/**
 * The temporary files that the first argument may name, if it can name no others. A path with an unknown part is
 * identified by its value.
 */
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

/** The change to the paths at these positions, but for those in a folder that the handler made with `mkdtemp`. */
function changing(call: Call, positions: readonly number[], change: FileChange): Outcome[] {
  const outcomes = positions
    .flatMap((position) => pathsAt(call, position))
    .flatMap((path): Outcome[] => {
      const outcome = change(subjectOf(call, path));
      // A link would let later paths lead out of the folder.
      const isScratch =
        path.pattern.startsWith(SCRATCH_FOLDER) &&
        !/\.\.|\/\//.test(path.pattern) &&
        !/(?<!un)link/i.test(call.callee.path);
      if (!isScratch) return [outcome];
      const leaving = /\/\0(?:\/|$)/.test(path.pattern) ? "/." : "/";
      const staysInside = exposuresIn("path", path).every(
        ({ hole }) => patternOf(hole.value) === SCRATCH_FOLDER || lacks(call.sources.ofText(hole.value), leaving),
      );
      return staysInside
        ? []
        : [{ ...undecided("whether a path stays in its scratch folder"), atMost: outcome.impact }];
    });
  return [...outcomes, ...positions.map((position) => sinkAt(call, position))];
}

function pathsAt({ args }: Call, position: number): PiecedText[] {
  const paths = piecedTexts(args[position]);
  return paths.length > 0 ? paths : [SOME_TEXT];
}

function sinkAt(call: Call, position: number): Outcome {
  return { kind: "sink", sink: "path", texts: pathsAt(call, position) };
}

function subjectOf({ callee }: Call, path: PiecedText): EffectSubject {
  // How many folders lie between two unknown parts tells nothing.
  const target = withVariables(path).replace(/[\\/:]*\0[\\/:\0]*\0|^[\\/]+\0$/g, HOLE);
  return {
    kind: "file",
    operation: classify(callee).names.at(-1)?.replace(/Sync$/, "") ?? "",
    target: asTarget(target),
  };
}
