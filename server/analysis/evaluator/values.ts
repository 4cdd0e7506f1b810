import type * as ts from "typescript";
import { isFirst } from "../../base/collections";
import type { Scope } from "./scope";
import { UNKNOWN_PART } from "../requests/routes";

/** What the evaluator knows about an expression. Promises are transparent: a promise stands for its result. */
export type Value = Primitive | Unknown | ObjectValue | ArrayValue | Closure | ClassValue | Native | External | Union;

export type Constant = string | number | boolean | null | undefined;

export interface Primitive {
  readonly kind: "primitive";
  readonly value: Constant;
  /** The literal or key that spells it. */
  readonly spelling?: ts.Node;
  /** The expression that a reader would point to as its source. */
  readonly site?: ts.Node;
  /** An `undefined` that comes from returning nothing, and not from state that may since have changed. */
  readonly isVoid?: boolean;
}

export interface Unknown {
  readonly kind: "unknown";
  /** For a string that is known in part: its text, with `HOLE` for each unknown piece. */
  readonly pattern?: string;
  /** For an input whose schema asks for another type. */
  readonly isNotText?: boolean;
  /** What checks have shown: constants that it is not, and whether it is truthy. */
  readonly excluded?: readonly Constant[];
  readonly truth?: boolean;
  /** The code itself settles it, in a way that is not followed. Unlike an input, it may well never take some value. */
  readonly isLost?: boolean;
  /** It comes from code that was not followed, so it may be a client or a function. Other unknowns are plain data. */
  readonly isUnfollowed?: boolean;
  readonly origin?: Origin;
}

/** Where an unknown value comes from. It changes nothing about how the code is followed. */
export type Origin =
  /** All that the model gives a handler. */
  | { readonly kind: "input" }
  | { readonly kind: "variables" }
  | { readonly kind: "variable"; readonly name: string; readonly site: ts.Node }
  | { readonly kind: "number" }
  | { readonly kind: "text"; readonly pieces: readonly Value[]; readonly site: ts.Node }
  | { readonly kind: "choice"; readonly options: readonly Value[] }
  | { readonly kind: "parsed"; readonly value: Value; readonly schema: Value }
  /** The key is undefined for an item, and where it is not known. */
  | { readonly kind: "member"; readonly owner: Value; readonly key: string | undefined; readonly site?: ts.Node }
  | { readonly kind: "method"; readonly owner: Value; readonly name: string; readonly args: readonly Value[] };

/** Something that code can change. See `Machine.region`. */
export interface Mutable {
  readonly region: number;
  /** One call made it, and later calls were given it in place of their own. No write replaces what it holds. */
  standsForMany?: true;
}

/** What a variable or property holds. A write makes a new cell, and so ends what checks had shown about the old. */
export interface Cell {
  readonly value: Value;
}

/** What the checks that guard the current code have shown. */
export type Narrowings = ReadonlyMap<Cell, Value>;

export interface Property extends Cell {
  readonly key?: ts.Node;
  /** The expression assigned to it. */
  readonly site?: ts.Node;
  readonly isGetter?: boolean;
  /** By code that may not have run. */
  readonly mayBeDeleted?: boolean;
  readonly setter?: Value;
}

export interface ObjectValue extends Mutable {
  readonly kind: "object";
  readonly properties: Map<string, Property>;
  /** It may have properties besides these. */
  isOpen: boolean;
  readonly literal?: ts.Node;
  prototype?: ObjectValue;
  /** For an instance of a class that extends a package's class: the part that the package made. */
  inherited?: External;
  /** Properties of an open object that are known only from being checked. */
  unlisted?: Map<string, Cell>;
  /** Answers a read of a property that is not listed. The key is undefined when it is not known. */
  readonly onMissing?: (key: string | undefined, site: ts.Node) => Value;
  /** Takes each write in place of the object, as a proxy does. With no property, the key is deleted. */
  readonly onWrite?: (key: string | undefined, property: Property | undefined) => void;
  /** It has, or has had, a method that the language calls by itself. */
  hasImplicitCode?: true;
  /** For a proxy, the traps that are not followed where they spring. */
  readonly traps?: readonly Value[];
  /** For the state behind a Map: what its declared type says that it holds. */
  declared?: () => Value | undefined;
  /** For an instance of a class that extends a Map or a Set. */
  base?: ObjectValue;
  /** What was stored under keys that are not known. */
  others?: Value;
  /** Told of each read. The key is undefined when all are read. */
  readonly onRead?: (key: string | undefined) => void;
  /** For what `import * as` gives. */
  readonly modulePath?: string;
  /** For a Map or a Set. */
  readonly contents?: () => ArrayValue;
  /** The mutable state behind a Map or a Set. */
  readonly backing?: ObjectValue;
  /** Where the properties that it does not list come from. */
  origin?: Origin;
}

export interface ArrayValue extends Mutable {
  readonly kind: "array";
  /** Items that are certainly there. */
  items: readonly Value[];
  /** What else may be there, in any number and position. Undefined when `items` is exact. */
  rest: Value | undefined;
  /** Its properties besides the items, once it has any. */
  named?: ObjectValue;
  readonly literal?: ts.Node;
}

export interface Closure {
  readonly kind: "function";
  readonly node: ts.FunctionLikeDeclaration;
  readonly scope: Scope;
  /** Its own properties, such as `prototype`, once it has any. */
  members?: ObjectValue;
}

export interface ClassValue {
  readonly kind: "class";
  readonly node: ts.ClassLikeDeclaration;
  readonly scope: Scope;
  readonly base: Value | undefined;
  readonly statics: ObjectValue;
  readonly prototype: ObjectValue;
}

/** A function that the evaluator implements itself. */
export interface Native {
  readonly kind: "native";
  readonly call: (args: readonly Value[], site: ts.Node) => Value;
  /** For a bound function: the function and what is bound to it. */
  readonly bound?: readonly Value[];
}

/** Something from a package or a global, known only by how it was reached. */
export interface External {
  readonly kind: "external";
  readonly module: string;
  /** `.key` for each member, `()` for each call or `new`, `{}` for a callback's parameter: `.Pool().query`. */
  readonly path: string;
  readonly parent?: External;
  /** The arguments, when the last step is a call. */
  readonly args?: readonly Value[];
  /** When a local class extends a package's: the instance that this is the inherited part of. */
  readonly instance?: ObjectValue;
  /** On the module itself: the rest of its specifier, such as `firestore` in `firebase/firestore`. */
  readonly entry?: string;
  /** On a module of the project that could not be read. */
  readonly obstacle?: ModuleObstacle;
}

export interface ModuleObstacle {
  /** Completes "…, which": "is larger than 2 MiB". */
  readonly cause: string;
  /** A sentence on what would let the module be read. */
  readonly advice: string;
}

/** One of several values. With none, the expression never finishes. */
export interface Union {
  readonly kind: "union";
  readonly options: readonly Value[];
}

export const UNKNOWN: Unknown = { kind: "unknown" };
export const LOST: Unknown = { kind: "unknown", isLost: true };
export const UNFOLLOWED: Unknown = { kind: "unknown", isUnfollowed: true };
export const UNDEFINED: Primitive = { kind: "primitive", value: undefined };
export const VOID: Primitive = { kind: "primitive", value: undefined, isVoid: true };
export const NEVER: Union = { kind: "union", options: [] };
export const HOLE = UNKNOWN_PART;
export const GLOBAL = "globalThis";
/** Starts the key that stands for a symbol of the language's own. */
export const SYMBOL = "\0symbol";

/** A length or an index. */
export const SOME_COUNT: Unknown = { kind: "unknown", origin: { kind: "number" } };
export const SOME_NUMBER: External = { kind: "external", module: GLOBAL, path: ".Number()" };

const FEW_OPTIONS = 6;
const MOST_OPTIONS = 32;
/** A table of tools is joined all at once, and stays whole. What only piles up is cut short sooner. */
const MOST_STRUCTURES = { inTable: 1000, piledUp: 200 };

export function primitive(value: Constant, site?: ts.Node, spelling?: ts.Node): Primitive {
  return { kind: "primitive", value, site, spelling };
}

/** An unknown value, after a check has shown more about it. It loses `isNotText`, since the check may be of its type. */
export function checked(value: Unknown, { excluded = value.excluded, truth = value.truth }: Partial<Unknown>): Unknown {
  return {
    kind: "unknown",
    pattern: value.pattern,
    excluded,
    truth,
    isLost: value.isLost,
    isUnfollowed: value.isUnfollowed,
    origin: value.origin,
  };
}

export function native(call: Native["call"]): Native {
  return { kind: "native", call };
}

export function external(module: string): External {
  return { kind: "external", module, path: "" };
}

/** One name serves every way to import a package: `node:fs/promises` is `fs`, and `zod/v4` is `zod`. */
export function importedPackage(specifier: string): External {
  const parts = specifier.replace(/^node:/, "").split("/");
  const length = specifier.startsWith("@") ? 2 : 1;
  return { ...external(parts.slice(0, length).join("/")), entry: parts.slice(length).join("/") };
}

/** Stands for a module of the project that could not be read, so that each call into it can say why. */
export function unreadModule(specifier: string, obstacle: ModuleObstacle): External {
  return { ...external(specifier), obstacle };
}

export function step(parent: External, suffix: string, args?: readonly Value[]): External {
  return { kind: "external", module: parent.module, path: parent.path + suffix, parent, args };
}

/** The value and each that led to it, back to the module. */
export function chainOf(value: External | undefined): External[] {
  const chain: External[] = [];
  for (let link = value; link; link = link.parent) chain.push(link);
  return chain;
}

export function optionsOf(value: Value): readonly Value[] {
  return value.kind === "union" ? value.options : [value];
}

export function join(values: readonly Value[]): Value {
  const only = values.length === 1 ? values[0] : undefined;
  if (only && only.kind !== "union") return only;
  const options: Value[] = [];
  const overflow: Value[] = [];
  let [longest, total] = [values.length, 0];
  for (const value of values) {
    const count = value.kind === "union" ? value.options.length : 1;
    longest = Math.max(longest, count);
    total += count;
  }
  if (total > 2 * MOST_OPTIONS) optionsJoined += total >> 2;
  const seen = longest > MOST_OPTIONS ? new Set<Value>() : undefined;
  const mostStructures =
    longest > MOST_STRUCTURES.piledUp && isTable(values) ? MOST_STRUCTURES.inTable : MOST_STRUCTURES.piledUp;
  for (const value of values) {
    for (const option of optionsOf(value)) {
      if (seen && isStructure(option)) {
        if (isFirst(seen, option)) (options.length < mostStructures ? options : overflow).push(option);
        continue;
      }
      if (options.some((other) => isSame(other, option))) continue;
      if (option.kind === "unknown" && mergeOrigins(options, option)) continue;
      // Each optional step of a query builder doubles the options, so past a few the longer chain stands for its start.
      const isCrowded = options.length >= FEW_OPTIONS && option.kind === "external";
      const start = isCrowded ? options.findIndex((other) => isStartOf(other, option)) : -1;
      if (start >= 0) options[start] = option;
      else if (options.length < (isStructure(option) ? mostStructures : MOST_OPTIONS)) options.push(option);
      else overflow.push(option);
    }
  }
  if (overflow.length > 0) {
    const others = oneOf(overflow.some(mayHoldCode) ? UNFOLLOWED : UNKNOWN, overflow);
    if (!mergeOrigins(options, others)) options.push(others);
  }
  return options.length > 1 ? { kind: "union", options } : (options[0] ?? NEVER);
}

function isTable(values: readonly Value[]): boolean {
  const isLong = (some: readonly Value[]): boolean => some.filter(isStructure).length > MOST_STRUCTURES.piledUp;
  return isLong(values) || values.some((value) => isLong(optionsOf(value)));
}

/** Unknown values that differ only in where they come from make one option. Tells whether there was such a one. */
function mergeOrigins(options: Value[], added: Unknown): boolean {
  if (added.pattern !== undefined) return false;
  const index = options.findIndex((other) => other.kind === "unknown" && differOnlyInOrigin(other, added));
  const other = options[index];
  if (other) options[index] = oneOf(added, [...new Set([...choicesOf(other), ...choicesOf(added)])]);
  return other !== undefined;
}

function differOnlyInOrigin(a: Unknown, b: Unknown): boolean {
  let key: keyof Unknown;
  for (key in a) if (key !== "origin" && a[key] !== b[key]) return false;
  for (key in b) if (key !== "origin" && a[key] !== b[key]) return false;
  return true;
}

function choicesOf(value: Value): readonly Value[] {
  const origin = value.kind === "unknown" ? value.origin : undefined;
  return origin?.kind === "choice" && origin.options.length < MOST_OPTIONS ? origin.options : [value];
}

/** The unknown value, as standing for one of these. */
export function oneOf(value: Unknown, options: readonly Value[]): Unknown {
  return { ...value, origin: { kind: "choice", options } };
}

function isStartOf(start: Value, chain: Value): boolean {
  if (start.kind !== "external" || !start.args || chain.kind !== "external" || !chain.args) return false;
  for (let link = chain.parent; link; link = link.parent) if (link === start) return true;
  return false;
}

/** An object or a list that the code wrote out. What it holds belongs together, as a tool's name and handler do. */
export function isStructure(value: Value): boolean {
  return value.kind === "array" || (value.kind === "object" && value.literal !== undefined);
}

export function mayHoldCode(value: Value): boolean {
  if (value.kind === "unknown") return value.isUnfollowed === true;
  if (value.kind !== "object") return value.kind !== "primitive" && value.kind !== "array";
  for (const cell of value.properties.values()) if (isCallable(cell.value)) return true;
  return value.prototype !== undefined;
}

export function isSame(a: Value, b: Value): boolean {
  if (a.kind === "external" && b.kind === "external" && !a.args && !b.args)
    return a.module === b.module && a.path === b.path && a.parent === b.parent;
  if (a.kind === "external" && b.kind === "external" && a.path === b.path && isNumber(a)) return true;
  return a === b || (a.kind === "primitive" && b.kind === "primitive" && a.value === b.value && a.isVoid === b.isVoid);
}

/** Whether the value is something in particular, as opposed to unknown, foreign or one of several. */
export function isKnown(value: Value): boolean {
  return value.kind !== "unknown" && value.kind !== "external" && value.kind !== "union";
}

export function isLost(value: Value): boolean {
  return value.kind === "union" ? value.options.some(isLost) : value.kind === "unknown" && value.isLost === true;
}

/** The result of an operation that is not followed, given its operands. */
export function unknownFrom(...operands: readonly Value[]): Unknown {
  return operands.some(isLost) ? LOST : operands.some(isUnfollowed) ? UNFOLLOWED : UNKNOWN;
}

export function isUnfollowed(value: Value): boolean {
  return value.kind === "union" ? value.options.some(isUnfollowed) : value.kind === "unknown" && !!value.isUnfollowed;
}

/** Data that the code wrote out, at least in part, and that so did not come whole from outside. */
export function isWrittenOut(value: Value): boolean {
  if (value.kind === "unknown") return isLost(value) || /[^\0]/.test(value.pattern ?? "");
  return value.kind === "object" ? !value.isOpen : value.kind === "primitive";
}

export function isCallable(value: Value): value is Closure | Native | ClassValue {
  return value.kind === "function" || value.kind === "native" || value.kind === "class";
}

/** Whether the value is plain data, and the class one of the language's own that such data is no instance of. */
export function isTooPlainFor(value: Value, type: Value): boolean {
  const isPlain =
    value.kind === "object"
      ? value.literal && !value.prototype && !value.inherited
      : value.kind === "array" || value.kind === "primitive";
  return (
    !!isPlain &&
    type.kind === "external" &&
    type.module === GLOBAL &&
    /^\.(?:\w*Error|Date|Map|Set|RegExp|URL|Headers)$/.test(type.path)
  );
}

/** What `typeof` gives for a value that is known. */
export function typeName(value: Value): string {
  return value.kind === "primitive" ? typeof value.value : isCallable(value) ? "function" : "object";
}

export function isNullish(value: Value): boolean {
  return value.kind === "primitive" && (value.value === undefined || value.value === null);
}

export function isNumber(value: Value): boolean {
  if (value.kind === "union") return value.options.length > 0 && value.options.every(isNumber);
  if (value.kind === "primitive") return typeof value.value === "number";
  if (value.kind === "unknown") return value.origin?.kind === "number";
  return value.kind === "external" && /^\.(?:Date\.now|Number|parseInt|parseFloat|Math\.\w+)\(\)$/.test(value.path);
}

/** A URL, a form or a list of headers, which code changes by calling its methods. */
export function takesAdditions(value: Value): boolean {
  return (
    value.kind === "external" &&
    value.module === GLOBAL &&
    /^\.(?:URL|URLSearchParams|Headers|FormData)\(\)$/.test(value.path)
  );
}

/** A name that code keeps on the global object, as in `globalThis.db ??= connect()`. */
export function isOwnGlobal(value: Value): boolean {
  return (
    value.kind === "external" &&
    value.module === GLOBAL &&
    /^\.[\w$]+$/.test(value.path) &&
    !(value.path.slice(1) in globalThis)
  );
}

export function isUndefined(value: Value): boolean {
  return value.kind === "primitive" && value.value === undefined;
}

/** Undefined when it may be either. */
export function truthOf(value: Value): boolean | undefined {
  if (value.kind === "primitive") return Boolean(value.value);
  if (value.kind === "unknown") return value.truth;
  if (value.kind !== "union") return isKnown(value) ? true : undefined;
  const truths = value.options.map(truthOf);
  return truths.every((truth) => truth === truths[0]) ? truths[0] : undefined;
}

export function stringOf(value: Value | undefined): string | undefined {
  return value?.kind === "primitive" && typeof value.value === "string" ? value.value : undefined;
}

/** The value as a property key. */
export function keyOf(value: Value): string | undefined {
  if (value.kind !== "external") return value.kind === "primitive" ? String(value.value) : undefined;
  const isRegistered = value.path === ".Symbol.for()" && stringOf(value.args?.[0])?.startsWith("nodejs.");
  return isRegistered || /^\.Symbol\.\w+$|\.inspect\.custom$/.test(value.path) ? SYMBOL + value.path : undefined;
}

/** The value as it would read inside a string, with holes for what is not known. */
export function patternOf(value: Value): string {
  if (value.kind === "primitive") return String(value.value);
  return value.kind === "unknown" ? (value.pattern ?? HOLE) : HOLE;
}

let optionsJoined = 0;

/** The options of long unions that were joined since this was last asked. Four count as a step, so that steps bound the time. */
export function takeJoinedOptions(): number {
  const count = optionsJoined;
  optionsJoined = 0;
  return count;
}
