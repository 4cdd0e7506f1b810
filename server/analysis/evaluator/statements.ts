import * as ts from "typescript";
import { flatMap } from "../../base/collections";
import { declareVariables, DEFAULT_BINDING, executeAll, jumps } from "./blocks";
import { defineClass } from "./classes";
import { executeLoop, executeSwitch } from "./loops";
import { setMember } from "./member-writes";
import { codeAmong } from "./members";
import { assume } from "./narrowing";
import { enumObject } from "./objects";
import { bind } from "./patterns";
import type { Scope } from "./scope";
import { declaredNames, hasModifier, lastStatementOf } from "./syntax";
import { isKnown, join, NEVER, oneOf, truthOf, UNKNOWN, VOID } from "./values";

/** Like every function here, tells whether control can go on. */
export function execute(node: ts.Statement, scope: Scope): boolean {
  const { machine, activation } = scope;
  machine.tick();
  if (ts.isExpressionStatement(node)) return scope.evaluate(node.expression) !== NEVER;
  if (ts.isBlock(node)) return executeAll(node.statements, scope.nested());
  if (ts.isIfStatement(node)) return executeIf(node, scope);
  if (ts.isTryStatement(node)) return executeTry(node, scope);
  if (ts.isSwitchStatement(node)) return executeSwitch(node, scope);
  if (ts.isIterationStatement(node, false)) return executeLoop(node, scope);
  if (ts.isLabeledStatement(node))
    return machine.forgettingChecks(() => execute(node.statement, scope)) || activation.labelledJumps > 0;
  if (ts.isReturnStatement(node)) {
    const value = node.expression ? scope.evaluate(node.expression) : VOID;
    activation.exits.push({ value, node });
  } else if (ts.isThrowStatement(node)) {
    const value = scope.evaluate(node.expression);
    machine.thrown.push({ value, node });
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
  else if (ts.isExportAssignment(node)) scope.declare(DEFAULT_BINDING, scope.evaluate(node.expression));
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

function executeIf(node: ts.IfStatement, scope: Scope): boolean {
  const run = (branch: ts.Statement | undefined): boolean => !branch || execute(branch, scope);
  const check = scope.test(node.expression);
  const truth = truthOf(check);
  const { machine, activation } = scope;
  if (truth !== undefined) {
    const taken = truth ? node.thenStatement : node.elseStatement;
    const last = lastStatementOf(taken);
    if (last && ts.isThrowStatement(last)) machine.observer?.failedCheck(node.expression);
    return run(taken);
  }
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
  const thrownBefore = machine.thrown.length;
  let proceeds = (catchClause ?? machine.isInHandler) ? machine.perhaps(attempt) : machine.forgettingChecks(attempt);
  if (catchClause) {
    const inner = scope.nested();
    const error = catchClause.variableDeclaration?.name;
    const thrown = machine.thrown.splice(thrownBefore);
    const caught = join([oneOf(UNKNOWN, [UNKNOWN, ...thrown.map(({ value }) => value)]), ...codeAmong(thrown)]);
    if (error) bind(error, caught, inner, (name, value) => inner.declare(name, value));
    proceeds = machine.perhaps(() => execute(catchClause.block, inner)) || proceeds;
  }
  return (!finallyBlock || execute(finallyBlock, scope)) && proceeds;
}
