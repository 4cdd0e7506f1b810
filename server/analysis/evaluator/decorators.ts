import * as ts from "typescript";
import type { Scope } from "./scope";
import {
  type ClassValue,
  isCallable,
  join,
  optionsOf,
  primitive,
  step,
  UNFOLLOWED,
  UNKNOWN,
  type Value,
} from "./values";

/** What a method is once its decorators have had it. TypeScript's older kind takes three parameters, the standard two. */
export function decorated(
  member: ts.MethodDeclaration | ts.AccessorDeclaration,
  key: string,
  owner: ClassValue,
): Value {
  const { scope } = owner;
  const method: Value = { kind: "function", node: member, scope };
  return (ts.getDecorators(member) ?? []).reduceRight<Value>(
    (inner, { expression }) => applied(scope.evaluate(expression), inner, key, owner, expression, scope),
    method,
  );
}

/** A package's decorator is taken to keep the class. One of the project's own is followed, and may replace it. */
export function decoratedClass(type: ClassValue): Value {
  const { node, scope } = type;
  const { machine } = scope;
  return (ts.getDecorators(node) ?? []).reduceRight<Value>((inner, { expression }) => {
    const decorator = scope.evaluate(expression);
    if (decorator.kind !== "function") return inner;
    const context = machine.object({ kind: primitive("class") }, { isOpen: true });
    const result = machine.call(decorator, [inner, context], expression);
    return join(optionsOf(result).map((option) => (option.kind === "primitive" ? inner : option)));
  }, type);
}

/** A decorator of the project's own may give a function that makes the field's first value. */
export function decoratedField(member: ts.PropertyDeclaration, initial: Value, holder: Value, scope: Scope): Value {
  const { machine } = scope;
  return (ts.getDecorators(member) ?? []).reduceRight((value, { expression }) => {
    const made = machine.inEarlierCall(() => {
      const decorator = scope.evaluate(expression);
      return decorator.kind === "function" ? machine.call(decorator, [UNKNOWN, UNKNOWN], expression) : UNKNOWN;
    });
    return isCallable(made) ? machine.call(made, [value], expression, holder) : value;
  }, initial);
}

function applied(
  decorator: Value,
  method: Value,
  key: string,
  owner: ClassValue,
  site: ts.Node,
  { machine }: Scope,
): Value {
  // A package's decorator is taken to keep the method, and to add whatever a call into that package does.
  if (decorator.kind === "external") return join([method, step(decorator, "()", [])]);
  if (decorator.kind !== "function") return join([method, UNFOLLOWED]);
  const descriptor = machine.object({ value: method }, { isOpen: true });
  const context = machine.object({ name: primitive(key), kind: primitive("method") }, { isOpen: true });
  const isOlder = decorator.node.parameters.length > 2;
  const result = machine.call(
    decorator,
    isOlder ? [owner.prototype, primitive(key), descriptor] : [method, context],
    site,
  );
  const replacements = optionsOf(result).flatMap((option) =>
    option.kind === "object" ? (option.properties.get("value")?.value ?? []) : isCallable(option) ? option : [],
  );
  return replacements.length > 0 ? join(replacements) : (descriptor.properties.get("value")?.value ?? UNKNOWN);
}
