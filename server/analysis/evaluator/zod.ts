import type * as ts from "typescript";
import type { Machine } from "./machine";
import { type External, isWrittenOut, join, LOST, type ObjectValue, primitive, UNKNOWN, type Value } from "./values";

export interface ZodCall {
  readonly name: string;
  readonly call: External;
}

/** The calls of a chain such as `z.string().optional()`, first to last. */
export function zodCalls(value: Value): ZodCall[] {
  if (value.kind !== "external" || value.module !== "zod" || !value.parent) return [];
  const calls = zodCalls(value.parent);
  const name = value.args && /\.(\w+)$/.exec(value.parent.path)?.[1];
  if (name) calls.push({ name, call: value });
  return calls;
}

/** A schema stays a chain of calls, but what it parses is data. */
export function callZod(machine: Machine, callee: External, result: External, site: ts.Node): Value {
  const [, method] = /\.(parse|safeParse)(?:Async)?$/.exec(callee.path) ?? [];
  if (!method || !callee.parent) return result;
  const [given = UNKNOWN] = result.args ?? [];
  const { observer } = machine;
  if (method === "safeParse") observer?.tested(given, site);
  for (const input of excused(callee.parent, given)) observer?.tested(input, site);
  observer?.calledExternal(callee, [given], site);
  const data = isWrittenOut(given) ? LOST : accepted(machine, callee.parent);
  return method === "parse" ? data : machine.object({ data }, { isOpen: true });
}

/** The input, or the fields of it, that the schema lets be absent. */
function excused(schema: Value, given: Value): Value[] {
  if (schema.kind !== "external") return [];
  if (/\.(?:default|optional|nullish|catch|partial)\(/.test(schema.path)) return [given, ...fieldsOf(given).values()];
  const shape = fieldsOf(zodCalls(schema)[0]?.call.args?.[0]);
  return [...fieldsOf(given)].flatMap(([key, field]) => excused(shape.get(key) ?? UNKNOWN, field));
}

function fieldsOf(object: Value | undefined): Map<string, Value> {
  return new Map(object?.kind === "object" ? [...object.properties].map(([key, { value }]) => [key, value]) : []);
}

/** An object that has passed this shape. Only the fields that have a few possible values, or cannot be text, are listed. */
export function acceptedByShape(machine: Machine, shape: Value): ObjectValue {
  const object = machine.object({}, { isOpen: true });
  for (const [key, field] of shape.kind === "object" ? shape.properties : []) {
    const value = nonText(field.value) ?? choices(field.value);
    if (value !== UNKNOWN) object.properties.set(key, { value });
  }
  return object;
}

/** Methods after which a schema accepts no more than it did, or nothing at all. */
const KEEPS_CHOICES = new Set(["describe", "meta", "default", "optional", "refine", "strict"]);

function accepted(machine: Machine, schema: Value): Value {
  const [first, ...later] = zodCalls(schema);
  const isObject = first?.name === "object" && later.every(({ name }) => name === "strict" || name === "refine");
  return isObject ? acceptedByShape(machine, first.call.args?.[0] ?? UNKNOWN) : choices(schema);
}

/** A schema of one of these types, with nothing after it that would let another type through. */
const NON_TEXT =
  /^(?:\.z)?(?:\.coerce)?\.(?:number|boolean|array|object)\(\)(?:\.(?:describe|int|min|max|positive|nonnegative|nonempty|default|strict)\(\))*$/;

function nonText(schema: Value): Value | undefined {
  const isNotText = schema.kind === "external" && schema.module === "zod" && NON_TEXT.test(schema.path);
  return isNotText ? { kind: "unknown", isNotText } : undefined;
}

function choices(schema: Value): Value {
  if (schema.kind !== "external" || !/\.(?:enum|nativeEnum|literal)\(/.test(schema.path)) return UNKNOWN;
  const [first, ...later] = zodCalls(schema);
  const [given = UNKNOWN] = first?.call.args ?? [];
  const options = listed(given);
  const isExact = options.length > 0 && options.every(({ kind }) => kind === "primitive");
  if (!isExact || !later.every(({ name }) => KEEPS_CHOICES.has(name))) return UNKNOWN;
  return join(later.some(({ name }) => name === "optional") ? [...options, primitive(undefined)] : options);
}

function listed(given: Value): readonly Value[] {
  if (given.kind === "array") return given.rest ? [] : given.items;
  return given.kind === "object" ? [...given.properties.values()].map(({ value }) => value) : [given];
}
