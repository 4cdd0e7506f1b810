import * as ts from "typescript";
import { flatMap } from "../../base/collections";
import { defineClass } from "./classes";
import { evaluate } from "./expressions";
import { executeLoop, executeSwitch } from "./loops";
import { setMember } from "./members";
import { assume } from "./narrowing";
import { enumObject } from "./objects";
import { test } from "./operators";
import { bind } from "./patterns";
import type { Activation, Scope } from "./scope";
import { declaredNames, hasModifier } from "./syntax";
import { isKnown, NEVER, truthOf, UNDEFINED, UNKNOWN, type Value, VOID } from "./values";

/** The name under which a module's scope holds an `export default` that has no name of its own. */
export const DEFAULT_BINDING = "default";

/** Runs a list of statements in a scope of their own. Like every function here, tells whether control can go on. */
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
      for (const name of declaredNames(statement)) if (!holder.declares(name)) holder.declare(name, UNKNOWN);
    }
  }
}

export function executeInOrder(statements: readonly ts.Statement[], scope: Scope): boolean {
  for (const statement of statements) {
    const before = jumps(scope.activation);
    if (!execute(statement, scope)) return false;
    if (jumps(scope.activation) > before) scope.machine.becomeUncertain();
  }
  return true;
}

function jumps({ exits, breaks, continues, labelledJumps }: Activation): number {
  return exits.length + breaks + continues + labelledJumps;
}

export function execute(node: ts.Statement, scope: Scope): boolean {
  const { machine, activation } = scope;
  machine.tick();
  if (ts.isExpressionStatement(node)) return evaluate(node.expression, scope) !== NEVER;
  if (ts.isBlock(node)) return executeAll(node.statements, scope.nested());
  if (ts.isIfStatement(node)) return executeIf(node, scope);
  if (ts.isTryStatement(node)) return executeTry(node, scope);
  if (ts.isSwitchStatement(node)) return executeSwitch(node, scope);
  if (ts.isIterationStatement(node, false)) return executeLoop(node, scope);
  if (ts.isLabeledStatement(node))
    return machine.forgettingChecks(() => execute(node.statement, scope)) || activation.labelledJumps > 0;
  if (ts.isReturnStatement(node)) {
    const value = node.expression ? evaluate(node.expression, scope) : VOID;
    activation.exits.push({ value, node });
  } else if (ts.isThrowStatement(node)) {
    evaluate(node.expression, scope);
  } else if (ts.isBreakOrContinueStatement(node)) {
    if (node.label) activation.labelledJumps++;
    if (node.label || ts.isBreakStatement(node)) activation.breaks++;
    else activation.continues++;
  } else {
    if (!hasModifier(node, ts.SyntaxKind.DeclareKeyword)) executeDeclaration(node, scope);
    return true;
  }
  return false;
}

function executeDeclaration(node: ts.Statement, scope: Scope): void {
  if (ts.isVariableStatement(node)) declareVariables(node.declarationList, scope);
  else if (ts.isClassDeclaration(node)) scope.declare(node.name?.text ?? DEFAULT_BINDING, defineClass(node, scope));
  else if (ts.isEnumDeclaration(node)) scope.declare(node.name.text, enumObject(node, scope));
  else if (ts.isModuleDeclaration(node)) declareNamespace(node, scope);
  else if (ts.isExportAssignment(node)) scope.declare(DEFAULT_BINDING, evaluate(node.expression, scope));
}

/** A namespace adds its exports to the object, class or function of its name. */
function declareNamespace({ name, body }: ts.ModuleDeclaration, outer: Scope): void {
  const earlier = outer.declares(name.text) ? outer.read(name.text) : undefined;
  const namespace = earlier && isKnown(earlier) ? earlier : outer.machine.object();
  outer.declare(name.text, namespace);
  const scope = outer.nested();
  const statements = !body || ts.isIdentifier(body) ? [] : ts.isModuleBlock(body) ? body.statements : [body];
  executeAll(statements, scope);
  const exported = statements.filter((each) => each === body || hasModifier(each, ts.SyntaxKind.ExportKeyword));
  for (const key of exported.flatMap(declaredNames))
    setMember(outer.machine, namespace, key, { value: scope.read(key) ?? UNKNOWN });
}

/** `given` is the item of a `for…of` or `for…in`. */
export function declareVariables(list: ts.VariableDeclarationList, scope: Scope, given: Value = UNDEFINED): void {
  const declare = (name: string, value: Value): void => {
    if (!isVar(list)) scope.declare(name, value, list.flags & ts.NodeFlags.Let ? list : undefined);
    else if (scope === scope.functionScope || !scope.functionScope.declares(name))
      scope.functionScope.declare(name, value, list);
    else scope.assign(name, value);
  };
  for (const { name, initializer } of list.declarations) {
    bind(name, initializer ? evaluate(initializer, scope) : given, scope, declare);
  }
}

function isVar(list: ts.VariableDeclarationList): boolean {
  return (list.flags & ts.NodeFlags.BlockScoped) === 0;
}

function executeIf(node: ts.IfStatement, scope: Scope): boolean {
  const run = (branch: ts.Statement | undefined): boolean => !branch || execute(branch, scope);
  const check = test(node.expression, scope);
  const truth = truthOf(check);
  if (truth !== undefined) return run(truth ? node.thenStatement : node.elseStatement);
  const { machine, activation } = scope;
  const jumpsBefore = jumps(activation);
  const [survivor, other] = flatMap([node.thenStatement, node.elseStatement], (branch, index) => {
    const given = assume(node.expression, index === 0, scope);
    const guarded = given && branch ? machine.behind(check, given) : given;
    return guarded ? machine.perhaps(() => (run(branch) ? [machine.narrowings] : []), guarded) : [];
  });
  // What follows `if (…) return` is guarded too. Code is meant to get past `if (…) throw`, so that raises no doubt.
  if (survivor && !other)
    machine.narrowings = jumps(activation) > jumpsBefore ? machine.behind(check, survivor) : survivor;
  return survivor !== undefined;
}

function executeTry({ tryBlock, catchClause, finallyBlock }: ts.TryStatement, scope: Scope): boolean {
  const { machine } = scope;
  const attempt = (): boolean => execute(tryBlock, scope);
  let proceeds = catchClause ? machine.perhaps(attempt) : machine.forgettingChecks(attempt);
  if (catchClause) {
    const inner = scope.nested();
    const error = catchClause.variableDeclaration?.name;
    if (error) bind(error, UNKNOWN, inner, (name, value) => inner.declare(name, value));
    proceeds = machine.perhaps(() => execute(catchClause.block, inner)) || proceeds;
  }
  return (!finallyBlock || execute(finallyBlock, scope)) && proceeds;
}
