import * as ts from "typescript";
import { declareVariables, executeInOrder, hoist } from "./blocks";
import { itemsOf, itemsToVisit, restToVisit } from "./items";
import { entriesOf } from "./members";
import { assumeAmong, constantsOf } from "./narrowing";
import { areEqual, assign } from "./operators";
import { repeatedly } from "./reruns";
import type { Scope } from "./scope";
import { type ArrayValue, join, truthOf, UNKNOWN, type Value } from "./values";

/** A counted loop is unrolled this far: generously where it builds tools, briefly inside a handler. */
const MOST_ROUNDS = { loading: 2000, handler: 4 };

interface Round {
  /** Control can reach the next round. */
  readonly goesOn: boolean;
  /** It may have left the loop, so later rounds may not run. */
  readonly mayLeave: boolean;
  readonly breaks: boolean;
}

export function executeLoop(node: ts.IterationStatement, outer: Scope): boolean {
  const { machine, activation } = outer;
  const { region } = machine;
  const exits = activation.exits.length;
  const proceeds =
    ts.isForOfStatement(node) || ts.isForInStatement(node) ? overItems(node, outer) : whileTrue(node, outer);
  if (activation.exits.length > exits) activation.mayNeverEnd = true;
  machine.region = region;
  return proceeds;
}

/** Runs a loop's or a switch's body once, and catches the jumps that belong to it. */
function round(scope: Scope, isLoop: boolean, run: () => boolean): Round {
  const { activation, machine } = scope;
  const { breaks, continues, labelledJumps } = activation;
  const { region } = machine;
  const exits = activation.exits.length;
  const goesOn =
    machine.forgettingChecks(run) ||
    (isLoop && (activation.continues > continues || activation.labelledJumps > labelledJumps));
  const broke = activation.breaks > breaks;
  activation.breaks = breaks;
  if (isLoop) activation.continues = continues;
  machine.region = region;
  return { goesOn, breaks: broke, mayLeave: broke || activation.exits.length > exits };
}

function overItems(node: ts.ForOfStatement | ts.ForInStatement, outer: Scope): boolean {
  const { machine } = outer;
  const visit = (item: Value): Round =>
    round(outer, true, () => {
      const scope = outer.nested();
      if (ts.isVariableDeclarationList(node.initializer)) declareVariables(node.initializer, scope, item);
      else assign(node.initializer, item, scope, node);
      return scope.execute(node.statement);
    });
  const list = itemsToVisit(machine, loopItems(node, outer));
  let broke = false;
  const { items } = list;
  for (const item of items) {
    const { goesOn, mayLeave, breaks } = visit(item);
    broke ||= breaks;
    if (!goesOn) return broke;
    if (mayLeave) machine.becomeUncertain();
  }
  // The loop may have added to its own list.
  const added = (): Value[] => list.items.slice(items.length);
  if (list.rest ?? added().length > 0)
    repeatedly(machine, node.expression, () => {
      machine.watches.read(list);
      for (const item of [...added(), ...restToVisit(machine, list)]) machine.perhaps(() => visit(item));
    });
  return true;
}

function loopItems(node: ts.ForOfStatement | ts.ForInStatement, scope: Scope): ArrayValue {
  const { machine } = scope;
  const source = scope.evaluate(node.expression);
  if (ts.isForOfStatement(node)) return itemsOf(machine, source);
  const own = entriesOf(machine, source, node, ([key]) => key);
  const inherits = source.kind === "object" && source.prototype?.literal;
  return inherits ? machine.array(own.items, join([UNKNOWN, own.rest ?? UNKNOWN])) : own;
}

function whileTrue(node: ts.IterationStatement, outer: Scope): boolean {
  const { machine } = outer;
  let scope = outer.nested();
  const { initializer, incrementor, condition } = ts.isForStatement(node)
    ? node
    : {
        initializer: undefined,
        incrementor: undefined,
        condition: (node as ts.WhileStatement | ts.DoStatement).expression,
      };
  if (initializer && ts.isVariableDeclarationList(initializer)) declareVariables(initializer, scope);
  else if (initializer) scope.evaluate(initializer);

  let broke = false;
  const holds = (): boolean | undefined => !condition || truthOf(scope.test(condition));
  const visit = (isUnrolled = false): Round => {
    const result = round(scope, true, () => scope.execute(node.statement));
    broke ||= result.breaks;
    // Each round has variables of its own, which its functions keep.
    if (isUnrolled) scope = scope.copy();
    if (result.goesOn && incrementor) scope.evaluate(incrementor);
    return result;
  };
  let truth = ts.isDoStatement(node) || holds();
  for (let left = machine.isInHandler ? MOST_ROUNDS.handler : MOST_ROUNDS.loading; truth && left > 0; left--) {
    const { goesOn, mayLeave } = visit(true);
    if (!goesOn) return broke;
    truth = holds();
    if (mayLeave) break;
  }
  if (truth === false) return true;
  repeatedly(machine, condition ?? node, () => visit().goesOn && holds());
  const isEndless = !condition || condition.kind === ts.SyntaxKind.TrueKeyword;
  return !isEndless || broke;
}

export function executeSwitch(node: ts.SwitchStatement, outer: Scope): boolean {
  const scope = outer.nested();
  const { machine, activation } = scope;
  const { clauses } = node.caseBlock;
  const subject = scope.test(node.expression);
  for (const clause of clauses) hoist(clause.statements, scope);

  const matches: (boolean | undefined)[] = [];
  for (const clause of clauses) {
    matches.push(ts.isCaseClause(clause) && areEqual(subject, scope.evaluate(clause.expression)));
    if (matches.at(-1)) break;
  }
  const certain = matches.indexOf(true);
  const fallback = clauses.findIndex(ts.isDefaultClause);
  const entries = [
    ...matches.flatMap((match, index) => (match === undefined ? [index] : [])),
    certain < 0 ? fallback : certain,
  ];
  const runFrom = (start: number): boolean => {
    if (start < 0) return true;
    const { goesOn, breaks } = round(scope, false, () =>
      clauses.slice(start).every((clause) => executeInOrder(clause.statements, scope)),
    );
    return goesOn || breaks;
  };
  if (entries.length === 1) return entries.every(runFrom);
  const labelsOf = (some: readonly ts.CaseOrDefaultClause[]): ts.Expression[] =>
    some.filter(ts.isCaseClause).map(({ expression }) => expression);
  return entries
    .map((start) => {
      const isCase = start !== fallback;
      const labels = labelsOf(isCase ? clauses.slice(start, start + 1) : clauses);
      const given = assumeAmong(node.expression, constantsOf(labels, scope), isCase, scope);
      if (given && start < 0) activation.mayNeverEnd = true;
      return given && machine.perhaps(() => runFrom(start), machine.behind(subject, given));
    })
    .includes(true);
}
