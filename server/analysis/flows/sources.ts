/** Follows a value's origins back to the parameters and variables that it is made of. */
import type * as ts from "typescript";
import { flatMap, uniqueBy } from "../../base/collections";
import { getOrAdd } from "../../base/memo";
import { isDataMethodName } from "../evaluator/data-methods";
import { possibleItems } from "../evaluator/items";
import { ANY_KEY } from "../evaluator/origins";
import {
  chainOf,
  type External,
  GLOBAL,
  isNumber,
  type ObjectValue,
  type Origin,
  stringOf,
  type Value,
} from "../evaluator/values";
import { classify } from "../packages/classify";
import { allOf, type Cleaning, holdingOnly, INERT, RAW } from "./characters";
import { cleaningBy, fieldsOf, type Keys } from "./schemas";
import { variableIn } from "./texts";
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
const MASK = /\*{3}|•|redacted|hidden|masked/i;
/** The members of a parsed URL that hold no credential, and that the code may well have checked. */
const HOST_PARTS = ["host", "hostname", "origin", "port", "protocol"];
const MOST_STEPS = 5000;
const DEEPEST = 300;
const MOST_KEYS = 8;

/** One for each handler, since it keeps what the handler has added to a URL, a form or a list of headers. */
export class SourceFinder {
  private readonly added = new Map<External, (readonly Value[])[]>();

  /** Notes a call such as `url.searchParams.set(name, value)`. */
  calledExternal(callee: External, args: readonly Value[]): void {
    const holder =
      callee.module === GLOBAL && /\.(?:set|append)$/.test(callee.path) && chainOf(callee).find((link) => link.args);
    if (holder) getOrAdd(this.added, holder, () => []).push(args);
  }

  /** Each as a name and a value. */
  entriesAddedTo(holder: External): readonly (readonly Value[])[] {
    return this.added.get(holder) ?? [];
  }

  of(value: Value, keys: Keys = []): readonly Source[] {
    return new Search(this).of(value, keys);
  }

  /** As the value reads inside a text, where an error is its message. */
  ofText(value: Value): readonly Source[] {
    return new Search(this).ofText(value);
  }
}

class Search {
  private readonly found = new Map<Value, Map<string, readonly Source[]>>();
  private steps = 0;
  private depth = 0;

  constructor(private readonly finder: SourceFinder) {}

  of(value: Value, keys: Keys): readonly Source[] {
    if (value.kind === "primitive")
      return typeof value.value === "string" && keys.length === 0 ? [written(value.value)] : [];
    const known = getOrAdd(this.found, value, () => new Map<string, readonly Source[]>());
    const id = keys.join("\n") + String(keys.length);
    const earlier = known.get(id);
    if (earlier) return earlier;
    if (++this.steps > MOST_STEPS || this.depth > DEEPEST || keys.length > MOST_KEYS) return [UNTRACED];
    // An object may hold itself.
    known.set(id, []);
    this.depth++;
    const sources = uniqueBy(this.ofAny(value, keys), (each) =>
      [each.kind, each.name, each.absent, each.treated, each.isReadable].join("\t"),
    );
    this.depth--;
    known.set(id, sources);
    return sources;
  }

  ofText(value: Value): readonly Source[] {
    const origin = value.kind === "unknown" ? value.origin : undefined;
    const options = value.kind === "union" ? value.options : origin?.kind === "choice" ? origin.options : [value];
    const hasObject = options.some(({ kind }) => kind === "object");
    return hasObject
      ? flatMap(options, (each) => this.of(each, each.kind === "object" ? ["message"] : []))
      : this.of(value, []);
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
        // Code that goes through them mostly picks some.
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
        const isField =
          owner.kind === "unknown" &&
          (owner.origin?.kind === "input" || (owner.origin?.kind === "parsed" && fieldsOf(owner.origin.schema)));
        if (key === "length" && !isField) return sources.map((each) => ({ ...each, ...INERT, isReadable: false }));
        return sources.map((each) => (each.way.length === 0 && site ? through(each, site) : each));
      }
      case "method":
        return this.ofMethod(origin.owner, origin.name, origin.args, keys);
    }
  }

  /** An assignment that may not have run leaves the old value possible, so a cleaning of one option counts for all. */
  private ofChoice(options: readonly Value[], keys: Keys): readonly Source[] {
    const sources = flatMap(options, (option) => this.of(option, keys));
    const hasMask = options.some((option) => MASK.test(stringOf(option) ?? ""));
    return sources.map((source) => {
      const alike = sources.filter(({ kind, name }) => kind === source.kind && name === source.name);
      const { treated } = allOf(alike);
      return { ...source, treated, isReadable: !hasMask && alike.every(({ isReadable }) => isReadable) };
    });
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
    const own = key === undefined ? undefined : object.properties.get(key);
    const properties = key === undefined ? [...object.properties.values()] : own ? [own] : [];
    const listed = properties.flatMap(({ value, site, isGetter }) =>
      isGetter ? UNTRACED : this.of(value, rest).map((each) => (site ? through(each, site) : each)),
    );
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
    return [...transformed(own, transform), ...flatMap(others, (arg) => this.of(arg, []))];
  }

  private ofExternal(value: External, keys: Keys): readonly Source[] {
    const { parent, args } = value;
    const variable = args ? undefined : variableIn(value);
    if (variable !== undefined) return [{ ...UNTRACED, kind: "variable", name: variable, isReadable: true }];
    if (!parent) return isNumber(value) ? [] : [UNTRACED];
    if (!args) {
      const key = value.path.slice(parent.path.length + 1);
      if (key === "length") return transformed(this.of(parent, []), transformOfMethod("indexOf", []));
      return this.of(parent, [/^\w/.test(key) ? key : undefined, ...keys]);
    }
    const all = (values: readonly Value[], inner: Keys = []): readonly Source[] => [
      UNTRACED,
      ...flatMap(values, (each) => this.of(each, inner)),
    ];
    const given = [...args, ...this.finder.entriesAddedTo(value).flat()];
    if (value.module === GLOBAL && /^\.\w*Error$/.test(parent.path)) return all(args.slice(0, 1));
    if (parent.path === ".URL" && HOST_PARTS.includes(keys[0] ?? "")) return transformed(all(args), NOT_WORKED_OUT);
    const transform = transformOfFunction(parent, args);
    if (transform) {
      const sources = transformed(all(given, transform.keepsShape ? keys : []), transform);
      // One field of a secret that holds JSON or a URL is seldom the secret part.
      return keys.length > 0 && !transform.keepsShape && keys[0] !== "href"
        ? sources.map((each) => ({ ...each, isReadable: false }))
        : sources;
    }
    const { names, row } = classify(parent);
    const name = names.at(-1) ?? "";
    // What another system answers is not made of what it was asked.
    if (row ? row.does !== "harmless" : !isDataMethodName(name, false)) return [UNTRACED];
    const owner = parent.parent;
    const isMethod = owner && (chainOf(owner).some((link) => link.args) || variableIn(owner) !== undefined);
    return isMethod ? this.ofMethod(owner, name, args, keys) : transformed(all(args), NOT_WORKED_OUT);
  }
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
