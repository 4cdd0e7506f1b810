/**
 * By the time a handler runs, other code may have changed what outlasts it: `connect()` has set the client, or another
 * tool has turned a flag. So such a variable or property may also hold whatever any function assigns to it.
 */
import * as ts from "typescript";
import { once } from "../../base/memo";
import { type Assignment, assignmentsIn } from "./assignments";
import { withDeclaredType } from "./declared-types";
import type { Machine } from "./machine";
import { activation, type Scope } from "./scope";
import { boundNames, declaredNames, hasModifier, unwrap } from "./syntax";
import { isNullish, join, type ObjectValue, optionsOf, UNFOLLOWED, UNKNOWN, type Value } from "./values";

/** All that a variable may hold, given what it holds now. `declaration` lies in `holder`. */
export function sharedVariable(holder: Scope, name: string, declaration: ts.Node, current: Value): Value {
  const { machine } = holder;
  const file = declaration.getSourceFile();
  const assignments = assignmentsIn(file).get(name);
  if (!assignments) return current;
  const home = ts.findAncestor(declaration, (node) => ts.isBlock(node) || ts.isSourceFile(node)) ?? file;
  return recalled(machine, holder, name, current, () =>
    assignments.flatMap((assignment) => {
      if (!ts.findAncestor(assignment.target, (node) => node === home)) return [];
      const scope = scopeAt(assignment.target, home, holder, undefined);
      return scope.holderOf(name) === holder ? assignedBy(assignment, scope) : [];
    }),
  );
}

/** The same for a property. An assignment through a function's parameter is not seen. */
export function sharedProperty(machine: Machine, object: ObjectValue, key: string, current: Value): Value {
  if (!machine.outlivesHandler(object) || object.modulePath !== undefined) return current;
  const assignments = machine.assignmentsTo(`.${key}`);
  if (assignments.length === 0) return current;
  return recalled(machine, object, key, current, () =>
    assignments.flatMap((assignment) => {
      const { target } = assignment;
      const file = target.getSourceFile();
      const top = machine.moduleScopes.get(file);
      if (!top || !ts.isPropertyAccessExpression(target) || !isReference(target.expression)) return [];
      const scope = scopeAt(target, file, top, object);
      const owners = optionsOf(scope.evaluate(target.expression));
      const isOwner = owners.some((owner) => (owner.kind === "class" ? owner.statics : owner) === object);
      return isOwner ? assignedBy(assignment, scope) : [];
    }),
  );
}

function recalled(machine: Machine, owner: object, name: string, current: Value, recall: () => Value[]): Value {
  const others = machine.assignedElsewhere.of(owner, name, () => {
    const values = optionsOf(join(machine.inEarlierCall(recall)));
    // Constants may have been computed from each other any number of times.
    const isScalar = values.some((value) => value.kind === "primitive" && !isNullish(value));
    return isScalar ? [...values, UNKNOWN] : values;
  });
  if (others.length === 0) return current;
  // A setter's parameter is taken to be of the kind that the setter has already been given.
  const isSet = optionsOf(current).some((option) => !isNullish(option));
  return join([current, ...others.map((other) => (isSet && other === UNFOLLOWED ? UNKNOWN : other))]);
}

function assignedBy({ source }: Assignment, scope: Scope): Value[] {
  return [source ? scope.evaluate(source) : UNKNOWN];
}

function isReference(expression: ts.Expression): boolean {
  const node = unwrap(expression);
  if (ts.isPropertyAccessExpression(node)) return isReference(node.expression);
  return ts.isIdentifier(node) || node.kind === ts.SyntaxKind.ThisKeyword;
}

/** The scope at a node within `top`, with no statement run: a local is worked out from its declaration when it is read. */
function scopeAt(node: ts.Node, top: ts.Node, outer: Scope, object: ObjectValue | undefined): Scope {
  if (node === top) return outer;
  const around = scopeAt(node.parent, top, outer, object);
  if (ts.isFunctionLike(node)) {
    const scope = around.nested(
      ts.isArrowFunction(node) ? around.activation : activation(receiverOf(node, around, object)),
    );
    for (const parameter of node.parameters) {
      const name = ts.isIdentifier(parameter.name) ? parameter.name.text : "";
      const given = once(() => withDeclaredType(UNFOLLOWED, parameter.type, around));
      for (const each of boundNames(parameter.name))
        scope.declare(
          each,
          name === "this" ? UNKNOWN : UNFOLLOWED,
          undefined,
          name === each && name !== "this" ? given : undefined,
        );
    }
    return scope;
  }
  if (!ts.isBlock(node)) return around;
  const scope = around.nested();
  for (const statement of node.statements) {
    const isLazy = ts.isVariableStatement(statement) && (statement.declarationList.flags & ts.NodeFlags.Const) !== 0;
    const declared = scope.nested();
    let isStarted = false;
    const run = once(() => declared.execute(statement));
    for (const name of declaredNames(statement)) {
      scope.declare(name, UNFOLLOWED, undefined, () => {
        if (isLazy && !isStarted) {
          isStarted = true;
          run();
        }
        return (declared.declares(name) ? declared.read(name) : undefined) ?? UNFOLLOWED;
      });
    }
  }
  return scope;
}

/** `this` in a method is the object in question if the method is that object's. */
function receiverOf(method: ts.Node, scope: Scope, object: ObjectValue | undefined): Value {
  const { parent } = method;
  if (ts.isClassLike(parent) && hasModifier(method, ts.SyntaxKind.StaticKeyword))
    return (parent.name && scope.read(parent.name.text)) ?? UNFOLLOWED;
  for (let link = object; link && object; link = link.prototype) {
    const methods = [...link.properties.values()];
    if (methods.some(({ value }) => value.kind === "function" && value.node === method)) return object;
  }
  return UNFOLLOWED;
}
