/** Adds and removes the items of an array or the members of an object, and leaves the others' text as it is. */
import type { Location } from "../../base/location";
import type { Syntax } from "../../readers/syntax";
import { type Edit, insert, replace } from "../change";
import { type Editable, textOf } from "./editable";
import { type Layout, print } from "./print";
import { lineStart, marginAt, placed, startsLine } from "./style";

const COMMA_NEXT = /^(?:\s|\/\/.*(?!.)|\/\*(?:(?!\*\/)[^])*\*\/)*,/;

/** Adds values to an array, laid out like its last item. They go at the end, or before the given item. */
export function addItems(list: Editable, values: readonly unknown[], before?: Syntax): Edit[] {
  const last = list.node.children.at(-1);
  const layout: Layout = last?.kind !== "object" ? "fit" : textOf(list, last).includes("\n") ? "expanded" : "inline";
  const items = values.map((value) => print(value, list.style, layout));
  return addPrinted(list, items, before);
}

export function addPrinted(list: Editable, items: readonly string[], before?: Syntax): Edit[] {
  const { node, text, style } = list;
  const neighbour = before ?? node.children.at(-1);
  if (items.length === 0) return [];
  if (!neighbour) return [fillEmpty(list, items)];

  const margin = marginAt(text, neighbour.start);
  const isStacked = startsLine(text, neighbour.start) || startsLine(text, node.end - 1);
  const separator = isStacked ? "\n" : " ";
  const added = (lines: string): string => placed(lines, style, margin);
  const joined = items.join(`,${separator}`);
  if (before) return [insert(node.path, before.start, added(`${joined},${separator}`))];
  if (!isStacked) return [insert(node.path, neighbour.end, added(`, ${joined}`))];

  // The new lines go after any comment that follows the last item.
  const hasComma = commaAfter(text, neighbour) !== undefined;
  const lines = insert(node.path, contentEnd(list), added(`\n${joined}${hasComma ? "," : ""}`));
  return hasComma ? [lines] : [insert(node.path, neighbour.end, ","), lines];
}

function fillEmpty(list: Editable, items: readonly string[]): Edit {
  const { node, text, style } = list;
  const at = { path: node.path, start: contentEnd(list), end: node.end - 1 };
  const isPlain = (item: string): boolean => !/[\n{]/.test(item);
  if (node.kind === "array" && !textOf(list, node).includes("\n") && items.every(isPlain))
    return replace(at, items.join(", "));
  const margin = marginAt(text, node.start);
  const lines = placed(`\n${items.join(",\n")}${style.lastComma}`, style, margin + style.indent);
  return replace(at, lines + style.eol + margin);
}

/** Where the blank space before the closing bracket starts. */
export function contentEnd({ node, text }: Editable): number {
  return text.slice(0, node.end - 1).trimEnd().length;
}

/** Removes items or members with their commas, and with their lines where they have those to themselves. */
export function removeItems({ node, text }: Editable, isUnwanted: (item: Syntax, index: number) => boolean): Edit[] {
  const runs: Location[] = [];
  let run: Location | undefined;
  for (const [index, item] of node.children.entries()) {
    if (!isUnwanted(item, index)) run = undefined;
    else if (run) runs[runs.length - 1] = run = { ...run, end: item.end };
    else runs.push((run = { path: item.path, start: item.start, end: item.end }));
  }
  return runs.flatMap((each) => removeRun(text, node, each));
}

/** Removes the item or the member whose value this is. Undefined for a value that is neither. */
export function removeValue(value: Editable | undefined): Edit[] | undefined {
  const item = value?.node.parent?.kind === "property" ? value.node.parent : value?.node;
  const list = item?.parent;
  if (!value || (list?.kind !== "array" && list?.kind !== "object")) return undefined;
  return removeItems({ ...value, node: list }, ({ start }) => start === item?.start);
}

function removeRun(text: string, parent: Syntax, run: Location): Edit[] {
  const { path } = run;
  const cut = (start: number, end: number): Edit => replace({ path, start, end }, "");
  const comma = commaAfter(text, run);
  const end = comma === undefined ? run.end : comma + 1;
  if (text.slice(parent.start + 1, run.start).trim() === "" && text.slice(end, parent.end - 1).trim() === "")
    return [cut(parent.start + 1, parent.end - 1)];

  const [spaces = "", lineEnd] = /^([ \t]*)(\r?\n)?/.exec(text.slice(end))?.slice(1) ?? [];
  const ownLines =
    lineEnd && startsLine(text, run.start)
      ? cut(lineStart(text, run.start), end + spaces.length + lineEnd.length)
      : undefined;
  if (comma !== undefined) return [ownLines ?? cut(run.start, end + spaces.length)];

  // The last item takes the comma before it along.
  const previous = parent.children.findLast((item) => item.end <= run.start);
  const before = previous && commaAfter(text, previous);
  if (before === undefined) return [ownLines ?? cut(run.start, end)];
  const isBare = text.slice(before + 1, run.start).trim() === "";
  return isBare ? [cut(before, end)] : [cut(before, before + 1), ownLines ?? cut(run.start, end)];
}

function commaAfter(text: string, { end }: Location): number | undefined {
  const match = COMMA_NEXT.exec(text.slice(end));
  return match ? end + match[0].length - 1 : undefined;
}
