/** The few globals and package exports whose results the evaluator computes. All others stay `External`. */
import type * as ts from "typescript";
import { RAVEL_PACKAGE } from "../../platform/ravel";
import { concatArrays, mapItems } from "./arrays";
import { callUnseen } from "./callbacks";
import { callValue } from "./calls";
import { collection } from "./collections";
import type { Machine } from "./machine";
import { copyProperties, entriesOf, getMember, itemsOf, setMember } from "./members";
import { concatenate } from "./strings";
import {
  type External,
  GLOBAL,
  HOLE,
  isKnown,
  join,
  keyOf,
  native,
  NEVER,
  primitive,
  truthOf,
  UNDEFINED,
  UNKNOWN,
  unknownFrom,
  type Value,
} from "./values";

type Implementation = (machine: Machine, args: readonly Value[], site: ts.Node) => Value;

/** How the path of a folder from `mkdtemp` starts, as a pattern. */
export const SCRATCH_FOLDER = `${HOLE}scratch${HOLE}`;
/** The same for the system's folder of temporary files. */
export const TEMPORARY_FOLDER = `${HOLE}tmp${HOLE}`;

export function implementationOf(callee: External): Implementation | undefined {
  return IMPLEMENTATIONS.get(qualifiedName(callee));
}

/** Globals and modules that only compute: they touch nothing outside the process and change no argument. */
export function isInert({ module, path }: External): boolean {
  if (module !== GLOBAL) return INERT_MODULES.has(module);
  const [name = ""] = /\w+/.exec(path) ?? [];
  return INERT_GLOBALS.has(name);
}

/** Calls whose result is their arguments in another form. */
export function reshapesData(callee: External): boolean {
  return RESHAPING.test(qualifiedName(callee));
}

/** Such as `Object.keys` or `path.join`. */
function qualifiedName({ module, path }: External): string {
  return module === GLOBAL ? path.slice(1) : module + path;
}

const RESHAPING =
  /^(?:structuredClone|deepmerge|defu(?:\.defu)?|(?:lodash(?:-es)?|es-toolkit)\.(?:merge|defaults|clone|pick|omit|get|assign)\w*)$/;

const INERT_MODULES = new Set([
  ...["zod", "path", "url", "crypto", "util", "os", "assert", "buffer", "querystring", "timers", "perf_hooks"],
  ...["events", "zlib", "stream", "readline", "process", "module"],
]);

const INERT_GLOBALS = new Set([
  ...["Object", "Array", "String", "Number", "Boolean", "BigInt", "Symbol", "Math", "JSON", "Date", "RegExp", "Intl"],
  ...["Error", "TypeError", "RangeError", "Promise", "WeakMap", "WeakSet", "URL", "URLSearchParams", "Headers"],
  ...["Request", "Response", "FormData", "Blob", "Buffer", "Uint8Array", "TextEncoder", "TextDecoder", "console"],
  ...["AbortController", "AbortSignal", "crypto", "performance", "process", "atob", "btoa", "parseInt", "parseFloat"],
  ...["isNaN", "isFinite", "encodeURIComponent", "decodeURIComponent", "encodeURI", "decodeURI", "queueMicrotask"],
  ...["setTimeout", "clearTimeout", "setInterval", "clearInterval", "setImmediate"],
]);

const identity: Implementation = (_, [value = UNDEFINED]) => value;

function listing(pick: (machine: Machine, pair: [Value, Value]) => Value): Implementation {
  return (machine, [object = UNDEFINED], site) => {
    const { pairs, isExact } = entriesOf(machine, object, site);
    return machine.array(
      pairs.map((pair) => pick(machine, pair)),
      isExact ? undefined : pick(machine, [UNKNOWN, UNKNOWN]),
    );
  };
}

/** For the reflective ways to change an object, which are not followed. */
const changesArguments: Implementation = (machine, args) => {
  for (const arg of args) machine.escape(arg);
  return UNKNOWN;
};

/** A folder that is made while the plugin loads outlasts a call, so it is no scratch space. */
const makeScratchFolder: Implementation = (machine, args, site) => {
  const folder: Value = machine.observer ? { kind: "unknown", pattern: SCRATCH_FOLDER } : UNKNOWN;
  callUnseen(machine, args, site, folder);
  return folder;
};

/** The result is never exact, since the parts are not normalised. */
const joinPaths: Implementation = (_, parts, site) =>
  concatenate(
    parts.flatMap((part) => [part, UNKNOWN]),
    site,
  );

const IMPLEMENTATIONS = new Map<string, Implementation>(
  Object.entries<Implementation>({
    [`${RAVEL_PACKAGE}.definePlugin`]: identity,
    [`${RAVEL_PACKAGE}.withLock`]: (machine, [, work = UNDEFINED], site) => callValue(machine, work, [], site),
    "fs.mkdtemp": makeScratchFolder,
    "fs.mkdtempSync": makeScratchFolder,
    "fs.promises.mkdtemp": makeScratchFolder,
    "os.tmpdir": () => ({ kind: "unknown", pattern: TEMPORARY_FOLDER }),
    "path.join": joinPaths,
    "path.resolve": joinPaths,
    "util.promisify": identity,
    "graphql.print": identity,
    "Object.freeze": identity,
    "Object.seal": identity,
    Promise: (machine, [executor = UNDEFINED], site) => {
      const results: Value[] = [UNKNOWN];
      const resolve = native((values) => {
        results.push(...values.slice(0, 1));
        return UNDEFINED;
      });
      machine.perhaps(() => callValue(machine, executor, [resolve, native(() => UNDEFINED)], site));
      return join(results);
    },
    "Promise.resolve": identity,
    "Promise.all": (machine, [items = UNDEFINED]) => itemsOf(machine, items),
    "Promise.reject": () => NEVER,
    "process.exit": () => NEVER,
    "Object.keys": listing((_, [key]) => key),
    "Object.values": listing((_, [, value]) => value),
    "Object.entries": listing((machine, pair) => machine.array(pair)),
    "Object.fromEntries": (machine, [entries = UNDEFINED], site) => {
      const object = machine.object();
      const add = native(([entry = UNKNOWN]) => {
        const key = getMember(machine, entry, "0", site);
        const keyNode = key.kind === "primitive" ? (key.spelling ?? key.site) : undefined;
        setMember(machine, object, keyOf(key), { value: getMember(machine, entry, "1", site), key: keyNode });
        return UNDEFINED;
      });
      mapItems(machine, itemsOf(machine, entries), add, site);
      return object;
    },
    "Object.assign": (machine, [target = UNDEFINED, ...sources], site) => {
      if (target.kind !== "object") return changesArguments(machine, [target, ...sources], site);
      for (const source of sources) copyProperties(machine, target, source, site);
      return target;
    },
    "Object.defineProperty": changesArguments,
    "Object.defineProperties": changesArguments,
    "Object.setPrototypeOf": changesArguments,
    "Array.prototype.push": changesArguments,
    "Array.of": (machine, args) => machine.array(args),
    "Array.from": (machine, [source = UNDEFINED, mapper], site) => {
      const items = concatArrays(machine, [itemsOf(machine, source)]);
      return mapper ? mapItems(machine, items, mapper, site) : items;
    },
    "Array.isArray": (machine, [value = UNDEFINED], site) => {
      machine.observer?.tested(value, site);
      return isKnown(value) ? primitive(value.kind === "array") : UNKNOWN;
    },
    String: (_, args, site) => concatenate(args.slice(0, 1), site),
    Boolean: (_, [value = UNDEFINED]) =>
      truthOf(value) === undefined ? unknownFrom(value) : primitive(truthOf(value)),
    Map: (machine, [initial = UNDEFINED], site) => collection(machine, "Map", initial, site),
    Set: (machine, [initial = UNDEFINED], site) => collection(machine, "Set", initial, site),
  }),
);
