/** What a package's object keeps of the things that it was given, and so may use at a later call. */
import type * as ts from "typescript";
import { flatMap, isFirst } from "../../base/collections";
import { getOrAdd } from "../../base/memo";
import { servesRequests } from "../../platform/mcp/frameworks";
import { isLocalFunction } from "../evaluator/callbacks";
import { possibleItems } from "../evaluator/items";
import type { Machine } from "../evaluator/machine";
import { later } from "../evaluator/reruns";
import { chainOf, type External, external, GLOBAL, optionsOf, step, UNKNOWN, type Value } from "../evaluator/values";
import { classify } from "./classify";
import type { Behaviour } from "./package-file";

/** What was given or opened before the handler ran. */
interface Kept {
  /** The calls that opened a file or started a process. To use their result is as good as making them. */
  readonly openings: Set<External>;
  /** Interceptors, listeners and the like, by their code. */
  readonly hooks: Map<object, Value>;
}

const OPENING: readonly (Behaviour | undefined)[] = ["writes-file", "opens-file", "subprocess"];
const ADDS_HOOK = /^(?:use|on|once|pipe|register|add\w*(?:Listener|Hook|Interceptor|Handler|Middleware))$/;

const HOLDS_HOOK = /\.on[a-z]+$|\.(?:defaults|hooks|options)\./;

/** By a client, or by the name of a module. */
const keptByMachine = new WeakMap<Machine, Map<External | string, Kept>>();

/** The stand-ins for what a hook is given. To send one again is a retry. */
const REQUESTS = new WeakSet<Value>();

export function isRetry([first = UNKNOWN]: readonly Value[]): boolean {
  return REQUESTS.has(first);
}

/** Notes what a call leaves behind that no observer sees. `result` is the call's. */
export function keep(machine: Machine, result: External, functions: readonly Value[]): void {
  const { parent: callee = result, args = [] } = result;
  // A request from outside runs a server's callbacks, and no tool does.
  if (servesRequests(callee)) return;
  const { row, names } = classify(callee);
  const passedOn = keptIn(machine, args);
  const openings = [
    ...(OPENING.includes(row?.does) ? [result] : []),
    ...flatMap(passedOn, (each) => [...each.openings]),
  ];
  const isAdded = ADDS_HOOK.test(names.at(-1) ?? "");
  const isOwn = !isAdded && (row?.does === "keeps-callback" || row?.does === "runs-callback");
  const hooks = [...(isOwn ? [] : functions), ...flatMap(passedOn, (each) => [...each.hooks.values()])];
  const client = chainOf(callee).findLast((link) => link.args);
  const holder = !isAdded ? result : (client ?? (callee.module === GLOBAL ? result : callee.module));
  add(machine, holder, openings, hooks);
}

/** As in `signal.onabort = …`, `client.defaults.transformRequest = […]` or `request.method = …`. */
export function keepAssigned(machine: Machine, member: External, value: Value, site: ts.Node | undefined): void {
  const { parent, path, module } = member;
  const isRequest = parent?.args && parent.parent && classify(parent.parent).row?.does === "http-request";
  if (isRequest && site && path.endsWith(".method"))
    machine.observer?.notFollowed("the method that this request is given", site);
  const holder = chainOf(member).findLast((link) => link.args) ?? module;
  if (holder === GLOBAL || !HOLDS_HOOK.test(path) || servesRequests(member)) return;
  if (machine.observer) return;
  const own = contentsOf([value])
    .map(([, part]) => part)
    .filter(isLocalFunction);
  add(machine, holder, [], [...own, ...flatMap(keptIn(machine, [value]), ({ hooks }) => [...hooks.values()])]);
}

function add(
  machine: Machine,
  holder: External | string,
  openings: readonly External[],
  hooks: readonly Value[],
): void {
  if (openings.length + hooks.length === 0) return;
  const all = getOrAdd(keptByMachine, machine, () => new Map<External | string, Kept>());
  const kept = getOrAdd(all, holder, (): Kept => ({ openings: new Set(), hooks: new Map() }));
  for (const opening of openings) kept.openings.add(opening);
  for (const hook of hooks) kept.hooks.set(hook.kind === "function" ? hook.node : hook, hook);
}

/** A handler calls into a package, on or with objects that were made before it ran. */
export function useKept(machine: Machine, callee: External, args: readonly Value[], site: ts.Node): void {
  for (const { openings, hooks } of keptIn(machine, [callee, ...args])) {
    for (const { parent, args: given = [] } of openings)
      if (parent) machine.observer?.calledExternal(parent, given, site);
    // Once is enough, as it is followed again whenever it could go another way.
    for (const hook of hooks.values()) if (isFirst(machine.handedOver, hook)) runHook(machine, hook, site);
  }
}

function keptIn(machine: Machine, values: readonly Value[]): Kept[] {
  const all = keptByMachine.get(machine);
  if (!all) return [];
  const holders = flatMap(contentsOf(values), ([, value]) => {
    const own = value.kind === "object" ? value.inherited : value;
    return own?.kind === "external" ? [...chainOf(own), own.module] : [];
  });
  return [...new Set(holders)].flatMap((holder) => all.get(holder) ?? []);
}

/** Whether the package runs it at this call is not known, so its effects are no evidence. */
function runHook(machine: Machine, hook: Value, site: ts.Node): void {
  const headers = step(step(external(GLOBAL), ".Headers"), "()", []);
  const request = machine.object({ headers }, { isOpen: true });
  request.properties.set("config", { value: request });
  REQUESTS.add(request);
  const run = (): Value => machine.call(hook, [request, UNKNOWN, UNKNOWN], site, UNKNOWN);
  const result = machine.doubting(() => later(machine, site, "once", run));
  if ([request, ...optionsOf(result)].some((each) => each.kind === "object" && each.properties.has("method")))
    machine.observer?.notFollowed("a hook of this client that changes the request's method", site);
}

const DEEPEST_PART = 4;

/** The values and their parts, each with the key under which it first lies. */
export function contentsOf(values: readonly Value[]): [key: string, value: Value][] {
  const keys = new Map<Value, string>();
  const add = (value: Value, key: string, depth: number): void => {
    if (value.kind === "union") for (const option of value.options) add(option, key, depth);
    if (value.kind === "union" || value.kind === "primitive" || value.kind === "unknown" || keys.has(value)) return;
    keys.set(value, key);
    if (depth === DEEPEST_PART) return;
    if (value.kind === "array") for (const item of possibleItems(value)) add(item, "0", depth + 1);
    else if (value.kind === "object" && value.literal)
      for (const [name, cell] of value.properties) add(cell.value, name, depth + 1);
  };
  for (const value of values) add(value, "", 0);
  return [...keys].map(([value, key]) => [key, value]);
}
