/** Edits that only TypeScript needs. */
import { getOrAdd } from "../../base/memo";
import type { Location } from "../../base/location";
import type { Plugin } from "../../model/team/team";
import type { Syntax } from "../../readers/syntax";
import { type Edit, insert } from "../change";
import { ancestry, codeAt, descendants, type Editable, textOf } from "./editable";
import { contentEnd } from "./lists";
import { lineStart, marginAt, placed, startsLine } from "./style";

/** A comment on the line before is meant for this line, so nothing may come between the two. */
const FOR_NEXT_LINE = /-next-line\b|@ts-(?:expect-error|ignore)|prettier-ignore|plugwright-read-only/;

/** Undefined where a comment cannot stand, as inside a template. */
export function commentAbove(code: Editable, at: Location, comment: string): Edit[] | undefined {
  const { text, style } = code;
  const start = lineStart(text, at.start);
  const isInText = ancestry(code.node).some((node) => isText(node) && node.start < start);
  if (isInText || FOR_NEXT_LINE.test(lineBefore(text, start))) return undefined;
  return [insert(at.path, start, `${marginAt(text, start)}// ${comment}${style.eol}`)];
}

export function lineBefore(text: string, offset: number): string {
  const start = lineStart(text, offset);
  return start === 0 ? "" : text.slice(lineStart(text, start - 1), start);
}

export function addStatement(block: Editable, statement: string): Edit {
  const { node, text, style } = block;
  const [last, end] = [node.children.at(-1), contentEnd(block)];
  const line = statement + style.semicolon;
  if (!startsLine(text, node.end - 1)) {
    const separator = last && !textOf(block, last).endsWith(";") ? "; " : " ";
    return insert(node.path, end, separator + line + (end === node.end - 1 ? " " : ""));
  }
  const margin =
    last && startsLine(text, last.start) ? marginAt(text, last.start) : marginAt(text, node.end - 1) + style.indent;
  return insert(node.path, end, placed(`\n${line}`, style, margin));
}

/** Indents all lines of a node but its first by one level, except those that are part of a template's text. */
export function indentLines(code: Editable): Edit[] {
  const { node, style } = code;
  const texts = descendants(node).filter(isText);
  return [...textOf(code, node).matchAll(/\n(?![ \t]*\r?\n)/g)]
    .map(({ index }) => node.start + index + 1)
    .filter((offset) => !texts.some(({ start, end }) => start < offset && offset < end))
    .map((offset) => insert(node.path, offset, style.indent));
}

/** A node's text for a place with no margin. The lines of a template's text stay as they are. */
export function outdented(code: Editable): string {
  const { node, text } = code;
  const texts = descendants(node).filter(isText);
  return textOf(code, node).replace(new RegExp(`\\n${marginAt(text, node.start)}`, "g"), (match, index: number) =>
    texts.some(({ start, end }) => start < node.start + index && node.start + index < end) ? match : "\n",
  );
}

export function enclosingFunction(node: Syntax): Syntax | undefined {
  return ancestry(node.parent).find(({ kind }) => kind === "function");
}

/** The whole function whose head lies at this place. Empty if there is none. */
export function functionText(plugin: Plugin, head: Location): string {
  const code = codeAt(plugin, head);
  const node = ancestry(code?.node).find(({ kind }) => kind === "function");
  return code && node ? textOf(code, node) : "";
}

/** Empty when the function is async already. */
export function makeAsync(code: Editable, fn: Syntax): Edit[] {
  const text = textOf(code, fn);
  const modifiers = /^(?:(?:export|default|public|private|protected|static|override)\s+)*/.exec(text)?.[0].length ?? 0;
  return /^async\b/.test(text.slice(modifiers)) ? [] : [insert(fn.path, fn.start + modifiers, "async ")];
}

function isText({ kind }: Syntax): boolean {
  return kind === "template" || kind === "string";
}

const ZOD_IMPORT =
  /^import\s+(?!type\b)(?:\*\s*as\s+([\w$]+)|([\w$]+)|\{[^}]*?(?<!type\s+)\b(z)\b(?:\s+as\s+([\w$]+))?)[^]*["']zod(?:\/v[34])?["']/;

export function zodNameIn(file: Editable): string | undefined {
  const imports = file.node.children.filter(({ kind }) => kind === "import");
  return imports.map((node) => ZOD_IMPORT.exec(textOf(file, node))?.findLast(Boolean)).find(Boolean);
}

const namesByNode = new WeakMap<Syntax, ReadonlySet<string>>();

/** Cached, since each finding's fix may ask about the same whole file. */
export function namesIn(node: Syntax): ReadonlySet<string> {
  return getOrAdd(namesByNode, node, () => {
    const names = descendants(node).flatMap(({ kind, value, key }) =>
      kind === "variable" && key ? [...namesIn(key)] : kind === "name" && value !== undefined ? [value] : [],
    );
    return new Set(names);
  });
}

export function unusedName(wanted: string, taken: ReadonlySet<string>): string {
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted}${number}`;
  return name;
}
