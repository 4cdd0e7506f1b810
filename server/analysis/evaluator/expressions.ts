import * as ts from "typescript";
import { flatMap } from "../../base/collections";
import { insert, ITERATING } from "./arrays";
import { isLocalFunction } from "./callbacks";
import { callSuper, constructWith, defineClass, superMember } from "./classes";
import { isDataMethodName } from "./data-methods";
import { typeOfMapValues, valueOfType } from "./declared-types";
import { touch } from "./implicit-calls";
import type { Machine } from "./machine";
import { itemsOf, possibleItems, scramble, spreadArguments } from "./items";
import { setMemberAt } from "./member-writes";
import { findProperty, getMember, memberAt } from "./members";
import { assume } from "./narrowing";
import { arrayLiteral, objectLiteral } from "./objects";
import { binary, reference, typeOf, unary } from "./operators";
import { regularExpression } from "./regexp";
import { runDeferred } from "./reruns";
import type { Scope } from "./scope";
import { concatenate } from "./strings";
import { isAccess, isAwaited, type MemberAccess, unwrap } from "./syntax";
import {
  external,
  GLOBAL,
  isKnown,
  isNullish,
  isUnfollowed,
  join,
  keyOf,
  NEVER,
  primitive,
  stringOf,
  truthOf,
  UNDEFINED,
  UNFOLLOWED,
  UNKNOWN,
  type Value,
  VOID,
} from "./values";

/** The `undefined` of an optional chain that stopped early, which the rest of the chain passes on. */
const SKIPPED: Value = primitive(undefined);

export function evaluate(expression: ts.Expression, scope: Scope): Value {
  const { machine } = scope;
  machine.tick();
  const node = unwrap(expression);
  const value = valueOf(node, scope);
  if (!machine.isInHandler) return value;
  // An object is first touched where it is made or named, and by then its constructor is done.
  if (node.kind !== ts.SyntaxKind.ThisKeyword) touch(machine, value, node);
  if (node !== expression && machine.deferred.length > 0 && isAwaited(node)) runDeferred(machine);
  return value;
}

function valueOf(node: ts.Expression, scope: Scope): Value {
  if (ts.isIdentifier(node)) return citing(identifier(node, scope), node, scope);
  if (ts.isStringLiteralLike(node)) return primitive(node.text, node, node);
  if (isAccess(node)) return citing(access(node, scope).value, node, scope);
  if (ts.isCallExpression(node)) return call(node, scope);
  if (ts.isObjectLiteralExpression(node)) return objectLiteral(node, scope);
  if (ts.isArrayLiteralExpression(node)) return arrayLiteral(node, scope);
  if (ts.isArrowFunction(node) || ts.isFunctionExpression(node)) return { kind: "function", node, scope };
  if (ts.isBinaryExpression(node)) return binary(node, scope);
  if (ts.isNumericLiteral(node)) return primitive(Number(node.text), node);
  if (ts.isTemplateExpression(node)) return concatenate(templatePieces(node, scope), node);
  if (ts.isConditionalExpression(node)) return conditional(node, scope);
  if (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node)) return unary(node, scope);
  if (ts.isNewExpression(node)) return instantiate(node, scope);
  if (ts.isTaggedTemplateExpression(node)) return taggedTemplate(node, scope);
  if (ts.isRegularExpressionLiteral(node)) return regularExpression(node.text);
  if (ts.isClassExpression(node)) return defineClass(node, scope);
  if (ts.isTypeOfExpression(node)) return typeOf(scope.test(node.expression));
  if (ts.isDeleteExpression(node)) return remove(node, scope);
  if (ts.isYieldExpression(node)) return yieldValue(node, scope);
  if (!ts.isVoidExpression(node)) return keyword(node, scope);
  evaluate(node.expression, scope);
  return VOID;
}

function yieldValue(node: ts.YieldExpression, scope: Scope): Value {
  const { machine, activation } = scope;
  const value = node.expression ? evaluate(node.expression, scope) : UNDEFINED;
  const list = node.asteriskToken ? itemsOf(machine, value) : machine.array([value]);
  if (activation.yielded && list.rest) scramble(machine, activation.yielded, possibleItems(list));
  else if (activation.yielded) insert(true)(machine, activation.yielded, list.items, node);
  // Compiled code awaits by yielding, in a generator that it hands to a helper.
  const isCompiled = ts.findAncestor(node, ts.isFunctionLike)?.parent.kind === ts.SyntaxKind.CallExpression;
  return isCompiled && !node.asteriskToken ? value : UNFOLLOWED;
}

function keyword(node: ts.Expression, scope: Scope): Value {
  switch (node.kind) {
    case ts.SyntaxKind.TrueKeyword:
    case ts.SyntaxKind.FalseKeyword:
      return primitive(node.kind === ts.SyntaxKind.TrueKeyword, node);
    case ts.SyntaxKind.NullKeyword:
      return primitive(null, node);
    case ts.SyntaxKind.ThisKeyword:
    case ts.SyntaxKind.SuperKeyword:
      return scope.activation.receiver;
    default:
      return UNKNOWN;
  }
}

function identifier(node: ts.Identifier, scope: Scope): Value {
  const value = scope.read(node.text) ?? (node.text === "undefined" ? VOID : global(node, scope));
  if (value.kind === "unknown") scope.machine.earlyReads.read(value, node, scope.machine);
  return value;
}

function global(node: ts.Identifier, { machine }: Scope): Value {
  if (machine.region === 0 && !machine.frame && !ts.findAncestor(node, ts.isTypeOfExpression))
    machine.loadedGlobals.add(node);
  return getMember(machine, external(GLOBAL), node.text, node);
}

/** A string taken from a module's constant is pointed to where it is used; one from a parameter, where it was given. */
function citing(value: Value, node: ts.Identifier | MemberAccess, scope: Scope): Value {
  if (value.kind === "external") return scope.machine.observer?.used(value, node) ?? value;
  if (value.kind === "unknown" || value.kind === "union") scope.machine.observer?.mentioned(value, node);
  if (value.kind !== "primitive" || typeof value.value !== "string") return value;
  let root: ts.Expression = node;
  while (isAccess(root)) root = unwrap(root.expression);
  const holder = ts.isIdentifier(root) ? scope.holderOf(root.text) : undefined;
  return holder && !holder.parent ? { ...value, site: node } : value;
}

function isSkipped(value: Value, node: MemberAccess | ts.CallExpression): boolean {
  return node.questionDotToken ? isNullish(value) : value === SKIPPED && ts.isOptionalChain(node);
}

function access(node: MemberAccess, scope: Scope): { owner: Value; value: Value } {
  const { owner, key } = reference(node, scope);
  if (node.expression.kind === ts.SyntaxKind.SuperKeyword)
    return { owner, value: superMember(scope, keyOf(key), node) };
  return { owner, value: isSkipped(owner, node) ? SKIPPED : memberAt(scope.machine, owner, key, node) };
}

function calleeOf(expression: ts.Expression, scope: Scope): { owner: Value; value: Value } {
  const node = unwrap(expression);
  return isAccess(node) ? access(node, scope) : { owner: UNDEFINED, value: evaluate(node, scope) };
}

function argumentsOf(node: ts.CallExpression | ts.NewExpression, scope: Scope): Value[] {
  const all = (): Value[] =>
    flatMap(node.arguments ?? [], (arg) =>
      ts.isSpreadElement(arg)
        ? spreadArguments(scope.machine, evaluate(arg.expression, scope))
        : [evaluate(arg, scope)],
    );
  return ts.isOptionalChain(node) && scope.machine.isInHandler ? scope.machine.perhaps(all) : all();
}

function call(node: ts.CallExpression, scope: Scope): Value {
  const { expression } = node;
  if (expression.kind === ts.SyntaxKind.SuperKeyword) return callSuper(scope, argumentsOf(node, scope), node);
  if (
    expression.kind === ts.SyntaxKind.ImportKeyword ||
    (ts.isIdentifier(expression) && expression.text === "require")
  ) {
    const specifier = stringOf(argumentsOf(node, scope)[0]);
    if (specifier === undefined) scope.machine.observer?.notFollowed("a module whose name is made at run time", node);
    return specifier === undefined
      ? UNFOLLOWED
      : scope.module.load(specifier, ts.isIdentifier(expression) ? "require" : "import");
  }
  const callee = unwrap(expression);
  if (
    ts.isPropertyAccessExpression(callee) &&
    !node.questionDotToken &&
    callee.expression.kind !== ts.SyntaxKind.SuperKeyword
  )
    return callMethod(node, callee, scope);
  const { owner, value } = calleeOf(expression, scope);
  if (node.questionDotToken) scope.machine.observer?.tested(value, expression);
  return isSkipped(value, node) ? SKIPPED : scope.machine.call(value, argumentsOf(node, scope), node, owner);
}

/** Each thing that the owner may be gets the call with itself as `this`. */
function callMethod(node: ts.CallExpression, callee: ts.PropertyAccessExpression, scope: Scope): Value {
  const { machine } = scope;
  const thrownBefore = machine.thrown.length;
  const { owner } = reference(callee, scope);
  if (callee.name.text === "catch") for (const error of machine.thrown.slice(thrownBefore)) machine.caught.add(error);
  if (isSkipped(owner, callee)) return SKIPPED;
  const key = callee.name.text;
  const callOn = (receiver: Value, args: readonly Value[]): Value => {
    const subject = isGoneThrough(receiver, key, args[0]) ? itemsOf(machine, receiver) : receiver;
    return machine.call(getMember(machine, subject, key, callee), args, node, receiver);
  };
  const args = argumentsOf(node, scope);
  if (owner.kind !== "union") return callOn(owner, args);
  const present = owner.options.filter((option) => !isNullish(option));
  const having = present.filter((option) => mayHaveMethod(option, key));
  // Beside something that has the method, plain data only stands for "or it is absent".
  const definite = having.filter(
    (option) => option.kind !== "unknown" || isUnfollowed(option) || isDataMethodName(key, false),
  );
  const receivers = [definite, having, present, [UNKNOWN]].find((some) => some.length > 0) ?? [];
  const results = withListsMerged(machine, receivers, key, args[0]).map((receiver) =>
    machine.perhaps(() => callOn(receiver, args)),
  );
  return join(present.length < owner.options.length && ts.isOptionalChain(node) ? [...results, UNDEFINED] : results);
}

/** Else a callback would be followed once for each list that the owner may be, and so would each callback within it. */
function withListsMerged(machine: Machine, receivers: Value[], method: string, callback: Value | undefined): Value[] {
  if (!machine.isInHandler || !ITERATING.has(method)) return receivers;
  const lists = receivers.filter((each) => each.kind === "array" || isGoneThrough(each, method, callback));
  if (lists.length < 2) return receivers;
  const items = join(flatMap(lists, (list) => possibleItems(itemsOf(machine, list))));
  return [machine.array([], items), ...receivers.filter((each) => !lists.includes(each))];
}

/** What comes from outside is taken for a list when the code goes through it with a function. */
function isGoneThrough(receiver: Value, method: string, callback: Value | undefined): boolean {
  if (
    !callback ||
    !ITERATING.has(method) ||
    isKnown(receiver) ||
    (receiver.kind === "external" && receiver.path === "")
  )
    return false;
  // Only with these is something from a package sure to be a function: `files.forEach(unlinkSync)`.
  return isLocalFunction(callback) || (callback.kind === "external" && ["forEach", "map", "flatMap"].includes(method));
}

function mayHaveMethod(value: Value, key: string): boolean {
  if (key in Promise.prototype) return true;
  if (value.kind === "primitive") return key in Object(value.value);
  if (value.kind === "array") return key in Array.prototype || key === "next" || value.rest !== undefined;
  return (
    value.kind !== "object" ||
    findProperty(value, key) !== undefined ||
    value.inherited !== undefined ||
    value.others !== undefined ||
    value.onMissing !== undefined
  );
}

function instantiate(node: ts.NewExpression, scope: Scope): Value {
  const type = evaluate(node.expression, scope);
  const args = argumentsOf(node, scope);
  const made =
    type.kind === "function" ? constructWith(type, args, node) : scope.machine.call(type, args, node, UNKNOWN);
  const store = made.kind === "object" ? made.backing : undefined;
  const held = store && typeOfMapValues(node);
  if (held) store.declared = () => valueOfType(held, scope);
  return made;
}

function conditional(node: ts.ConditionalExpression, scope: Scope): Value {
  const { machine } = scope;
  const check = scope.test(node.condition);
  const truth = truthOf(check);
  if (truth !== undefined) return evaluate(truth ? node.whenTrue : node.whenFalse, scope);
  return join(
    [node.whenTrue, node.whenFalse].map((branch, index) => {
      const given = assume(node.condition, index === 0, scope);
      return given ? machine.perhaps(() => evaluate(branch, scope), machine.behind(check, given)) : NEVER;
    }),
  );
}

/** Text and values in turn. */
function templatePieces(node: ts.TemplateLiteral, scope: Scope): Value[] {
  if (!ts.isTemplateExpression(node)) return [primitive(node.text, node)];
  const spans = node.templateSpans.flatMap((span) => [evaluate(span.expression, scope), primitive(span.literal.text)]);
  return [primitive(node.head.text), ...spans];
}

function taggedTemplate(node: ts.TaggedTemplateExpression, scope: Scope): Value {
  const { owner, value: tag } = calleeOf(node.tag, scope);
  const pieces = templatePieces(node.template, scope);
  const every = (parity: number): Value[] => pieces.filter((_, index) => index % 2 === parity);
  return scope.machine.call(tag, [scope.machine.array(every(0)), ...every(1)], node, owner);
}

function remove(node: ts.DeleteExpression, scope: Scope): Value {
  const target = unwrap(node.expression);
  if (isAccess(target)) {
    const { owner, key } = reference(target, scope);
    setMemberAt(scope.machine, owner, key, undefined);
  } else evaluate(target, scope);
  return UNKNOWN;
}
