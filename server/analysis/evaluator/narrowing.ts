/** What a check tells about the variables and properties in it, for the code that the check guards. */
import * as ts from "typescript";
import { getOrAdd } from "../../base/memo";
import { itemsOf } from "./items";
import { findProperty, heldBy, mayHaveMore } from "./members";
import { unlistedMember, withOrigin } from "./origins";
import { regularExpression } from "./regexp";
import type { Scope } from "./scope";
import { unwrap } from "./syntax";
import {
  type Cell,
  checked,
  type Constant,
  external,
  GLOBAL,
  isKnown,
  isTooPlainFor,
  join,
  type Narrowings,
  NEVER,
  type ObjectValue,
  optionsOf,
  primitive,
  step,
  truthOf,
  typeName,
  UNKNOWN,
  type Value,
} from "./values";

/** What is known once the condition has come out so. Undefined when it cannot. Nothing is evaluated again. */
export function assume(
  condition: ts.Expression,
  truth: boolean,
  scope: Scope,
  known: Narrowings = scope.machine.narrowings,
): Narrowings | undefined {
  const node = unwrap(condition);
  if (ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.ExclamationToken)
    return assume(node.operand, !truth, scope, known);
  if (ts.isCallExpression(node)) {
    const { expression: callee, arguments: args } = node;
    const isTest = ts.isPropertyAccessExpression(callee) && callee.name.text === "test";
    if (isTest && truth && args[0]) return assumeMatch(args[0], peek(callee.expression, scope), scope, known);
    if (args[0] && isArrayTest(callee, scope))
      return assumeKind(args[0], truth, scope, known, (value) => value.kind === "array");
    const isLookUp = ts.isPropertyAccessExpression(callee) && ["includes", "has"].includes(callee.name.text);
    return isLookUp && args[0] ? assumeAmong(args[0], membersOf(callee.expression, scope), truth, scope, known) : known;
  }
  if (!ts.isBinaryExpression(node)) return narrow(node, scope, known, (option) => withTruth(option, truth));

  const { left, right } = node;
  const operator = ts.tokenToString(node.operatorToken.kind) ?? "";
  if (operator === "&&" || operator === "||") {
    const first = assume(left, truth, scope, known);
    const needsBoth = truth === (operator === "&&");
    return needsBoth ? first && assume(right, truth, scope, first) : either(first, assume(right, truth, scope, known));
  }
  if (operator === "instanceof" && truth && ts.isIdentifier(right) && !scope.holderOf(right.text)) {
    const type = step(external(GLOBAL), `.${right.text}`);
    return assumeKind(left, true, scope, known, (value) => !isTooPlainFor(value, type));
  }
  if (!/^[=!]==?$/.test(operator)) return known;
  const [subject, other] = constantsOf([left], scope) ? [right, left] : [left, right];
  const constants = constantsOf([other], scope);
  const typed = unwrap(subject);
  if (ts.isTypeOfExpression(typed) && constants) {
    const isOfType = (value: Value): boolean => constants.includes(typeName(value));
    return assumeKind(typed.expression, truth === operator.startsWith("="), scope, known, isOfType);
  }
  // Loose equality is exact only between strings.
  if (operator.length === 2 && typeof constants?.[0] !== "string") return known;
  return assumeAmong(subject, constants, truth === operator.startsWith("="), scope, known);
}

/** The subject is, or is not, one of the constants. Without them nothing is learnt. */
export function assumeAmong(
  subject: ts.Expression,
  constants: readonly Constant[] | undefined,
  isAmong: boolean,
  scope: Scope,
  known: Narrowings = scope.machine.narrowings,
): Narrowings | undefined {
  if (!constants) return known;
  return narrow(subject, scope, known, (option) => {
    if (isKnown(option))
      return (option.kind === "primitive" && constants.includes(option.value)) === isAmong ? option : NEVER;
    const excluded = (option.kind === "unknown" && option.excluded) || [];
    if (isAmong) return join(constants.filter((each) => !excluded.includes(each)).map((each) => primitive(each)));
    return option.kind === "unknown" ? checked(option, { excluded: [...excluded, ...constants] }) : option;
  });
}

/** Rules out the options that are known to be, or not to be, of some kind. A proxy may pass for any. */
function assumeKind(
  subject: ts.Expression,
  truth: boolean,
  scope: Scope,
  known: Narrowings,
  isOfKind: (value: Value) => boolean,
): Narrowings | undefined {
  const isSettled = (value: Value): boolean =>
    isKnown(value) && !(value.kind === "object" && (value.onMissing ?? value.inherited));
  return narrow(subject, scope, known, (option) => (isSettled(option) && isOfKind(option) !== truth ? NEVER : option));
}

function isArrayTest(callee: ts.Expression, scope: Scope): boolean {
  if (!ts.isPropertyAccessExpression(callee) || callee.name.text !== "isArray") return false;
  return ts.isIdentifier(callee.expression) && callee.expression.text === "Array" && !scope.holderOf("Array");
}

/** Text that has matched a regular expression has passed it, as it would a schema. */
function assumeMatch(subject: ts.Expression, schema: Value, scope: Scope, known: Narrowings): Narrowings | undefined {
  if (schema.kind !== "external" || schema.path !== ".RegExp()") return known;
  return narrow(subject, scope, known, (value) => {
    const isParameter = value.kind === "unknown" && value.pattern === undefined && value.origin;
    return isParameter ? withOrigin(value, { kind: "parsed", value, schema }) : value;
  });
}

/** Undefined unless each is a literal or names a constant. */
export function constantsOf(nodes: readonly ts.Expression[], scope: Scope): Constant[] | undefined {
  return allConstant(nodes.map((node) => peek(node, scope)));
}

function withTruth(option: Value, truth: boolean): Value {
  if (truthOf(option) === !truth) return NEVER;
  return option.kind === "unknown" ? checked(option, { truth }) : option;
}

function narrow(
  subject: ts.Expression,
  scope: Scope,
  known: Narrowings,
  refine: (option: Value) => Value,
): Narrowings | undefined {
  const cell = cellOf(subject, scope);
  if (!cell) return known;
  const current = peek(subject, scope);
  const options = optionsOf(known.get(cell) ?? current);
  const value = join(options.map(refine));
  return value === NEVER && options.length > 0 ? undefined : new Map(known).set(cell, value);
}

function either(a: Narrowings | undefined, b: Narrowings | undefined): Narrowings | undefined {
  if (!a || !b || a === b) return a ?? b;
  const common = new Map<Cell, Value>();
  for (const [cell, value] of a) {
    const other = b.get(cell);
    if (other) common.set(cell, join([value, other]));
  }
  return common;
}

function membersOf(expression: ts.Expression, scope: Scope): Constant[] | undefined {
  const node = unwrap(expression);
  if (ts.isArrayLiteralExpression(node)) return constantsOf(node.elements, scope);
  const { items, rest } = itemsOf(scope.machine, peek(node, scope));
  return rest || items.length === 0 ? undefined : allConstant(items);
}

function allConstant(values: readonly Value[]): Constant[] | undefined {
  return values.every((value) => value.kind === "primitive") ? values.map(({ value }) => value) : undefined;
}

/** The value of a literal or a reference. An observer sees none of this. */
function peek(expression: ts.Expression, scope: Scope): Value {
  const node = unwrap(expression);
  if (ts.isStringLiteralLike(node)) return primitive(node.text);
  if (ts.isRegularExpressionLiteral(node)) return regularExpression(node.text);
  if (ts.isNumericLiteral(node)) return primitive(Number(node.text));
  if (node.kind === ts.SyntaxKind.TrueKeyword || node.kind === ts.SyntaxKind.FalseKeyword)
    return primitive(node.kind === ts.SyntaxKind.TrueKeyword);
  if (node.kind === ts.SyntaxKind.ThisKeyword) return scope.activation.receiver;
  if (ts.isIdentifier(node)) return scope.read(node.text) ?? UNKNOWN;
  if (!ts.isPropertyAccessExpression(node)) return UNKNOWN;
  const owner = peek(node.expression, scope);
  const cell = owner.kind === "object" ? propertyCell(owner, node.name.text) : undefined;
  return cell && owner.kind === "object" ? heldBy(scope.machine, owner, node.name.text, cell) : UNKNOWN;
}

function cellOf(expression: ts.Expression, scope: Scope): Cell | undefined {
  const node = unwrap(expression);
  if (ts.isIdentifier(node)) return scope.cellOf(node.text);
  if (!ts.isPropertyAccessExpression(node)) return undefined;
  const owner = peek(node.expression, scope);
  return owner.kind === "object" ? propertyCell(owner, node.name.text) : undefined;
}

function propertyCell(owner: ObjectValue, key: string): Cell | undefined {
  const property = findProperty(owner, key);
  if (property) return property.isGetter ? undefined : property;
  if (owner.onMissing || !mayHaveMore(owner)) return undefined;
  owner.unlisted ??= new Map();
  return getOrAdd(owner.unlisted, key, () => ({ value: unlistedMember(owner, key) }));
}
