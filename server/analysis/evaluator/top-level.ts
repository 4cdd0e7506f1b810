/** Runs a module's top level on a budget of its own. A statement that overruns it costs only what it touches. */
import * as ts from "typescript";
import { getOrAdd } from "../../base/memo";
import { assignmentsIn } from "./assignments";
import { DEFAULT_BINDING, executeInOrder } from "./blocks";
import { OutOfSteps } from "./machine";
import { setMember } from "./member-writes";
import type { LocalModule } from "./module-exports";
import { TOO_DEEP, TOO_MANY_STEPS } from "./module-obstacles";
import type { Scope } from "./scope";
import { declaredNames, namesIn } from "./syntax";
import { join, type ModuleObstacle, unreadModule, type Value } from "./values";

/** After this many, the rest of the module is not tried. */
const MOST_OVERRUNS = 2;

const variablesByFile = new WeakMap<ts.SourceFile, ReadonlySet<string>>();

export function runTopLevel(module: LocalModule): void {
  const { machine } = module.scope;
  const { steps, region, narrowings, frame, depth } = machine;
  const overruns: ModuleObstacle[] = [];
  // Shared by all the statements that are not tried, or a large bundle would be gone through once for each.
  const forgotten = new Set<Value>();
  machine.steps = 0;
  for (const statement of module.syntax.body) {
    const givenUp = overruns[MOST_OVERRUNS - 1];
    if (givenUp) {
      leaveUnread(statement, module, givenUp, forgotten);
      continue;
    }
    try {
      if (!run(statement, module)) break;
    } catch (error) {
      if (!(error instanceof OutOfSteps || error instanceof RangeError)) throw error;
      const obstacle = error instanceof OutOfSteps ? TOO_MANY_STEPS : TOO_DEEP;
      Object.assign(machine, { steps: 0, region, narrowings, frame, depth });
      overruns.push(obstacle);
      module.limit = obstacle.cause;
      leaveUnread(statement, module, obstacle, new Set());
    }
  }
  machine.steps = steps;
  machine.region = region;
  machine.narrowings = narrowings;
}

function run(statement: ts.Statement, module: LocalModule): boolean {
  const { commonJs, scope } = module;
  const whole = wholeExportIn(statement);
  if (!commonJs || !whole) return executeInOrder([statement], scope);
  setMember(scope.machine, commonJs, "exports", { value: scope.evaluate(whole) });
  return true;
}

/** The operand of `export =`, or the content of a JSON file. */
function wholeExportIn(statement: ts.Statement): ts.Expression | undefined {
  if (ts.isExportAssignment(statement)) return statement.isExportEquals ? statement.expression : undefined;
  const isJson = ts.isExpressionStatement(statement) && statement.getSourceFile().fileName.endsWith(".json");
  return isJson ? statement.expression : undefined;
}

function leaveUnread(
  statement: ts.Statement,
  module: LocalModule,
  obstacle: ModuleObstacle,
  forgotten: Set<Value>,
): void {
  if (ts.isFunctionDeclaration(statement)) return;
  const { scope, commonJs, specifier } = module;
  const unread = unreadModule(specifier, obstacle);
  forgetReachable(statement, scope, unread, forgotten);
  const names = ts.isExportAssignment(statement) ? [DEFAULT_BINDING] : declaredNames(statement);
  for (const name of names) scope.declare(name, unread);
  if (commonJs && wholeExportIn(statement)) setMember(scope.machine, commonJs, "exports", { value: unread });
}

/** Code that was not followed to its end may have changed anything that it, or a function that it names, can reach. */
function forgetReachable(statement: ts.Statement, top: Scope, unread: Value, forgotten: Set<Value>): void {
  const pending: [code: ts.Node, scope: Scope][] = [[statement, top]];
  for (const [code, scope] of pending) {
    const variables = variablesOf(code.getSourceFile());
    for (const name of namesIn(code)) {
      const value = scope.read(name);
      if (!value) continue;
      scope.machine.escape(value, forgotten, (reached) => pending.push([reached.node, reached.scope]));
      if (variables.has(name)) scope.assign(name, join([value, unread]));
    }
  }
}

/** The names that may be assigned again. */
function variablesOf(file: ts.SourceFile): ReadonlySet<string> {
  const isVariable = (node: ts.Statement): boolean =>
    ts.isVariableStatement(node) && (node.declarationList.flags & ts.NodeFlags.Const) === 0;
  return getOrAdd(
    variablesByFile,
    file,
    () => new Set([...file.statements.filter(isVariable).flatMap(declaredNames), ...assignmentsIn(file).keys()]),
  );
}
