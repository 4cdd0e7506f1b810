import * as ts from "typescript";
import { flatMap } from "../../base/collections";
import { runCallbacks } from "./callbacks";
import { itemsOf, possibleItems } from "./items";
import type { Machine } from "./machine";
import { copyProperties, setMemberAt } from "./member-writes";
import { findProperty, mayBeAbsent, mayHaveMore } from "./members";
import { assume } from "./narrowing";
import { withOrigin } from "./origins";
import type { Scope } from "./scope";
import { concatenate } from "./strings";
import { type MemberAccess, unwrap } from "./syntax";
import {
  isKnown,
  isTooPlainFor,
  isLost,
  isNullish,
  isNumber,
  isOwnGlobal,
  isWrittenOut,
  join,
  keyOf,
  LOST,
  oneOf,
  optionsOf,
  primitive,
  SOME_NUMBER,
  stringOf,
  truthOf,
  typeName,
  UNKNOWN,
  unknownFrom,
  type Value,
} from "./values";

export function binary(node: ts.BinaryExpression, scope: Scope): Value {
  const { left, right } = node;
  const operator = ts.tokenToString(node.operatorToken.kind) ?? "";
  switch (operator) {
    case ",":
      scope.evaluate(left);
      return scope.evaluate(right);
    case "=":
      return assign(left, scope.evaluate(right), scope, right);
    case "&&":
    case "||":
    case "??":
      return shortCircuit(operator, left, () => scope.evaluate(right), scope);
    case "&&=":
    case "||=":
    case "??=":
      return shortCircuit(operator.slice(0, 2), left, () => assign(left, scope.evaluate(right), scope, right), scope);
    case "===":
    case "==":
    case "!==":
    case "!=": {
      const [one, other] = [scope.test(left), scope.test(right)];
      const equal = areEqual(one, other, operator.length === 3);
      return equal === undefined ? unknownFrom(one, other) : primitive(equal === operator.startsWith("="));
    }
    case "instanceof":
      return isInstance(scope.evaluate(left), scope.evaluate(right));
    case "in": {
      const key = scope.evaluate(left);
      scope.machine.observer?.calledMethod(UNKNOWN, "has", [key]);
      return hasKey(scope.machine, keyOf(key), scope.evaluate(right));
    }
    default: {
      const isCompound = operator.endsWith("=") && operator !== "<=" && operator !== ">=";
      const [one, other] = [scope.evaluate(left), scope.evaluate(right)];
      if (/^[<>]=?$/.test(operator)) scope.machine.observer?.compared([one, other], node);
      const result = arithmetic(isCompound ? operator.slice(0, -1) : operator, one, other, node);
      return isCompound ? assign(left, result, scope, node) : result;
    }
  }
}

export function unary(node: ts.PrefixUnaryExpression | ts.PostfixUnaryExpression, scope: Scope): Value {
  const operator = ts.tokenToString(node.operator) ?? "";
  if (operator === "!") {
    const operand = scope.test(node.operand);
    const truth = truthOf(operand);
    return truth === undefined ? unknownFrom(operand) : primitive(!truth);
  }
  const before = scope.evaluate(node.operand);
  if (operator === "~") return SOME_NUMBER;
  if (operator === "+") return arithmetic("*", primitive(1), before, node);
  if (operator.length === 1) return arithmetic(operator, primitive(0), before, node);
  const after = assign(node.operand, arithmetic(operator.slice(1), before, primitive(1), node), scope, node);
  return ts.isPrefixUnaryExpression(node) ? after : before;
}

export function typeOf(value: Value): Value {
  return isKnown(value) ? primitive(typeName(value)) : unknownFrom(value);
}

/** Undefined when it may be either. */
export function areEqual(left: Value, right: Value, isStrict = true): boolean | undefined {
  const verdicts = flatMap(optionsOf(left), (a) =>
    optionsOf(right).map((b) => {
      if (!isKnown(a) || !isKnown(b)) return isStrict && (excludes(a, b) || excludes(b, a)) ? false : undefined;
      if (!isStrict && (isNullish(a) || isNullish(b))) return isNullish(a) && isNullish(b);
      if (a.kind !== "primitive" || b.kind !== "primitive") return isStrict || a === b ? a === b : undefined;
      return isStrict || typeof a.value === typeof b.value ? a.value === b.value : undefined;
    }),
  );
  return verdicts.every((verdict) => verdict === verdicts[0]) ? verdicts[0] : undefined;
}

function excludes(value: Value, other: Value): boolean {
  return value.kind === "unknown" && other.kind === "primitive" && value.excluded?.includes(other.value) === true;
}

export function assign(target: ts.Expression, value: Value, scope: Scope, site: ts.Node): Value {
  const node = unwrap(target);
  if (ts.isIdentifier(node)) scope.assign(node.text, value);
  else if (ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node)) {
    const { owner, key } = reference(node, scope);
    setMemberAt(scope.machine, owner, key, {
      value,
      site,
      key: ts.isPropertyAccessExpression(node) ? node.name : node.argumentExpression,
    });
    // As with `socket.onmessage = …`.
    if (owner.kind === "external" && scope.machine.isInHandler) runCallbacks(scope.machine, [value], site);
  } else destructure(node, value, scope);
  return value;
}

function destructure(pattern: ts.Expression, value: Value, scope: Scope): void {
  const { machine } = scope;
  const put = (target: ts.Expression, part: Value): void => {
    if (ts.isSpreadElement(target))
      assign(target.expression, machine.array([], join(possibleItems(itemsOf(machine, value)))), scope, target);
    else if (!ts.isBinaryExpression(target)) assign(target, part, scope, target);
    else assign(target.left, join([part, scope.evaluate(target.right)]), scope, target);
  };
  if (ts.isArrayLiteralExpression(pattern))
    pattern.elements.forEach((element, index) =>
      put(element, machine.member(itemsOf(machine, value), String(index), element)),
    );
  for (const property of ts.isObjectLiteralExpression(pattern) ? pattern.properties : []) {
    if (ts.isSpreadAssignment(property)) put(property.expression, restOf(value, machine, property));
    else {
      const key = ts.isComputedPropertyName(property.name)
        ? keyOf(scope.evaluate(property.name.expression))
        : property.name.text;
      const part = machine.member(value, key, property);
      if (ts.isPropertyAssignment(property)) put(property.initializer, part);
      else if (ts.isShorthandPropertyAssignment(property)) {
        const fallback = property.objectAssignmentInitializer;
        put(property.name, fallback ? join([part, scope.evaluate(fallback)]) : part);
      }
    }
  }
}

/** It may hold any of the value's properties. */
function restOf(value: Value, machine: Machine, site: ts.Node): Value {
  const rest = machine.object();
  machine.perhaps(() => copyProperties(machine, rest, value, site));
  return rest;
}

function shortCircuit(operator: string, condition: ts.Expression, right: () => Value, scope: Scope): Value {
  const left = scope.test(condition);
  const stopsAt = (option: Value): boolean | undefined => {
    if (operator === "??") return isKnown(option) ? !isNullish(option) : undefined;
    const truth = truthOf(option);
    return truth === undefined ? undefined : truth === (operator === "||");
  };
  const options = optionsOf(left);
  if (options.every((option) => stopsAt(option) === true)) return left;
  const kept = options.filter((option) => stopsAt(option) !== false);
  if (kept.length === 0) return right();
  // What is kept there is what an earlier run of the right side made.
  if (operator !== "&&" && kept.every(isOwnGlobal)) return join([UNKNOWN, scope.machine.perhaps(right)]);
  const given = operator === "??" ? scope.machine.narrowings : assume(condition, operator === "&&", scope);
  // What stops an `&&` is empty, wherever it came from.
  const stops = kept.map((option) =>
    operator === "&&" && option.kind === "unknown" && option.origin ? oneOf(option, []) : option,
  );
  return join(given ? [...stops, scope.machine.perhaps(right, scope.machine.behind(left, given))] : stops);
}

function isInstance(value: Value, type: Value): Value {
  if (isTooPlainFor(value, type)) return primitive(false);
  if (value.kind !== "object" || type.kind !== "class") return isWrittenOut(value) ? LOST : UNKNOWN;
  for (let link = value.prototype; link; link = link.prototype) if (link === type.prototype) return primitive(true);
  return value.prototype || value.literal ? primitive(false) : UNKNOWN;
}

function hasKey(machine: Machine, key: string | undefined, object: Value): Value {
  if (key === undefined || object.kind !== "object" || key in Object.prototype) return UNKNOWN;
  machine.watches.read(object, key);
  const property = findProperty(object, key);
  if (property) return mayBeAbsent(property.value) ? UNKNOWN : primitive(true);
  return mayHaveMore(object) || (machine.outlivesHandler(object) && object.properties.size === 0)
    ? UNKNOWN
    : primitive(false);
}

const ARITHMETIC = new Map<string, (a: number, b: number) => number | boolean>([
  ["+", (a, b) => a + b],
  ["-", (a, b) => a - b],
  ["*", (a, b) => a * b],
  ["/", (a, b) => a / b],
  ["%", (a, b) => a % b],
  ["**", (a, b) => a ** b],
  ["<<", (a, b) => a << b],
  ["<", (a, b) => a < b],
  ["<=", (a, b) => a <= b],
  [">", (a, b) => a > b],
  [">=", (a, b) => a >= b],
]);

function arithmetic(operator: string, left: Value, right: Value, site: ts.Node): Value {
  const isText = (value: Value): boolean =>
    optionsOf(value).some(
      (option) => stringOf(option) !== undefined || (option.kind === "unknown" && option.pattern !== undefined),
    );
  if (operator === "+" && (isText(left) || isText(right))) return concatenate([left, right], site);
  const apply = ARITHMETIC.get(operator);
  if (!apply || left.kind !== "primitive" || right.kind !== "primitive") {
    const givesNumber = /^[-*/%]+$/.test(operator) || (operator === "+" && isNumber(left) && isNumber(right));
    if (givesNumber && !isLost(left) && !isLost(right)) return SOME_NUMBER;
    return withOrigin(
      unknownFrom(left, right),
      operator === "+" ? { kind: "text", pieces: [left, right], site } : undefined,
    );
  }
  return typeof left.value === "number" && typeof right.value === "number"
    ? primitive(apply(left.value, right.value), site)
    : UNKNOWN;
}

/** The two halves of `owner.key` or `owner[key]`. */
export function reference(node: MemberAccess, scope: Scope): { owner: Value; key: Value } {
  const owner = node.questionDotToken ? scope.test(node.expression) : scope.evaluate(node.expression);
  return {
    owner,
    key: ts.isPropertyAccessExpression(node) ? primitive(node.name.text) : scope.evaluate(node.argumentExpression),
  };
}
