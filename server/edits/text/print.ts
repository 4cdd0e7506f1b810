import { isRecord } from "../../base/collections";
import type { Style } from "./style";

/** TypeScript that is printed as it stands. Its lines are indented with tabs. */
export class Code {
  constructor(readonly text: string) {}
}

/** `inline` is one line, `expanded` is a line for each member, and `fit` is whichever suits the value. */
export type Layout = "inline" | "expanded" | "fit";

const LONGEST_INLINE = 72;

/** A value as JSON or TypeScript, with `\n` line ends and no margin. Members that are undefined are left out. */
export function print(value: unknown, style: Style, layout: Layout = "fit"): string {
  if (value instanceof Code) return value.text.replace(/^\t+/gm, (tabs) => style.indent.repeat(tabs.length));
  if (typeof value === "string") return printString(value, style.quote);
  if (!Array.isArray(value) && !isRecord(value)) return JSON.stringify(value);

  const inner = layout === "inline" ? layout : "fit";
  const members = Array.isArray(value)
    ? value.map((item) => print(item, style, inner))
    : Object.entries(value).flatMap(([key, item]) => (item === undefined ? [] : printMember(key, item, style, inner)));
  const [open, close, pad] = Array.isArray(value) ? ["[", "]", ""] : ["{", "}", " "];
  if (members.length === 0) return open + close;
  const inline = open + pad + members.join(", ") + pad + close;
  const isFlat = !Object.values(value).some((item) => isRecord(item) && !(item instanceof Code));
  const fits = layout === "inline" || (layout === "fit" && isFlat && inline.length <= LONGEST_INLINE);
  if (fits && !inline.includes("\n")) return inline;
  return `${open}${`\n${members.join(",\n")}`.replaceAll("\n", `\n${style.indent}`)}${style.lastComma}\n${close}`;
}

export function printMember(key: string, value: unknown, style: Style, layout: Layout): string {
  return `${printKey(key, style)}: ${print(value, style, layout)}`;
}

export function printKey(key: string, { isJson, quote }: Style): string {
  return !isJson && /^[A-Za-z_$][\w$]*$/.test(key) ? key : printString(key, quote);
}

export function printString(text: string, quote: string): string {
  const json = JSON.stringify(text);
  if (quote === '"') return json;
  const escaped = json.slice(1, -1).replace(/\\.|['`]|\$\{/g, (match) => {
    if (match === '\\"') return '"';
    return match === quote || (match === "${" && quote === "`") ? `\\${match}` : match;
  });
  return quote + escaped + quote;
}
