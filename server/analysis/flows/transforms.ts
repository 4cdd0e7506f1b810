/** What methods and common functions do to the text that goes through them. */
import { type External, GLOBAL, stringOf, type Value } from "../evaluator/values";
import { allOf, type Cleaning, holdingOnly, INERT, PERHAPS_CLEAN, RAW, specialWhere, without } from "./characters";
import { isOneClass, patternIn, soughtBy } from "./patterns";

export interface Transform {
  readonly clean: (before: Cleaning) => Cleaning;
  /** A secret could still be read from the result. */
  readonly keepsSecret: boolean;
  /** The result has the same members and items as what went in. */
  readonly keepsShape?: boolean;
}

const KEEPS: Transform = { clean: (before) => before, keepsSecret: true };
const KEEPS_SHAPE: Transform = { ...KEEPS, keepsShape: true };
const CUTS: Transform = { ...KEEPS, keepsSecret: false };
const COUNTS: Transform = { clean: () => INERT, keepsSecret: false };
export const NOT_WORKED_OUT: Transform = { clean: () => PERHAPS_CLEAN, keepsSecret: false };

const encoding = (allowed: string): Transform => ({ clean: () => holdingOnly(allowed), keepsSecret: true });
const treating = (treated: string, rest = KEEPS): Transform => ({
  ...rest,
  clean: (before) => ({ absent: "", treated: allOf([before, { absent: "", treated }]).treated }),
});

const METHODS: readonly (readonly [RegExp, Transform])[] = [
  [/^(?:filter|flat|sort|toSorted|reverse|toReversed|values)$/, KEEPS_SHAPE],
  [/^(?:trim\w*|to(?:Locale)?(?:Lower|Upper)Case|toString|toJSON|valueOf|join|concat|padStart|padEnd)$/, KEEPS],
  [/^(?:slice|substring|substr|at|charAt|pop|shift|find|repeat)$/, CUTS],
  [/^(?:includes|has|test|startsWith|endsWith|some|every|search|(?:last)?[iI]ndexOf|findIndex|localeCompare)$/, COUNTS],
  [
    /^(?:toFixed|toPrecision|charCodeAt|toISOString|get(?:UTC)?(?:Time|FullYear|Month|Date|Day|Hours|Minutes))$/,
    COUNTS,
  ],
];

/** How a POSIX shell is given a quote inside quotes. */
const QUOTED_QUOTES = ["'\\''", `'"'"'`];

export function transformOfMethod(name: string, [first, second]: readonly Value[]): Transform {
  const text = stringOf(first) ?? "";
  if (/^(?:toString|digest)$/.test(name) && /^(?:hex|base64)/.test(text))
    return { ...encoding(text === "hex" ? "" : "/-"), keepsSecret: name === "toString" };
  if (name === "replace" || name === "replaceAll") return replacing(first, second, name === "replaceAll");
  if (name === "split") return treating(sought(first) ?? "", CUTS);
  return METHODS.find(([names]) => names.test(name))?.[1] ?? NOT_WORKED_OUT;
}

function sought(needle: Value | undefined): string | undefined {
  const pattern = patternIn(needle);
  const text = stringOf(needle);
  return pattern ? soughtBy(pattern) : text === undefined ? undefined : specialWhere((each) => text.includes(each));
}

function replacing(needle: Value | undefined, replacement: Value | undefined, isAll: boolean): Transform {
  const [characters, pattern, text] = [sought(needle), patternIn(needle), stringOf(replacement)];
  if (characters === undefined) return NOT_WORKED_OUT;
  const isEverywhere = isAll || pattern?.flags.includes("g") === true;
  const leavesNone = isEverywhere && (pattern ? isOneClass(pattern) : stringOf(needle)?.length === 1);
  // A run of leading `../` is mostly taken off a path that was normalised.
  const treated = isEverywhere || pattern?.source.includes("\\.\\.") ? characters : "";
  return {
    keepsSecret: false,
    clean(before) {
      const { absent } = allOf([before, { absent: leavesNone ? characters : "", treated: "" }]);
      const isEscape = characters === "'" && QUOTED_QUOTES.includes(text ?? "");
      const kept = text === undefined || text.includes("$") ? "" : without(absent, isEscape ? '\\"' : text);
      return { absent: kept, treated: allOf([before, { absent: "", treated }]).treated };
    },
  };
}

/** By the package and the path of the function. */
const FUNCTIONS: readonly (readonly [RegExp, Transform])[] = [
  [/^\.(?:Number|BigInt|Date|parseInt|parseFloat|(?:Math|Date|Number)\.\w+)$|\.randomUUID$|^uuid\.v\d$/, COUNTS],
  [/^\.encodeURIComponent$|^querystring\.escape$/, encoding("'().-")],
  [/^\.URLSearchParams$|^(?:querystring|qs)\.stringify$/, encoding("&.-")],
  [/^\.btoa$/, encoding("/")],
  [/^\.JSON\.stringify$/, treating('"\\\n')],
  [/^\.(?:JSON\.parse|decodeURI\w*|atob)$/, { clean: () => RAW, keepsSecret: true }],
  [/^\.(?:Buffer\.from|URL|Headers|encodeURI)$|^util\.(?:format|inspect)$/, treating("")],
  [
    /^path(?:\.posix|\.win32)?\.(?:basename|extname)$/,
    { ...CUTS, clean: (before) => allOf([before, { absent: "/", treated: "/" }]) },
  ],
  [
    /^(?:path(?:\.posix|\.win32)?\.(?:dirname|relative)|fs(?:\.promises)?\.realpath\w*|url\.fileURLToPath)$/,
    treating("", CUTS),
  ],
  [/^\.structuredClone$/, KEEPS_SHAPE],
  [/^@runravel\/ravel\.(?:json|text)$/, KEEPS],
];

/** A driver or a library puts these quotes around a value, and escapes what would end them. */
const QUOTING: readonly (readonly [RegExp, quote: string])[] = [
  [/^(?:pg|mysql2?|mariadb|sqlstring|sequelize)\b.*\.escape(?:Literal)?$|^pg-format\.literal$/, "'"],
  [/^(?:pg|mysql2?|mariadb|sqlstring)\b.*\.escapeId(?:entifier)?$|^pg-format\.ident$/, '"'],
  [/^(?:shell-quote|zx|shlex)\.quote$|^shell-escape$/, "'"],
];

/** Undefined for a function that does not quote. */
export function quoteAddedBy({ module, path }: External): string | undefined {
  return QUOTING.find(([names]) => names.test(module + path))?.[1];
}

/** Undefined for a function that is not listed. */
export function transformOfFunction(callee: External, args: readonly Value[]): Transform | undefined {
  const { module, path } = callee;
  if (quoteAddedBy(callee)) return { clean: () => ({ ...PERHAPS_CLEAN, absent: "'\"\\" }), keepsSecret: true };
  const name = (module === GLOBAL ? "" : module) + path;
  // A replacer is mostly there to hide something.
  if (name === ".JSON.stringify" && args[1] && args[1].kind !== "primitive") return NOT_WORKED_OUT;
  return FUNCTIONS.find(([names]) => names.test(name))?.[1];
}
