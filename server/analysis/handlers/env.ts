import * as ts from "typescript";
import { uniqueBy } from "../../base/collections";
import { locationKey } from "../../base/location";
import { getOrAdd } from "../../base/memo";
import type { EnvRead, HandlerFacts } from "../../readers/facts/code";
import type { Machine } from "../evaluator/machine";
import {
  type External,
  GLOBAL,
  HOLE,
  native,
  optionsOf,
  type Property,
  UNKNOWN,
  type Value,
} from "../evaluator/values";
import { locate } from "../locate";
import { branchesOf, guardFails, isEntryValue, isOnlyStored, isSecondChoice, type KeyState } from "./env-checks";
import { inputsOf, partsOf } from "./parts";

type KeyCondition = readonly [key: string, state: KeyState];

/** Stands in for `ctx.env` and `process.env`, and notes which keys a handler reads and whether it can do without them. */
export class EnvTracker {
  private readonly reads = new Map<Value, Omit<EnvRead, "neededWhen"> & { guards: KeyCondition[]; isCopy: boolean }>();
  private readonly optional = new Set<string>();
  private readonly required = new Set<string>();
  /** The code that a check of some key may skip. */
  private readonly branches = new Map<ts.Node, Map<string, KeyState>>();
  /** For each key, the distinct sets of guards behind which it is used. */
  private readonly uses = new Map<string, Map<string, KeyCondition[]>>();
  private mayReadAnyEnv = false;

  constructor(private readonly machine: Machine) {}

  contextProperty(): Property {
    const env = this.variables("ctx");
    const getter = native((_, site) => {
      const { parent } = site;
      this.mayReadAnyEnv ||= !ts.isPropertyAccessExpression(parent) && !ts.isElementAccessExpression(parent);
      return env;
    });
    return { value: getter, isGetter: true };
  }

  processMember({ module, path }: External, key: string): Value | undefined {
    const isProcess = module === GLOBAL ? path === ".process" : module === "process" && path === "";
    return isProcess && key === "env" ? this.variables("process") : undefined;
  }

  /** A variable that was read while the plugin loaded counts where a handler uses it. */
  keptVariable({ module, path }: External, site: ts.Node): Value | undefined {
    const key = /^(?:globalThis\.)?process\.env\.(\w+)$/.exec(module + path)?.[1];
    return key === undefined ? undefined : this.read(key, "process", site);
  }

  /** `JSON.parse` throws on a key that is not set, and a `catch` then supplies the fallback. */
  calledExternal({ path }: External, args: readonly Value[], site: ts.Node): void {
    const [text = UNKNOWN] = args;
    if (path === ".JSON.parse" && ts.findAncestor(site, ts.isTryStatement)?.catchClause) this.tested(text, site);
    this.handedOn(args, site);
  }

  mentioned(value: Value, site: ts.Node): void {
    if (this.reads.size > 0 && !isOnlyStored(site)) this.use(optionsOf(value), site);
  }

  /** The values leave the code that is followed. */
  handedOn(values: readonly Value[], site: ts.Node): void {
    if (this.reads.size > 0) this.use(partsOf(values), site);
  }

  tested(value: Value, site: ts.Node): void {
    if (this.reads.size === 0) return;
    for (const input of inputsOf(value)) {
      const read = this.reads.get(input);
      if (!read) continue;
      if (guardFails(site)) this.required.add(read.key);
      else {
        this.optional.add(read.key);
        // A check of what a package made of the value, such as a response, says nothing about the key.
        for (const [code, state] of optionsOf(value).includes(input) ? branchesOf(site) : [])
          getOrAdd(this.branches, code, () => new Map<string, KeyState>()).set(read.key, state);
      }
    }
  }

  facts(): Pick<HandlerFacts, "envReads" | "mayReadAnyEnv"> {
    // Code that copies a list of keys has not read those that it never uses.
    const counted = [...this.reads.values()].filter(
      ({ key, isCopy }) => !isCopy || this.uses.has(key) || this.optional.has(key) || this.required.has(key),
    );
    const reads = uniqueBy(counted, ({ key, at }) => `${key} ${locationKey(at)}`);
    return {
      envReads: reads.map(({ key, source, at }) => ({ key, source, at, neededWhen: this.needsOf(key) })),
      mayReadAnyEnv: this.mayReadAnyEnv,
    };
  }

  private variables(source: EnvRead["source"]): Value {
    const onMissing = (key: string | undefined, site: ts.Node): Value => {
      this.mayReadAnyEnv ||= key === undefined && source === "ctx";
      return key === undefined ? UNKNOWN : this.read(key, source, site);
    };
    return this.machine.object({}, { isOpen: true, onMissing, origin: { kind: "variables" } });
  }

  private read(key: string, source: EnvRead["source"], site: ts.Node): Value {
    const value: Value = { kind: "unknown", pattern: HOLE, origin: { kind: "variable", name: key, site } };
    this.reads.set(value, { key, source, at: locate(site), guards: this.guardsAt(site), isCopy: isEntryValue(site) });
    if (isSecondChoice(site)) this.optional.add(key);
    return value;
  }

  private use(values: Iterable<Value>, site: ts.Node): void {
    for (const value of values) {
      const read = this.reads.get(value);
      if (!read) continue;
      const guards = [...read.guards, ...this.guardsAt(site)];
      getOrAdd(this.uses, read.key, () => new Map<string, KeyCondition[]>()).set(JSON.stringify(guards), guards);
    }
  }

  /** The checks of keys that this place, or a call on the way to it, lies behind. */
  private guardsAt(site: ts.Node): KeyCondition[] {
    const guards: KeyCondition[] = [];
    const collect = (node: ts.Node): boolean => {
      guards.push(...(this.branches.get(node) ?? []));
      return false;
    };
    ts.findAncestor(site, collect);
    for (let frame = this.machine.frame; frame; frame = frame.caller) ts.findAncestor(frame.site, collect);
    return guards;
  }

  private needsOf(key: string): EnvRead["neededWhen"] {
    if (this.optional.has(key) && !this.required.has(key)) return [];
    return [...(this.uses.get(key)?.values() ?? [])]
      .filter((guards) => guards.every(([, state]) => state !== "other"))
      .map((guards) => guards.map(([other, state]) => ({ key: other, isSet: state === "set" })));
  }
}
