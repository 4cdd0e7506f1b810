/** Follows a value's origins back to the parameters and variables that it is made of. */
import type * as ts from "typescript";
import { flatMap, groupBy } from "../../base/collections";
import { getOrAdd } from "../../base/memo";
import { isDataMethodName } from "../evaluator/data-methods";
import { possibleItems } from "../evaluator/items";
import { findProperty } from "../evaluator/members";
import { ANY_KEY } from "../evaluator/origins";
import {
  chainOf,
  type External,
  GLOBAL,
  isNumber,
  type Mutable,
  type ObjectValue,
  type Origin,
  stringOf,
  takesAdditions,
  type Value,
} from "../evaluator/values";
import { classify } from "../packages/classify";
import type { Additions } from "./additions";
import { allOf, anyOf, type Cleaning, holdingOnly, INERT, RAW } from "./characters";
import { cleaningBy, fieldsOf, type Keys } from "./schemas";
import { isEnvironment, variableIn } from "./texts";
import { NOT_WORKED_OUT, type Transform, transformOfFunction, transformOfMethod } from "./transforms";

export interface Source extends Cleaning {
  readonly kind: "parameter" | "variable" | "unknown";
  /** `*` for all of the input, or all variables. */
  readonly name: string;
  /** Where it is read, and each place that it then passes. */
  readonly way: readonly ts.Node[];
  /** It is not masked, cut or hashed. */
  readonly isReadable: boolean;
}

export const EVERYTHING = "*";

const UNTRACED: Source = { kind: "unknown", name: "", way: [], isReadable: false, ...RAW };
const UNDER_WAY: readonly Source[] = [];
const MASK = /\*{3}|•|redacted|hidden|masked/i;
/** The members of a parsed URL that hold no credential, and that the code may well have checked. */
const HOST_PARTS = ["host", "hostname", "origin", "port", "protocol"];
/** For all the searches of one handler. */
const MOST_STEPS = 100_000;
const DEEPEST = 300;
const MOST_CHOICES = 100;
const MOST_KEYS = 8;

type Found = Map<Value, Map<string, readonly Source[]>>;

/** One for each handler. */
export class SourceFinder {
  /** For each call of `toString` on a URL or a form, what that object held at the time. */
  private readonly snapshots = new Map<External, readonly Source[]>();
  /** Cached results that cannot change, because no object or list was involved. */
  private readonly settled: Found = new Map();
  /** Results that involve an object or a list. They are cached until the handler changes one of those. */
  private readonly passing: Found = new Map();
  private readonly passedThrough = new Set<Mutable | Value>();
  /** What `passing` holds cannot serve another search. */
  private isPassingSpent = false;
  /** The parameters that the code has added to, so that their schema no longer tells what they hold. */
  private readonly extended = new Set<string>();
  private passingUses = 0;
  private steps = 0;
  private depth = 0;

  constructor(readonly additions: Additions) {}

  calledExternal(callee: External, args: readonly Value[]): void {
    const holder = this.additions.calledExternal(callee, args);
    if (holder) this.changed(holder);
    if (callee.parent && takesAdditions(callee.parent) && callee.path.endsWith(".toString"))
      this.snapshots.set(callee, this.of(callee.parent));
  }

  calledMethod(owner: Value, name: string): void {
    if (owner.kind !== "unknown" || !/^(?:push|unshift|splice|fill|set)$/.test(name)) return;
    for (const source of this.of(owner)) if (source.kind === "parameter") this.extended.add(source.name);
  }

  changed(target: Mutable | External): void {
    this.isPassingSpent ||= this.passedThrough.has(target);
  }

  /** One for each name, with the least cleaning of all the ways by which it gets into the value. */
  of(value: Value, keys: Keys = []): readonly Source[] {
    if (value.kind === "primitive")
      return typeof value.value === "string" && keys.length === 0 ? [written(value.value)] : [];
    if (this.depth === 0 && this.isPassingSpent) {
      this.passing.clear();
      this.passedThrough.clear();
      this.isPassingSpent = false;
    }
    const id = keys.length === 0 ? "" : keys.join("\n") + String(keys.length);
    const settled = this.settled.get(value)?.get(id);
    if (settled) return settled;
    const usesBefore = this.passingUses;
    const known = this.passing.get(value)?.get(id);
    const isTooFar = ++this.steps > MOST_STEPS || this.depth > DEEPEST || keys.length > MOST_KEYS;
    const mayChange = value.kind === "object" || value.kind === "array" || takesAdditions(value);
    if (mayChange) this.passedThrough.add(value);
    // An answer that was cut short holds only within its own search.
    this.isPassingSpent ||= known === UNDER_WAY || isTooFar;
    if (known || isTooFar || mayChange) this.passingUses++;
    if (known || isTooFar) return known ?? [UNTRACED];

    const keep = (found: Found, sources: readonly Source[]): unknown =>
      getOrAdd(found, value, () => new Map<string, readonly Source[]>()).set(id, sources);
    // An object may hold itself.
    if (mayChange) keep(this.passing, UNDER_WAY);
    this.depth++;
    const sources = oneForEachName(this.ofAny(value, keys));
    this.depth--;
    keep(this.passingUses === usesBefore ? this.settled : this.passing, sources);
    return sources;
  }

  /** As the value reads inside a text, where an error is its message. */
  ofText(value: Value): readonly Source[] {
    const sources = this.ofWhatPrints(value);
    return this.extended.size === 0
      ? sources
      : sources.map((each) => (this.extended.has(each.name) ? { ...each, absent: "" } : each));
  }

  private ofWhatPrints(value: Value): readonly Source[] {
    const options = new Set([value]);
    for (const option of options)
      if (options.size < MOST_CHOICES) for (const inner of choicesIn(option)) options.add(inner);
    const ends = [...options].filter((option) => choicesIn(option).length === 0);
    if (options.size >= MOST_CHOICES || !ends.some(({ kind }) => kind === "object")) return this.of(value);
    return flatMap(ends, (each) => this.of(each, each.kind === "object" ? ["message"] : []));
  }

  private ofAny(value: Value, keys: Keys): readonly Source[] {
    switch (value.kind) {
      case "unknown":
        return value.truth === false ? [] : value.origin ? this.ofOrigin(value.origin, keys) : [UNTRACED];
      case "union":
        return this.ofChoice(value.options, keys);
      case "array":
        return flatMap(possibleItems(value), (item) => this.of(item, keys.slice(1)));
      case "object":
        return this.ofObject(value, keys);
      case "external":
        return this.ofExternal(value, keys);
      default:
        return [UNTRACED];
    }
  }

  private ofOrigin(origin: Origin, keys: Keys): readonly Source[] {
    switch (origin.kind) {
      case "input":
        return [{ ...UNTRACED, kind: "parameter", name: keys[0] ?? EVERYTHING, isReadable: true }];
      case "variables": {
        // Code that loops over the environment usually picks a few variables, so an unknown key is not taken for all of them.
        const name = keys.length === 0 ? EVERYTHING : keys[0];
        return [
          name === undefined || name === ANY_KEY ? UNTRACED : { ...UNTRACED, kind: "variable", name, isReadable: true },
        ];
      }
      case "variable":
        return [
          { ...UNTRACED, kind: "variable", name: origin.name, way: [origin.site], isReadable: keys.length === 0 },
        ];
      case "number":
        return [];
      case "text":
        return flatMap(origin.pieces, (piece) => this.ofText(piece).map((each) => through(each, origin.site)));
      case "choice":
        return this.ofChoice(origin.options, keys);
      case "parsed":
        return this.ofParsed(origin.value, origin.schema, keys);
      case "member": {
        const { owner, key, site } = origin;
        const sources = this.of(owner, [key, ...keys]);
        const from = owner.kind === "unknown" ? owner.origin : undefined;
        const isField = from?.kind === "input" || (from?.kind === "parsed" && fieldsOf(from.schema) !== undefined);
        // Only its schema can tell that a parameter is no object with a field of that name.
        const asLength = (each: Source): Cleaning =>
          each.kind === "parameter" && from?.kind === "member" ? { ...INERT, absent: each.absent } : INERT;
        if (key === "length" && !isField) return unreadable(sources).map((each) => ({ ...each, ...asLength(each) }));
        return sources.map((each) => (each.way.length === 0 && site ? through(each, site) : each));
      }
      case "method":
        return this.ofMethod(origin.owner, origin.name, origin.args, keys);
    }
  }

  /** An assignment that may not have run leaves the old value possible, so a cleaning of one option counts for all. */
  private ofChoice(options: readonly Value[], keys: Keys): readonly Source[] {
    const sources = flatMap(options, (option) => this.of(option, keys));
    if (sources.every(({ kind }) => kind === "unknown")) return sources;
    const hasMask = options.some((option) => MASK.test(stringOf(option) ?? ""));
    return [...groupBy(sources, ({ kind, name }) => kind + name).values()].map((alike) => ({
      ...alike[0],
      absent: anyOf(alike).absent,
      // A length or a test of the value is no cleaning of it.
      treated: allOf([anyOf(alike), ...alike.filter(({ absent }) => absent !== INERT.absent)]).treated,
      isReadable: !hasMask && alike.every(({ isReadable }) => isReadable),
    }));
  }

  private ofParsed(value: Value, schema: Value, keys: Keys): readonly Source[] {
    const fields = keys[0] === undefined ? fieldsOf(schema) : undefined;
    const ways = fields ? [...fields.keys()].map((field) => [field, ...keys.slice(1)]) : [keys];
    return ways.flatMap((way) => {
      const cleaning = cleaningBy(schema, way);
      return this.of(value, way).map((source) => ({ ...source, ...allOf([{ ...source, absent: "" }, cleaning]) }));
    });
  }

  private ofObject(object: ObjectValue, keys: Keys): readonly Source[] {
    const [key, ...rest] = keys;
    const own = key === undefined ? undefined : findProperty(object, key);
    const all = [...object.properties].flatMap(([name, property]) => (name.startsWith("#") ? [] : property));
    const listed = (key === undefined ? all : own ? [own] : []).flatMap(({ value, site, isGetter, mayBeDeleted }) => {
      const sources = isGetter ? [UNTRACED] : this.of(value, rest).map((each) => (site ? through(each, site) : each));
      const mayBeLeftOut = mayBeDeleted === true || (!own && findProperty(object, "toJSON") !== undefined);
      return mayBeLeftOut ? unreadable(sources) : sources;
    });
    if (own) return listed;
    const unlisted = object.origin ? this.ofOrigin(object.origin, keys) : [UNTRACED];
    return [...listed, ...unlisted, ...(object.inherited && key === "message" ? this.of(object.inherited, keys) : [])];
  }

  private ofMethod(owner: Value, name: string, args: readonly Value[], keys: Keys): readonly Source[] {
    const transform = transformOfMethod(name, args);
    const own = this.of(owner, transform.keepsShape ? keys : []);
    const inserted = name.startsWith("replace") ? args.slice(1) : /^(?:concat|join|pad)/.test(name) ? args : [];
    // The transform accounts for a replacement that is written out, and a list of harmless values is harmless.
    const others = inserted.filter((arg) =>
      name.startsWith("replace") ? arg.kind !== "primitive" : stringOf(arg) !== ", ",
    );
    const inSettings = name === "toJSON" ? this.ofFailedRequest(owner) : [];
    return [...transformed([...own, ...inSettings], transform), ...flatMap(others, (arg) => this.of(arg, []))];
  }

  private ofExternal(value: External, keys: Keys): readonly Source[] {
    const { parent, args } = value;
    const variable = args ? undefined : variableIn(value);
    if (variable !== undefined) return [{ ...UNTRACED, kind: "variable", name: variable, isReadable: true }];
    if (isEnvironment(value)) return this.ofOrigin({ kind: "variables" }, keys);
    if (!parent) return isNumber(value) ? [] : [UNTRACED];
    if (!args) {
      const key = value.path.slice(parent.path.length + 1);
      if (key === "length") return transformed(this.of(parent, []), transformOfMethod("indexOf", []));
      return this.of(parent, [/^\w/.test(key) ? key : undefined, ...keys]);
    }
    return this.snapshots.get(parent) ?? this.ofCall(value, parent, args, keys);
  }

  private ofCall(result: External, callee: External, args: readonly Value[], keys: Keys): readonly Source[] {
    const all = (values: readonly Value[], inner: Keys = []): readonly Source[] => [
      UNTRACED,
      ...flatMap(values, (each) => this.of(each, inner)),
    ];
    const [key, ...rest] = keys;
    if (callee.module === GLOBAL && /^\.\w*Error$/.test(callee.path)) return all(args.slice(0, 1));
    if (callee.path === ".URL" && HOST_PARTS.includes(key ?? "")) return transformed(all(args), NOT_WORKED_OUT);
    const transform = transformOfFunction(callee, args);
    if (transform) {
      const given = all([...args, ...this.additions.to(result).flat()], transform.keepsShape ? keys : []);
      const inSettings = callee.path === ".JSON.stringify" ? flatMap(args, (arg) => this.ofFailedRequest(arg)) : [];
      const sources = transformed([...given, ...inSettings], transform);
      // One field of a secret that holds JSON or a URL is seldom the secret part.
      const isPart = keys.length > 0 && !transform.keepsShape && key !== "href";
      return isPart || this.additions.mayHaveLostParts(result) ? unreadable(sources) : sources;
    }
    const { names, row } = classify(callee);
    const name = names.at(-1) ?? "";
    // A response's body does not carry the request's secrets, but the response object keeps a reference to its request.
    if (row?.does.startsWith("http") && (key === "url" || key === "config"))
      return key === "url"
        ? all(args.slice(0, 1))
        : all(
            args.filter(({ kind }) => kind === "object"),
            rest,
          );
    if (row ? row.does !== "harmless" : !isDataMethodName(name, false)) return [UNTRACED];
    const owner = callee.parent;
    const isMethod = owner && (chainOf(owner).some((link) => link.args) || variableIn(owner) !== undefined);
    return isMethod ? this.ofMethod(owner, name, args, keys) : transformed(all(args), NOT_WORKED_OUT);
  }

  /** An HTTP client's error writes its request's settings into its JSON. */
  private ofFailedRequest(caught: Value): readonly Source[] {
    return choicesIn(caught).length > 0 ? this.of(caught, ["config"]).filter(({ kind }) => kind === "variable") : [];
  }
}

function choicesIn(value: Value): readonly Value[] {
  if (value.kind === "union") return value.options;
  return value.kind === "unknown" && value.origin?.kind === "choice" ? value.origin.options : [];
}

function oneForEachName(sources: readonly Source[]): readonly Source[] {
  if (sources.every(({ kind }) => kind === "unknown"))
    return sources.length < 2 ? sources : [{ ...UNTRACED, ...anyOf(sources) }];
  return [...groupBy(sources, ({ kind, name }) => kind + name).values()].map((alike) =>
    alike.reduce((one, other) => {
      const isWorse = other.treated.length < one.treated.length || (other.isReadable && !one.isReadable);
      return { ...(isWorse ? other : one), ...anyOf([one, other]), isReadable: one.isReadable || other.isReadable };
    }),
  );
}

function unreadable(sources: readonly Source[]): Source[] {
  return sources.map((source) => ({ ...source, isReadable: false }));
}

function written(text: string): Source {
  return { ...UNTRACED, ...holdingOnly(text) };
}

function through(source: Source, site: ts.Node): Source {
  return source.kind === "unknown" || source.way.at(-1) === site ? source : { ...source, way: [...source.way, site] };
}

function transformed(sources: readonly Source[], { clean, keepsSecret }: Transform): Source[] {
  return sources.map((source) => ({ ...source, ...clean(source), isReadable: source.isReadable && keepsSecret }));
}
