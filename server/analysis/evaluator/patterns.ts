import * as ts from "typescript";
import { itemAt } from "./arrays";
import { withDeclaredType } from "./declared-types";
import { itemsOf, possibleItems } from "./items";
import { copyProperties } from "./member-writes";
import { getMember } from "./members";
import { propertyKey } from "./objects";
import type { Scope } from "./scope";
import { isKnown, isUndefined, join, optionsOf, UNDEFINED, UNKNOWN, type Value } from "./values";

export type Declare = (name: string, value: Value) => void;

export function bindParameters(
  parameters: readonly ts.ParameterDeclaration[],
  args: readonly Value[],
  scope: Scope,
): void {
  const declare: Declare = (name, value) => scope.declare(name, value);
  parameters
    .filter(({ name }) => !ts.isIdentifier(name) || name.text !== "this")
    .forEach((parameter, index) => {
      const given = parameter.dotDotDotToken ? scope.machine.array(args.slice(index)) : (args[index] ?? UNDEFINED);
      bind(
        parameter.name,
        withDefault(withDeclaredType(given, parameter.type, scope), parameter.initializer, scope),
        scope,
        declare,
      );
    });
}

/** Binds a name, or takes a value apart by a destructuring pattern. */
export function bind(target: ts.BindingName, value: Value, scope: Scope, declare: Declare): void {
  if (ts.isIdentifier(target)) declare(target.text, value);
  else if (ts.isObjectBindingPattern(target)) bindObject(target, value, scope, declare);
  else bindArray(target, value, scope, declare);
}

function bindObject(pattern: ts.ObjectBindingPattern, value: Value, scope: Scope, declare: Declare): void {
  const { machine } = scope;
  const taken: (string | undefined)[] = [];
  for (const element of pattern.elements) {
    if (element.dotDotDotToken) {
      const rest = machine.object();
      copyProperties(machine, rest, value, element);
      for (const key of taken) if (key !== undefined) rest.properties.delete(key);
      bind(element.name, taken.includes(undefined) ? UNKNOWN : rest, scope, declare);
      continue;
    }
    const name = element.propertyName ?? (element.name as ts.Identifier);
    const key = propertyKey(name, scope);
    taken.push(key);
    bind(element.name, withDefault(getMember(machine, value, key, name), element.initializer, scope), scope, declare);
  }
}

function bindArray(pattern: ts.ArrayBindingPattern, value: Value, scope: Scope, declare: Declare): void {
  const { machine } = scope;
  const choices = optionsOf(value).map((option) => itemsOf(machine, option));
  const list = itemsOf(machine, value);
  pattern.elements.forEach((element, index) => {
    if (ts.isOmittedExpression(element)) return;
    const tail = (): Value =>
      list.rest ? machine.array([], join(possibleItems(list))) : machine.array(list.items.slice(index));
    const item = element.dotDotDotToken ? tail() : join(choices.map((choice) => itemAt(choice, index)));
    bind(element.name, withDefault(item, element.initializer, scope), scope, declare);
  });
}

function withDefault(value: Value, initializer: ts.Expression | undefined, scope: Scope): Value {
  if (!initializer) return value;
  scope.machine.observer?.tested(value, initializer);
  if (isUndefined(value)) return scope.evaluate(initializer);
  const options = optionsOf(value);
  if (options.every((option) => isKnown(option) && !isUndefined(option))) return value;
  return join([
    ...options.filter((option) => !isUndefined(option)),
    scope.machine.perhaps(() => scope.evaluate(initializer)),
  ]);
}
