import * as ts from "typescript";
import { executeAll } from "./blocks";
import { decorated, decoratedClass, decoratedField } from "./decorators";
import { runClosure } from "./functions";
import { addUnlisted, setMember } from "./member-writes";
import { findProperty, getMember, membersOf } from "./members";
import { propertyKey, withAccessor } from "./objects";
import { activation, type Scope } from "./scope";
import { hasModifier } from "./syntax";
import {
  type ClassValue,
  type Closure,
  join,
  type ObjectValue,
  optionsOf,
  UNDEFINED,
  UNFOLLOWED,
  UNKNOWN,
  type Value,
} from "./values";

const DEEPEST_CONSTRUCTION = 60;

export function defineClass(node: ts.ClassLikeDeclaration, outer: Scope): Value {
  const { machine } = outer;
  const scope = outer.nested();
  const heritage = node.heritageClauses?.find((clause) => clause.token === ts.SyntaxKind.ExtendsKeyword)?.types[0];
  const base = heritage && outer.evaluate(heritage.expression);
  const foreign = (part: "statics" | "prototype"): Partial<ObjectValue> => {
    if (base?.kind === "external") return part === "statics" ? { inherited: base } : {};
    return base?.kind === "function" && part === "prototype" ? { prototype: prototypeOf(base) } : {};
  };
  const inheriting = (part: "statics" | "prototype"): ObjectValue =>
    machine.object(
      {},
      base?.kind === "class" ? { prototype: base[part] } : { isOpen: base !== undefined, ...foreign(part) },
    );
  const value: ClassValue = {
    kind: "class",
    node,
    scope,
    base,
    statics: inheriting("statics"),
    prototype: inheriting("prototype"),
  };
  scope.owner = value;
  if (node.name) scope.declare(node.name.text, value);

  for (const member of node.members) {
    if (!(ts.isMethodDeclaration(member) || ts.isAccessor(member)) || !member.body) continue;
    const key = propertyKey(member.name, scope);
    const holder = isStatic(member) ? value.statics : value.prototype;
    const method = decorated(member, key ?? "", value);
    if (key === undefined) addUnlisted(machine, holder, method);
    else
      setMember(
        machine,
        holder,
        key,
        ts.isAccessor(member) ? withAccessor(holder, key, member, method) : { value: method, key: member.name },
      );
  }
  initializeFields(value, value.statics, value);
  return decoratedClass(value);
}

export function construct(type: ClassValue, args: readonly Value[], site: ts.Node): Value {
  const { machine } = type.scope;
  if (machine.depth >= DEEPEST_CONSTRUCTION) return UNFOLLOWED;
  const instance = machine.object({}, { prototype: type.prototype });
  machine.depth++;
  const returned = initialize(type, instance, args, site);
  machine.depth--;
  return join(
    returned
      .flatMap(optionsOf)
      .map((value) => (value.kind === "primitive" ? instance : value))
      .concat(returned.length > 0 ? [] : [instance]),
  );
}

/** `new` on a plain function. */
export function constructWith(callee: Closure, args: readonly Value[], site: ts.Node): Value {
  const { machine } = callee.scope;
  const instance = machine.object({}, { prototype: prototypeOf(callee) });
  const result = machine.call(callee, args, site, instance);
  return result.kind === "primitive" ? instance : result.kind === "union" ? join([instance, result]) : result;
}

function prototypeOf(callee: Closure): ObjectValue | undefined {
  const prototype = membersOf(callee.scope.machine, callee).properties.get("prototype")?.value;
  return prototype?.kind === "object" ? prototype : undefined;
}

/** Runs `super(…)`, and then the fields of the class that called it. */
export function callSuper(scope: Scope, args: readonly Value[], site: ts.Node): Value {
  const { owner, activation: call } = scope;
  if (owner && call.receiver.kind === "object") initializeBaseAndFields(owner, call.receiver, args, site);
  return UNDEFINED;
}

export function superMember(scope: Scope, key: string | undefined, site: ts.Node): Value {
  const base = scope.owner?.base;
  const { receiver } = scope.activation;
  const inherited = receiver.kind === "object" ? (receiver.inherited ?? receiver.base) : undefined;
  if (base?.kind !== "class") return getMember(scope.machine, inherited ?? UNFOLLOWED, key, site);
  return getMember(scope.machine, receiver.kind === "class" ? base : base.prototype, key, site);
}

/** Gives what the constructor returns. */
function initialize(type: ClassValue, instance: ObjectValue, args: readonly Value[], site: ts.Node): Value[] {
  const node = type.node.members.filter(ts.isConstructorDeclaration).find((member) => member.body);
  if (!node) {
    initializeBaseAndFields(type, instance, args, site);
    return [];
  }
  const exits = runClosure({ kind: "function", node, scope: type.scope }, args, site, instance, (scope) => {
    for (const parameter of node.parameters) {
      if (!ts.isParameterPropertyDeclaration(parameter, node)) continue;
      instance.properties.set(parameter.name.text, { value: scope.read(parameter.name.text) ?? UNKNOWN });
    }
    if (!type.base) initializeFields(type, instance, instance);
  });
  return exits.map(({ value }) => value);
}

function initializeBaseAndFields(type: ClassValue, instance: ObjectValue, args: readonly Value[], site: ts.Node): void {
  if (type.base?.kind === "class") initialize(type.base, instance, args, site);
  else if (type.base) {
    const made = type.scope.machine.call(type.base, args, site, instance);
    if (made.kind === "external") instance.inherited = { ...made, instance };
    else if (made.kind === "object") inheritCollection(type, instance, made, args, site);
    else if (made.kind !== "primitive") instance.others = UNFOLLOWED;
  }
  initializeFields(type, instance, instance);
}

/** The class's own methods come first, and a Map or a Set fills itself through them. */
function inheritCollection(
  type: ClassValue,
  instance: ObjectValue,
  made: ObjectValue,
  args: readonly Value[],
  site: ts.Node,
): void {
  instance.base = made;
  for (const [key, member] of made.properties) {
    const own = findProperty(instance, key)?.value;
    if (!own) instance.properties.set(key, member);
    else if (args.length > 0 && (key === "set" || key === "add"))
      type.scope.machine.call(own, [UNKNOWN, UNKNOWN], site, instance);
  }
}

function initializeFields(type: ClassValue, holder: ObjectValue, receiver: Value): void {
  const scope = type.scope.nested(activation(receiver));
  const wantsStatic = receiver === type;
  for (const member of type.node.members) {
    if (ts.isClassStaticBlockDeclaration(member) && wantsStatic) executeAll(member.body.statements, scope.nested());
    if (!ts.isPropertyDeclaration(member) || !member.initializer || isStatic(member) !== wantsStatic) continue;
    const key = propertyKey(member.name, scope);
    const value = decoratedField(member, scope.evaluate(member.initializer), holder, scope);
    if (key === undefined) addUnlisted(scope.machine, holder, value);
    else setMember(scope.machine, holder, key, { value, key: member.name, site: member.initializer });
  }
}

function isStatic(member: ts.ClassElement): boolean {
  return hasModifier(member, ts.SyntaxKind.StaticKeyword);
}
