import * as ts from "typescript";
import type { Location } from "../base/location";
import { getOrAdd } from "../base/memo";
import type { Silence } from "../readers/facts/code";
import { locate } from "./locate";

const DIRECTIVE = /(?:\/\/|\/\*\*?)\s*plugwright-(disable-next-line|disable-line|read-only)\b(.*)/g;

export function silencesIn(file: ts.SourceFile): Silence[] {
  return directivesIn(file)
    .filter(({ name }) => name !== "read-only")
    .map(({ line, rest }) => ({ line, codes: rest.replace(/(?:\s--|\*\/).*/, "").match(/[\w-]+/g) ?? [] }));
}

const readOnlyMarks = new WeakMap<ts.SourceFile, Location[][]>();

/** For each comment that says a call only reads, where to look for that call: its line, then the statement around that. */
export function readOnlyMarksIn(file: ts.SourceFile): Location[][] {
  return getOrAdd(readOnlyMarks, file, () => findReadOnlyMarks(file));
}

function findReadOnlyMarks(file: ts.SourceFile): Location[][] {
  return directivesIn(file)
    .filter(({ name }) => name === "read-only")
    .map(({ line }) => {
      const [space = ""] = /^(?:\s|\/\/.*|\/\*[^]*?\*\/)*/.exec(file.text.slice(line.start)) ?? [];
      const statement = simpleStatementAt(file, line.start + space.length);
      return statement ? [line, locate(statement)] : [line];
    });
}

/** The innermost statement or arrow body, unless other statements or functions lie inside it. */
function simpleStatementAt(file: ts.SourceFile, offset: number): ts.Node | undefined {
  const holdsCode = (node: ts.Node): boolean =>
    ts.isBlock(node) || ts.isFunctionLike(node) || (ts.forEachChild(node, holdsCode) ?? false);
  let found: ts.Node | undefined;
  const descend = (node: ts.Node): void => {
    if (offset < node.pos || offset >= node.end) return;
    if (ts.isStatement(node) || (ts.isArrowFunction(node.parent) && node.parent.body === node)) found = node;
    ts.forEachChild(node, descend);
  };
  ts.forEachChild(file, descend);
  return found && !holdsCode(found) ? found : undefined;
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
