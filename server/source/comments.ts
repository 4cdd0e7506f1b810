import type * as ts from "typescript";
import type { Location } from "../base/location";
import type { Silence } from "../readers/plugin-facts";

const DIRECTIVE = /\/[/*]\s*plugwright-(disable-next-line|disable-line|read-only)\b(.*)/g;

export function silencesIn(file: ts.SourceFile): Silence[] {
  return directivesIn(file)
    .filter(({ name }) => name !== "read-only")
    .map(({ line, rest }) => ({ line, codes: rest.replace(/(?:\s--|\*\/).*/, "").match(/[\w-]+/g) ?? [] }));
}

/** The lines on which a comment says that a call only reads. */
export function readOnlyLinesIn(file: ts.SourceFile): Location[] {
  return directivesIn(file).flatMap(({ name, line }) => (name === "read-only" ? [line] : []));
}

function directivesIn(file: ts.SourceFile): { name: string; rest: string; line: Location }[] {
  const { text, fileName: path } = file;
  const lineAt = (offset: number): Location => {
    const end = text.indexOf("\n", offset);
    return { path, start: text.lastIndexOf("\n", offset - 1) + 1, end: end < 0 ? text.length : end };
  };
  return [...text.matchAll(DIRECTIVE)].map(({ 0: whole, 1: name = "", 2: rest = "", index }) => {
    const own = lineAt(index + 1);
    const standsAlone = text.slice(own.start, index).trim() === "" && !/\*\/\s*\S/.test(whole);
    const isForNext = name === "disable-next-line" || (name === "read-only" && standsAlone);
    return { name, rest, line: isForNext ? lineAt(own.end + 1) : own };
  });
}
