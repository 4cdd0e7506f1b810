import detectIndent from "detect-indent";
import type { TextFile } from "../../readers/document";

/** How a file is written, so that new text looks as if its author had typed it. */
export interface Style {
  readonly isJson: boolean;
  readonly eol: string;
  /** One level. */
  readonly indent: string;
  readonly quote: string;
  /** What ends a statement. */
  readonly semicolon: string;
  /** What follows the last item of a list that has one item to a line. */
  readonly lastComma: string;
}

/** A file with no text yet gets the common style. */
export function styleOf({ path, text }: Pick<TextFile, "path" | "text">): Style {
  const isJson = path.endsWith(".json");
  const times = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const code = text.replace(/^\s*(?:\/?\*|\/\/).*\n/gm, "");
  return {
    isJson,
    eol: times(/\r\n/g) * 2 > times(/\n/g) ? "\r\n" : "\n",
    indent: detectIndent(code).indent || "  ",
    quote: !isJson && times(/(?:[:(]|from) ?'/g) > times(/(?:[:(]|from) ?"/g) ? "'" : '"',
    semicolon: text === "" || /;\s*$/m.test(code) ? ";" : "",
    lastComma: !isJson && (text === "" || /,\r?\n[ \t]*[\]}]/.test(text)) ? "," : "",
  };
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

/** The blank space that starts the line of this offset. */
export function marginAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, offset)))?.[0] ?? "";
}

export function startsLine(text: string, offset: number): boolean {
  return text.slice(lineStart(text, offset), offset).trim() === "";
}

/** Gives generated lines the file's line ends, and the margin of the place where they go. */
export function placed(lines: string, { eol }: Style, margin = ""): string {
  return lines.replaceAll("\n", eol + margin);
}
