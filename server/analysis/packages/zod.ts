/** A zod schema stays a chain of calls. This reads such a chain, and works out what it accepts. */
import type * as ts from "typescript";
import { isFirst } from "../../base/collections";
import { isLocalFunction } from "../evaluator/callbacks";
import type { Machine } from "../evaluator/machine";
import { memberOf, unlistedMember, withOrigin } from "../evaluator/origins";
import {
  type External,
  external,
  isKnown,
  isUndefined,
  join,
  type ObjectValue,
  optionsOf,
  primitive,
  step,
  UNDEFINED,
  UNKNOWN,
  type Value,
} from "../evaluator/values";
import { modifierOf } from "./zod-modifiers";

export interface ZodCall {
  readonly name: string;
  readonly call: External;
}

const DEEPEST_SCHEMA = 6;

/** These give back the very object that they get. */
const PASSING = ["any", "unknown", "custom", "instanceof"];

/** What a refinement gets for reporting an issue. */
const ZOD_CONTEXT = step(external("zod"), "{}");

/** The calls of a chain such as `z.string().optional()`, first to last. */
export function zodCalls(value: Value): ZodCall[] {
  if (value.kind !== "external" || value.module !== "zod" || !value.parent) return [];
  const calls = zodCalls(value.parent);
  const name = value.args && /\.(\w+)$/.exec(value.parent.path)?.[1];
  if (name) calls.push({ name, call: value });
  return calls;
}

export function isObjectSchema({ name }: ZodCall): boolean {
  return name === "object" || name === "strictObject" || name === "looseObject";
}

/** The raw shape of `z.object(shape)`, also after calls that keep it. */
export function shapeOfSchema(schema: Value): Value | undefined {
  const [first, ...later] = zodCalls(schema);
  const isPlain = first && isObjectSchema(first) && later.every(({ name }) => modifierOf(name).keepsType);
  return isPlain && (later.at(-1) ?? first).call === schema ? first.call.args?.[0] : undefined;
}

/** `result` is a call of `parse` or `safeParse`. */
export function parseWithSchema(machine: Machine, result: External, site: ts.Node): Value {
  const schema = result.parent?.parent ?? UNKNOWN;
  const isSafe = /\.safeParse\w*\(\)$/.test(result.path);
  const [given = UNKNOWN] = result.args ?? [];
  for (const input of [...(isSafe ? [given] : []), ...excused(schema, given)]) machine.observer?.tested(input, site);
  const data = parsed(machine, schema, given, site, DEEPEST_SCHEMA);
  runSchemaCode(machine, schema, site);
  return isSafe ? machine.object({ data, error: step(result, ".error") }, { isOpen: true }) : data;
}

/** Follows each refinement, transform and default anywhere in a schema, since to parse with it may run any of them. */
export function runSchemaCode(machine: Machine, schema: Value, site: ts.Node): void {
  const parts = new Set(machine.isInHandler ? [schema] : []);
  const called = new Set<object>();
  for (const part of parts) {
    const add = (values: readonly Value[]): void => values.forEach((value) => parts.add(value));
    if (part.kind === "union") add(part.options);
    else if (part.kind === "array") add([...part.items, part.rest ?? UNKNOWN]);
    else if (part.kind === "object" && part.literal) add([...part.properties.values()].map(({ value }) => value));
    else if (part.kind === "external" && part.module === "zod") add([part.parent ?? UNKNOWN, ...(part.args ?? [])]);
    else if (isLocalFunction(part) && isFirst(called, part.kind === "function" ? part.node : part))
      add(
        optionsOf(machine.perhaps(() => machine.call(part, [UNKNOWN, ZOD_CONTEXT], site))).filter(
          ({ kind }) => kind === "external",
        ),
      );
  }
}

/** An object that has passed this shape. Only the fields that have a few possible values, or cannot be text, are listed. */
export function acceptedByShape(machine: Machine, shape: Value, given: Value): ObjectValue {
  const object = machine.object({}, { isOpen: true, origin: { kind: "parsed", value: given, schema: shape } });
  for (const [key, field] of shape.kind === "object" ? shape.properties : []) {
    const value = accepted(zodCalls(field.value));
    if (value === UNKNOWN) continue;
    object.properties.set(key, {
      value: value.kind === "unknown" ? { ...value, ...unlistedMember(object, key) } : value,
    });
  }
  return object;
}

function parsed(machine: Machine, schema: Value, given: Value, site: ts.Node, depth: number): Value {
  const calls = zodCalls(schema);
  const [first, ...later] = calls;
  if (!first || depth === 0) return UNKNOWN;
  machine.tick(calls.length);
  const shape = fieldsOfShape(calls);
  const parsedField = (object: Value, key: string, field: Value): Value => {
    const stored =
      object.kind === "object"
        ? (object.properties.get(key)?.value ?? (object.isOpen ? unlistedMember(object, key) : UNDEFINED))
        : memberOf(object, key);
    return parsed(machine, field, stored, site, depth - 1);
  };
  const asParsed = (result: Value, value: Value): Value =>
    result.kind === "unknown" ? withOrigin(result, { kind: "parsed", value, schema }) : result;
  const base = (option: Value): Value => {
    if (isUndefined(option) || (option.kind === "external" && PASSING.includes(first.name))) return option;
    if (!shape)
      return (isKnown(option) && !isCoerced(first)) || (option.kind === "unknown" && option.pattern)
        ? option
        : asParsed(accepted(calls), option);
    const fields = [...shape].map(([key, field]) => [key, parsedField(option, key, field)] as const);
    return machine.object(Object.fromEntries(fields.filter(([, value]) => !isOpaque(value))), {
      isOpen: true,
      origin: { kind: "parsed", value: option, schema },
    });
  };
  const mayBeAbsent = !isKnown(given) && shape && later.some(({ name }) => modifierOf(name).allowsAbsence);
  const start = join([...optionsOf(given).map(base), ...(mayBeAbsent ? [UNKNOWN] : [])]);
  return later.reduce((value, { name, call }) => {
    const [argument = UNKNOWN] = call.args ?? [];
    const computed = isLocalFunction(argument)
      ? machine.perhaps(() => machine.call(argument, [value, step(call, "{}")], site))
      : undefined;
    const { refinement, keepsType, allowsAbsence } = modifierOf(name);
    if (refinement === "default")
      return join(
        optionsOf(value).map((option) =>
          isUndefined(option) ? (computed ?? (shape ? base(argument) : argument)) : option,
        ),
      );
    if (name === "transform") return computed ?? UNKNOWN;
    return keepsType || allowsAbsence || (shape && name === "extend") ? value : asParsed(UNKNOWN, given);
  }, start);
}

/** Whether only its origin is known. Such a field need not be listed, since its object has the same origin. */
function isOpaque(value: Value): boolean {
  return value.kind === "unknown" && Object.keys(value).every((key) => key === "kind" || key === "origin");
}

/** Undefined unless the schema is an object whose fields are all known. */
export function fieldsOfShape([first, ...later]: readonly ZodCall[]): Map<string, Value> | undefined {
  if (!first || !isObjectSchema(first)) return undefined;
  const parts = [first, ...later.filter(({ name }) => name === "extend")];
  return new Map(parts.flatMap(({ call }) => [...fieldsOf(call.args?.[0])]));
}

export function isCoerced({ call }: ZodCall): boolean {
  return call.path.includes(".coerce.");
}

/** The input, or the fields of it, that the schema lets be absent. */
function excused(schema: Value, given: Value): Value[] {
  const calls = zodCalls(schema);
  if (calls.some(({ name }) => modifierOf(name).allowsAbsence || name === "partial"))
    return [given, ...fieldsOf(given).values()];
  const shape = fieldsOfShape(calls);
  return shape ? [...fieldsOf(given)].flatMap(([key, field]) => excused(shape.get(key) ?? UNKNOWN, field)) : [];
}

function fieldsOf(object: Value | undefined): Map<string, Value> {
  return new Map(object?.kind === "object" ? [...object.properties].map(([key, { value }]) => [key, value]) : []);
}

/** What the schema tells of any value that has passed it: one of a few constants, or that it is not text. */
function accepted([first, ...later]: readonly ZodCall[]): Value {
  if (!first) return UNKNOWN;
  const isOptional = later.some(({ name }) => name === "optional");
  if (!later.every(({ name }) => modifierOf(name).keepsType || name === "optional")) return UNKNOWN;
  if (["number", "boolean", "array", "object"].includes(first.name))
    return isOptional ? UNKNOWN : { kind: "unknown", isNotText: true };
  const options = ["enum", "nativeEnum", "literal"].includes(first.name) ? listed(first.call.args?.[0] ?? UNKNOWN) : [];
  const isExact = options.length > 0 && options.every(({ kind }) => kind === "primitive");
  return isExact ? join(isOptional ? [...options, primitive(undefined)] : options) : UNKNOWN;
}

function listed(given: Value): readonly Value[] {
  if (given.kind === "array") return given.rest ? [] : given.items;
  return given.kind === "object" ? [...fieldsOf(given).values()] : [given];
}
