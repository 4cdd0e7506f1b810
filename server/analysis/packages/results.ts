/** What a call into a package gives back, and which of the caller's functions it runs. */
import * as ts from "typescript";
import { flatMap } from "../../base/collections";
import { isLocalFunction, runCallbacks } from "../evaluator/callbacks";
import type { Machine } from "../evaluator/machine";
import { setMember } from "../evaluator/member-writes";
import { findProperty } from "../evaluator/members";
import { patch, patchOf } from "../evaluator/patches";
import { concatenate, interleaved } from "../evaluator/strings";
import {
  chainOf,
  type External,
  isWrittenOut,
  join,
  LOST,
  oneOf,
  optionsOf,
  patternOf,
  primitive,
  step,
  stringOf,
  UNDEFINED,
  UNKNOWN,
  type Value,
} from "../evaluator/values";
import { SCRATCH_FOLDER, TEMPORARY_FOLDER } from "../flows/texts";
import { callsBefore, classify } from "./classify";
import { contentsOf, isRetry, keep, useKept } from "./kept";
import { makesClient } from "./naming/verbs";
import type { PackageRow } from "./package-file";
import { parseWithSchema } from "./zod";

const DEEPEST_OPTION = 3;
/** The names under which wrappers offer the function that they were given. */
const RUNS_WRAPPED = /^(?:handler|execute|invoke|call|run|func|fn|callback|fire)$/;
/** These change their first argument in place. */
const MERGES_INTO = /^(?:lodash\.)?(?:merge|assign|defaults|extend|set|unset|update)/;

export function callPackage(machine: Machine, callee: External, args: readonly Value[], site: ts.Node): Value {
  const { row } = classify(callee);
  const result = step(callee, "()", args);
  const [first = UNDEFINED] = args;
  const isWrapper = callee.args && callee.parent && classify(callee.parent).row?.does === "keeps-callback";
  if (isWrapper) return callAll(machine, keptBy(callee, undefined), args, site) ?? result;
  switch (row?.does) {
    case "builds-schema":
      return result;
    case "returns-argument":
      return first;
    case "returns-text":
      return first.kind === "array" ? concatenate(interleaved(first.items, args.slice(1)), site) : first;
    case "joins-paths":
      // Never exact, since the parts are not normalised.
      return join(
        optionsOf(
          concatenate(
            interleaved(
              args,
              args.slice(1).map(() => primitive("/")),
            ),
            site,
          ),
        ).map((path) => oneOf({ kind: "unknown", pattern: patternOf(path) }, [path])),
      );
    case "names-temporary-folder":
      return { kind: "unknown", pattern: TEMPORARY_FOLDER };
    case "makes-scratch-folder": {
      // A folder that is made while the plugin loads outlasts a call, so it is no scratch space.
      const folder: Value = machine.observer ? { kind: "unknown", pattern: SCRATCH_FOLDER } : UNKNOWN;
      runCallbacks(machine, args, site, folder);
      return folder;
    }
    default:
      if (isRetry(args) && row?.does === "http-request") return result;
      machine.observer?.calledExternal(callee, args, site);
      if (callee.module === "axios" && row?.does.startsWith("http"))
        machine.thrown.push({ value: axiosError(machine, result), node: site });
      if (machine.observer) useKept(machine, callee, args, site);
      else keep(machine, result, [...flatMap(args, optionsOf).filter(isLocalFunction), ...functionsIn(args)]);
      if (!machine.isInHandler && !row?.isPure) for (const arg of args) machine.escape(arg);
      return followCallbacks(machine, result, row, site);
  }
}

/** It holds the settings of the request that failed, headers and all, which show only to code that asks for them. */
function axiosError(machine: Machine, request: External): Value {
  const settings = chainOf(request).flatMap(({ args = [] }) => args.filter(({ kind }) => kind === "object"));
  const [url = UNKNOWN] = request.args ?? [];
  const config = join([...settings, machine.object({ url: url.kind === "object" ? UNKNOWN : url })]);
  return machine.object({ message: UNKNOWN }, { prototype: machine.object({ config }) });
}

/** A wrapper such as a framework's tool has the `name` and `schema` that it was given. */
export function optionOfWrapper({ args, parent, instance }: External, key: string): Value | undefined {
  if (!args || !parent || instance || classify(parent).row?.does !== "keeps-callback") return undefined;
  const option = args.find((arg) => arg.kind === "object")?.properties.get(key)?.value;
  return option && !isLocalFunction(option) ? option : undefined;
}

function followCallbacks(machine: Machine, result: External, row: PackageRow | undefined, site: ts.Node): Value {
  const { args = [], parent: callee = result } = result;
  if (row?.does === "parses-by-schema") return parseWithSchema(machine, result, site);
  if (row?.does === "keeps-callback") return result;
  if (row?.does === "adds-listener" || row?.does === "emits-event") return onEmitter(machine, result, row.does, site);
  if (row?.does === "reshapes-data") return reshaped(machine, result);
  if (row?.does === "runs-wrapped") {
    const kept = callsBefore(callee).map((call) => keptBy(call.result, row.keys));
    const holder = callsBefore(callee).find((call) => call.result.instance)?.result.instance;
    return (
      callAll(machine, kept.find((some) => some.length > 0) ?? [], args, site, holder) ??
      unreadResult(machine, result, site)
    );
  }
  const store = callee.module === "async_hooks" ? storeOf(machine, result) : undefined;
  if (store) return join([result, store]);
  if (row?.does === "harmless" && machine.isInHandler)
    for (const each of flatMap(args, optionsOf).filter(isActingFunction))
      machine.doubting(() => machine.call(each, [UNKNOWN, UNKNOWN], site));
  if (row?.does === "harmless" && callee.path.endsWith("{}"))
    machine.doubting(() => callAll(machine, itemsGivenTo(callee), args, site));
  // An unknown wrapper may pass its arguments on to a function that it was given.
  if (!row) callAll(machine, wrappedBy(callee), args, site);
  if (args.every(({ kind }) => kind === "primitive" || kind === "unknown")) return result;

  const isUtility = row !== undefined && coversWholePackage(row) && !makesClient(classify(callee).names.at(-1) ?? "");
  const passedOn = isUtility ? clientsIn(args) : [];
  const returned = runCallbacks(machine, args, site, join([step(result, "{}"), ...passedOn]));
  if (machine.isInHandler) {
    const inOptions = functionsIn(args);
    const isSure = (each: Value): boolean => row?.does !== "harmless" || isWrittenIn(each, site);
    runCallbacks(machine, inOptions.filter(isSure), site, step(result, "{}"));
    // A constructor keeps its options, as a stream does. Other harmless calls mostly take such an object for data.
    if (ts.isNewExpression(site))
      machine.doubting(() =>
        runCallbacks(
          machine,
          inOptions.filter((each) => !isSure(each)),
          site,
        ),
      );
  }
  if (row?.does === "runs-callback" && returned.length > 0) return join(returned);
  const made = isUtility ? clientsIn(returned) : [];
  return join([result, ...passedOn, ...made, ...(made.length > 0 ? [machine.array([], join(made))] : [])]);
}

/** A function of a package that does something when it is called back, as `fs.unlink` does. */
function isActingFunction(value: Value): boolean {
  if (value.kind !== "external" || value.path === "" || value.path.includes("(")) return false;
  return /^(?:write|destructive|subprocess|(?:writes|removes|copies|moves)-file|makes-folder)$/.test(
    classify(value).row?.does ?? "",
  );
}

/** An AsyncLocalStorage keeps what it is run with, as if that were assigned to it. Only `getStore` gives a value. */
function storeOf(machine: Machine, { parent: callee, args: [given] = [] }: External): Value | undefined {
  if (!callee?.parent) return undefined;
  const slot = step(callee.parent, ".store");
  if (given) patch(machine, slot, { value: given });
  return callee.path.endsWith(".getStore") ? patchOf(machine, slot) : undefined;
}

/** An emitter keeps its listeners by event, as if they were assigned to it. */
function onEmitter(machine: Machine, result: External, does: "adds-listener" | "emits-event", site: ts.Node): Value {
  const [event = UNKNOWN, ...rest] = result.args ?? [];
  const emitter = result.parent?.parent ?? result;
  const slot = (name: string | undefined): External =>
    step(emitter, name === undefined ? ".listeners" : `.listeners.${name}`);
  const listenersIn = (name: string | undefined): Value[] =>
    optionsOf(patchOf(machine, slot(name)) ?? UNDEFINED).filter(isLocalFunction);
  if (does === "emits-event")
    return (
      callAll(machine, [...listenersIn(stringOf(event)), ...listenersIn("?")], rest, site) ??
      unreadResult(machine, result, site)
    );
  for (const name of [stringOf(event) ?? "?", undefined])
    patch(machine, slot(name), { value: join([...listenersIn(name), ...rest]) });
  return emitter;
}

/** With nothing to run, the code behind the wrapper was not seen. */
function unreadResult(machine: Machine, result: External, site: ts.Node): Value {
  machine.observer?.calledUnknown(UNKNOWN, result.args ?? [], site);
  return result;
}

/** The result of a call that only reshapes its arguments, such as a deep merge. */
function reshaped(machine: Machine, result: External): Value {
  const { args = [], parent = result, module } = result;
  const name = classify(parent).names.at(-1) ?? "";
  if (MERGES_INTO.test(name === "default" ? module : name) && !/^(?:ramda|remeda|radash)$/.test(module))
    for (const [, part] of contentsOf(args.slice(0, 1)))
      if (part.kind === "object") setMember(machine, part, undefined, { value: LOST });
  return machine.isInHandler && args.some(isWrittenOut)
    ? join([LOST, ...clientsIn(args)])
    : join([result, ...clientsIn(args)]);
}

function callAll(
  machine: Machine,
  functions: readonly Value[],
  args: readonly Value[],
  site: ts.Node,
  receiver: Value = UNKNOWN,
): Value | undefined {
  const results = functions.map((each) => machine.perhaps(() => machine.call(each, args, site, receiver)));
  return results.length > 0 ? join(results) : undefined;
}

/** The functions that a call was given: as arguments, under these keys of one, or as methods of a subclass. */
function keptBy({ args = [], instance }: External, keys: readonly string[] | undefined): Value[] {
  const given = flatMap(args, optionsOf);
  const holders = [...given, ...(instance ? [instance] : [])].filter((value) => value.kind === "object");
  const underKeys = holders.flatMap((holder) => (keys ?? []).flatMap((key) => findProperty(holder, key)?.value ?? []));
  return [...given, ...underKeys].filter(
    (value) => isLocalFunction(value) || (!keys && value.kind === "external" && !value.args),
  );
}

/** The functions that a package was given inside a list or an object, and so may hand to a callback. */
function itemsGivenTo(callee: External): Value[] {
  const parts = contentsOf(flatMap(chainOf(callee), ({ args = [] }) => args));
  return parts.filter(([key, value]) => key !== "" && isLocalFunction(value)).map(([, value]) => value);
}

/** For `wrap(run)(…)` and `define({ execute }).execute(…)`. */
function wrappedBy(callee: External): Value[] {
  if (callee.args) return keptBy(callee, []);
  const key = /\.(\w+)$/.exec(callee.path)?.[1];
  const direct = callee.parent && !RUNS_WRAPPED.test(key ?? "") ? keptBy(callee.parent, []) : [];
  return callee.parent?.args && key ? keptBy(callee.parent, [key]).filter((each) => !direct.includes(each)) : [];
}

/** The functions among a call's options. */
function functionsIn(values: readonly Value[], depth = DEEPEST_OPTION): Value[] {
  return flatMap(flatMap(values, optionsOf), (value) => {
    if (value.kind === "function") return depth < DEEPEST_OPTION ? [value] : [];
    if (depth === 0) return [];
    if (value.kind === "array") return functionsIn(value.items, depth - 1);
    if (value.kind !== "object" || !value.literal) return [];
    return functionsIn(
      // A client's own `fetch` only carries the requests that are judged where they are made.
      [...value.properties].flatMap(([key, property]) => (key === "fetch" ? [] : property.value)),
      depth - 1,
    );
  });
}

function isWrittenIn(value: Value, site: ts.Node): boolean {
  return value.kind === "function" && ts.findAncestor(value.node, (node) => node === site) !== undefined;
}

/** A harmless function may give back any client that it was given, as `get(clients, name)` does. */
function clientsIn(values: readonly Value[], depth = 2): Value[] {
  return flatMap(flatMap(values, optionsOf), (value) => {
    if (value.kind === "external") {
      const maker = value.args && value.parent && classify(value.parent);
      return maker && makesClient(maker.names.at(-1) ?? "") && !(maker.row && coversWholePackage(maker.row))
        ? [value]
        : [];
    }
    if (value.kind === "object" && value.prototype) return value.inherited ? [] : [value];
    if (depth === 0) return [];
    if (value.kind === "array") return clientsIn(value.items.slice(0, 20), depth - 1);
    return value.kind === "object"
      ? clientsIn(
          [...value.properties.values()].map((cell) => cell.value),
          depth - 1,
        )
      : [];
  });
}

function coversWholePackage({ does, calls }: PackageRow): boolean {
  return does === "harmless" && calls.some((call) => call.endsWith("**"));
}
