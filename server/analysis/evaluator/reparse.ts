/**
 * Parses an edited file by keeping the parts of its earlier tree that lie away from the edit. TypeScript's own
 * incremental parser keeps no item of an array or an object, and a plugin is often one long array of tools.
 *
 * Each run of untouched items is replaced by a placeholder. Where the parser then finds the placeholder as an item
 * of the same kind of list, it would have read the run as it did before.
 */
import * as ts from "typescript";
import { isDefined } from "../../base/collections";
import { type Splice, spliceBetween } from "../../base/splice";
import type { TextFile } from "../../readers/document";
import { parse, type Parsed } from "./parse";

/** Shorter text is as quickly parsed as kept. */
const SHORTEST_RUN = 120;

type Stretch = Pick<Splice, "start" | "end">;

/** Neighbouring items of one list in the earlier tree. */
interface UntouchedRun extends ts.ReadonlyTextRange {
  readonly items: readonly ts.Node[];
  readonly holder: ts.Node;
  readonly previous: ts.Node | undefined;
  /** How far the edit moves it. */
  readonly shift: number;
}

/** Gives the tree that `parse` would. It takes nodes out of `earlier`, which must not be used again. */
export function reparse(earlier: Parsed, file: TextFile): Parsed {
  const splice = spliceBetween(earlier.file.text, file.text);
  if (!splice) return earlier;
  const runs = isParsedTwice(earlier) ? [] : untouchedRuns(earlier, splice);
  if (runs.length === 0) return parse(file);
  const parsed = parseWithout(runs, file);
  const grafts = runs.map((run) => graftOf(run, parsed));
  if (isParsedTwice(parsed) || !grafts.every(isDefined)) return parse(file);
  for (const graft of grafts) graft();
  return parsed;
}

/** After a top-level `await (x)`, which it first takes for a call, TypeScript reads other statements again too. */
function isParsedTwice({ file }: Parsed): boolean {
  return (file as ts.SourceFile & { identifiers: ReadonlyMap<string, string> }).identifiers.has("await");
}

function itemsOf(node: ts.Node): readonly ts.Node[] | undefined {
  if (ts.isSourceFile(node) || ts.isBlock(node)) return node.statements;
  if (ts.isArrayLiteralExpression(node)) return node.elements;
  return ts.isObjectLiteralExpression(node) ? node.properties : undefined;
}

/** In the order of the text. */
function untouchedRuns({ file, errors }: Parsed, splice: Splice): UntouchedRun[] {
  // An error is reported only by parsing its text again.
  const starts = errors.map(({ start }) => start).sort((a, b) => a - b);
  const touched: Stretch[] = [splice, { start: starts[0] ?? Infinity, end: starts.at(-1) ?? Infinity }];
  const runs: UntouchedRun[] = [];

  function visit(holder: ts.Node): void {
    if (holder.end - holder.pos < SHORTEST_RUN) return;
    const list = itemsOf(holder);
    if (!list) return ts.forEachChild(holder, visit);
    let runStart = 0;
    for (const [index, item] of list.entries()) {
      // Where an item ends can depend on its neighbours, and for the last one on whatever follows the list.
      const [from, to] = [(list[index - 1] ?? holder).pos, list[index + 1]?.end];
      const isUntouched = to !== undefined && !touched.some(({ start, end }) => start <= to && from <= end);
      if (isUntouched) continue;
      keep(list.slice(runStart, index), holder, list[runStart - 1]);
      runStart = index + 1;
      visit(item);
    }
  }

  function keep(items: readonly ts.Node[], holder: ts.Node, previous: ts.Node | undefined): void {
    const [pos = 0, end = 0] = [items[0]?.pos, items.at(-1)?.end];
    if (end - pos >= SHORTEST_RUN)
      runs.push({ pos, end, items, holder, previous, shift: pos > splice.start ? splice.shift : 0 });
  }

  visit(file);
  return runs;
}

/** Each placeholder then has the range of its run. */
function parseWithout(runs: readonly UntouchedRun[], { path, text }: TextFile): Parsed {
  let shortened = "";
  /** From each offset of the shortened text on, how much was left out before it. */
  const gaps: { from: number; length: number }[] = [];
  let taken = 0;
  for (const { pos, end, holder, shift } of runs) {
    shortened += text.slice(taken, pos + shift) + (ts.isExpression(holder) ? "\n_" : "\n_;");
    taken = end + shift;
    gaps.push({ from: shortened.length, length: taken - shortened.length });
  }
  const { file, errors } = parse({ path, text: shortened + text.slice(taken) });
  const inFull = (offset: number): number => offset + (gaps.findLast(({ from }) => from <= offset)?.length ?? 0);
  move(file, inFull);
  file.text = text;
  const placed = errors.map(({ start, length, ...error }) => ({
    ...error,
    start: inFull(start),
    length: inFull(start + length) - inFull(start),
  }));
  return { file, errors: placed };
}

/** A function that puts the run in the place of its placeholder. Undefined if the edit changes how the run is read. */
function graftOf(run: UntouchedRun, { file, errors }: Parsed): (() => void) | undefined {
  const { pos, end, items, holder, previous, shift } = run;
  if (errors.some(({ start }) => pos + shift <= start && start < end + shift)) return;
  const placeholder = nodeAt(file, pos + shift, end + shift);
  const parent = placeholder?.parent;
  if (!parent || parent.kind !== holder.kind || (parent.flags ^ holder.flags) & ts.NodeFlags.ContextFlags) return;
  const list = itemsOf(parent) as ts.Node[];
  const before = list[list.indexOf(placeholder) - 1];
  if (before?.kind !== previous?.kind || before?.pos !== (previous && previous.pos + shift)) return;
  return () => {
    const later = list.splice(list.indexOf(placeholder)).slice(1);
    for (const item of items) {
      (item as { parent: ts.Node }).parent = parent;
      if (shift !== 0) move(item, (offset) => offset + shift);
    }
    for (const item of [...items, ...later]) list.push(item);
  };
}

/** The outermost node below `around` with exactly this range. */
function nodeAt(around: ts.Node, pos: number, end: number): ts.Node | undefined {
  const child = ts.forEachChild(around, (node) => (node.pos <= pos && end <= node.end ? node : undefined));
  return !child || (child.pos === pos && child.end === end) ? child : nodeAt(child, pos, end);
}

function move(top: ts.Node, to: (offset: number) => number): void {
  const moveRange = (range: ts.TextRange): void => {
    range.pos = to(range.pos);
    range.end = to(range.end);
  };
  const moveNode = (node: ts.Node): void => {
    moveRange(node);
    ts.forEachChild(node, moveNode, moveList);
  };
  const moveList = (list: ts.NodeArray<ts.Node>): void => {
    moveRange(list);
    for (const node of list) moveNode(node);
  };
  moveNode(top);
}
