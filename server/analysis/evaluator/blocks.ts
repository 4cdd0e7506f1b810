import * as ts from "typescript";
import { withDeclaredType } from "./declared-types";
import { bind } from "./patterns";
import type { Activation, Scope } from "./scope";
import { declaredNames, hasModifier } from "./syntax";
import { UNDEFINED, UNKNOWN, type Value } from "./values";

/** The name under which a module's scope holds an `export default` that has no name of its own. */
export const DEFAULT_BINDING = "default";

/** Runs a list of statements in a scope of their own. Tells whether control can go on. */
export function executeAll(statements: readonly ts.Statement[], scope: Scope): boolean {
  hoist(statements, scope);
  return executeInOrder(statements, scope);
}

export function hoist(statements: readonly ts.Statement[], scope: Scope): void {
  for (const statement of statements) {
    if (ts.isFunctionDeclaration(statement)) {
      if (statement.body)
        scope.declare(statement.name?.text ?? DEFAULT_BINDING, { kind: "function", node: statement, scope });
    } else if (!hasModifier(statement, ts.SyntaxKind.DeclareKeyword)) {
      const holder =
        ts.isVariableStatement(statement) && isVar(statement.declarationList) ? scope.functionScope : scope;
      const isLexical =
        ts.isClassDeclaration(statement) || (ts.isVariableStatement(statement) && !isVar(statement.declarationList));
      const placeholder =
        isLexical && !scope.parent ? scope.machine.earlyReads.placeholder(scope.module.path) : UNKNOWN;
      for (const name of declaredNames(statement)) if (!holder.declares(name)) holder.declare(name, placeholder);
    }
  }
}

export function executeInOrder(statements: readonly ts.Statement[], scope: Scope): boolean {
  for (const statement of statements) {
    const before = jumps(scope.activation);
    if (!scope.execute(statement)) return false;
    if (jumps(scope.activation) > before) scope.machine.becomeUncertain();
  }
  return true;
}

export function jumps({ exits, breaks, continues, labelledJumps }: Activation): number {
  return exits.length + breaks + continues + labelledJumps;
}

/** `given` is the item of a `for…of` or `for…in`. */
export function declareVariables(list: ts.VariableDeclarationList, scope: Scope, given: Value = UNDEFINED): void {
  const declare = (name: string, value: Value): void => {
    if (!isVar(list)) scope.declare(name, value, list.flags & ts.NodeFlags.Let ? list : undefined);
    else if (scope === scope.functionScope || !scope.functionScope.declares(name))
      scope.functionScope.declare(name, value, list);
    else scope.assign(name, value);
  };
  for (const { name, initializer, type } of list.declarations) {
    bind(name, withDeclaredType(initializer ? scope.evaluate(initializer) : given, type, scope), scope, declare);
  }
}

function isVar(list: ts.VariableDeclarationList): boolean {
  return (list.flags & ts.NodeFlags.BlockScoped) === 0;
}
