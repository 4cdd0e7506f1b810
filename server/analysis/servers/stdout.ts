/** Finds what a server prints to stdout on the runs in which it speaks over stdio. */
import * as ts from "typescript";
import { lastStatementOf } from "../evaluator/syntax";
import type { Located } from "../../base/location";
import { frameworkOf } from "../../platform/mcp/frameworks";
import type { Machine } from "../evaluator/machine";
import { patchOf } from "../evaluator/patches";
import { chainOf, type External, GLOBAL, isUndefined, optionsOf, stringOf, type Value } from "../evaluator/values";
import { headOf } from "../locate";
import { lastNameOf } from "./recorder";

interface Event {
  readonly site: ts.Node;
  /** The branches and callbacks that it lies in, through all the calls that lead to it. */
  readonly branches: ReadonlySet<ts.Node>;
}

interface Print extends Event {
  readonly name: string;
  readonly isAfterStart: boolean;
}

const PRINTS = /^(?:console\.(?:log|info|debug|dir|table)|process\.stdout\.write)$/;
/** A check with such a word may keep the print to another transport. */
const TRANSPORT_CHECK = /stdio|transport|http|sse|tty|mcp_?mode/i;

export class StdoutTracker {
  private readonly starts: Event[] = [];
  private readonly atLoad: Print[] = [];
  private inHandler: Located<string>[] = [];

  /** `callbacks` holds the calls into packages that are now running one, such as a command's action. */
  constructor(
    private readonly machine: Machine,
    private readonly callbacks: readonly ts.Node[],
  ) {}

  get start(): ts.Node | undefined {
    return this.starts[0]?.site;
  }

  called(callee: External, args: readonly Value[], site: ts.Node): void {
    const { isInHandler, observer } = this.machine;
    if (isInHandler && (!observer || this.starts.length === 0)) return;
    const name = callee.module === GLOBAL ? callee.path.slice(1) : callee.module + callee.path;
    if (PRINTS.test(name)) this.printed(name, callee, site);
    else if (!isInHandler && startsStdio(callee, args)) this.starts.push(this.eventAt(site));
  }

  /** Those that come with a start: each time before it, or at any time after it. So `--help` is left alone. */
  printsAtLoad(): Located<string>[] {
    const within = (inner: Event, outer: Event): boolean =>
      [...outer.branches].every((node) => inner.branches.has(node));
    return this.atLoad
      .filter((print) =>
        this.starts.some((start) => (print.isAfterStart ? within(print, start) : within(start, print))),
      )
      .map(({ name, site }) => ({ value: name, at: headOf(site) }));
  }

  /** Those of the handler that was just followed. */
  takePrints(): Located<string>[] {
    const prints = this.inHandler;
    this.inHandler = [];
    return prints;
  }

  private printed(name: string, callee: External, site: ts.Node): void {
    const { machine } = this;
    if (machine.mayBeUnreachable || chainOf(callee).some((link) => patchOf(machine, link))) return;
    const event = this.eventAt(site);
    const isOwn = (branch: ts.Node): boolean => !this.starts.some(({ branches }) => branches.has(branch));
    if ([...event.branches].some((branch) => isOwn(branch) && TRANSPORT_CHECK.test(checkOf(branch)?.getText() ?? "")))
      return;
    if (machine.isInHandler) this.inHandler.push({ value: name, at: headOf(site) });
    else this.atLoad.push({ ...event, name, isAfterStart: this.starts.length > 0 });
  }

  private eventAt(site: ts.Node): Event {
    const sites = [site];
    for (let frame = this.machine.frame; frame; frame = frame.caller) sites.push(frame.site);
    return { site, branches: new Set([...this.callbacks, ...sites.flatMap(branchesAround)]) };
  }
}

function startsStdio(callee: External, [options]: readonly Value[]): boolean {
  const row = frameworkOf(callee.module)?.stdio.find(({ call }) => call === lastNameOf(callee));
  const chosen = row?.option && options?.kind === "object" ? options.properties.get(row.option)?.value : undefined;
  return !!row && (!chosen || optionsOf(chosen).some((value) => isUndefined(value) || stringOf(value) === "stdio"));
}

/** Within its function. What follows an `if` that leaves is a branch too, which the `if` itself stands for. */
function branchesAround(site: ts.Node): ts.Node[] {
  const branches: ts.Node[] = [];
  for (let node = site; !ts.isSourceFile(node) && !ts.isFunctionLike(node); node = node.parent) {
    const { parent } = node;
    const check = checkOf(node);
    if (ts.isCatchClause(node) || (check && check !== node && !ts.isIfStatement(node))) branches.push(node);
    if (ts.isIfStatement(node) && ts.isIfStatement(parent)) branches.push(node);
    if (ts.isBlock(parent) || ts.isSourceFile(parent))
      branches.push(...parent.statements.filter((each) => each.end <= node.pos && returnsEarly(each)));
  }
  return branches;
}

function returnsEarly(node: ts.Statement): boolean {
  const taken = ts.isIfStatement(node) ? node.thenStatement : undefined;
  const last = lastStatementOf(taken);
  return last !== undefined && ts.isReturnStatement(last);
}

/** The check that decides whether this branch runs. */
function checkOf(branch: ts.Node): ts.Node | undefined {
  const { parent } = branch;
  if (ts.isIfStatement(parent)) return parent.expression;
  if (ts.isIfStatement(branch)) return branch.expression;
  if (ts.isConditionalExpression(parent)) return parent.condition;
  if (ts.isCaseBlock(parent)) return parent.parent.expression;
  const isLogical = ts.isBinaryExpression(parent) && /^(?:&&|\|\||\?\?)$/.test(parent.operatorToken.getText());
  return isLogical ? parent.left : undefined;
}
