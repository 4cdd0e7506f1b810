import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { LIMITS } from "../base/limits";
import { startOf } from "../base/location";
import { once } from "../base/memo";
import { DataNode, type DataPath, type Locator } from "./data";
import {
  brokenDocument,
  byteOrderMarkProblem,
  type DataDocument,
  nestingProblem,
  obstacleProblem,
  type Problem,
  type TextFile,
} from "./document";

/**
 * Reads strict JSON. Comments and trailing commas are problems, but the meaning is plain, so the facts stand.
 * `leastText` is the shortest valid file of the format, which the author of an empty one is advised to write.
 */
export function readJson(file: TextFile, leastText: string | null = "{}"): DataDocument {
  const { path, text, obstacle } = file;
  if (obstacle) return brokenDocument(obstacleProblem(path, obstacle));
  if (isTooDeep(text)) return brokenDocument(nestingProblem(path));
  if (text.trim() === "") {
    const message = `The file is empty, which is not valid JSON. ${leastText ? `Write ${leastText} in it` : "Fill it in"}, or delete it.`;
    return brokenDocument({ code: "syntax", at: startOf(path), message, suggestion: leastText ?? undefined });
  }
  const tree = once(() => parseTree(text));
  const locate = locator(path, tree);
  try {
    return { path, problems: [], isBroken: false, root: new DataNode(locate, JSON.parse(text) as unknown) };
  } catch {
    const serious = parseErrors(text, true);
    const errors = serious.length > 0 ? serious.slice(0, 1) : parseErrors(text, false).slice(0, LIMITS.problemsPerFile);
    const recovered = tree();
    return {
      path,
      problems: errors.flatMap((error) => syntaxProblem(file, error, serious.length === 0)),
      isBroken: serious.length > 0,
      root: new DataNode(locate, recovered && (getNodeValue(recovered) as unknown)),
    };
  }
}

/** Ravel hands a file's text straight to `JSON.parse`, which refuses a byte order mark. */
export function readRavelJson(file: TextFile): DataDocument {
  const document = readJson(file);
  if (!file.hasByteOrderMark) return document;
  return { ...document, problems: [byteOrderMarkProblem(file.path, "Ravel cannot parse it"), ...document.problems] };
}

function isTooDeep(text: string): boolean {
  if (text.split(/[[{]/, LIMITS.nesting + 1).length <= LIMITS.nesting) return false;
  let depth = 0;
  let inString = false;
  for (let index = 0; index < text.length && depth <= LIMITS.nesting; index++) {
    const char = text[index];
    if (inString) {
      if (char === "\\") index++;
      else inString = char !== '"' && char !== "\n";
    } else if (char === '"') inString = true;
    else if (char === "[" || char === "{") depth++;
    else if ((char === "]" || char === "}") && depth > 0) depth--;
  }
  return depth > LIMITS.nesting;
}

function parseErrors(text: string, lenient: boolean): ParseError[] {
  const errors: ParseError[] = [];
  parseTree(text, errors, { allowTrailingComma: lenient, disallowComments: !lenient });
  return errors;
}

const CAUSES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidCommentToken: "JSON allows no comments. Remove this one.",
  PropertyNameExpected: "A key in double quotes is expected here.",
  ValueExpected: "A value is expected here.",
  ColonExpected: "A colon is missing before this.",
  CommaExpected: "A comma is missing before this.",
  CloseBraceExpected: "A closing } is missing.",
  CloseBracketExpected: "A closing ] is missing.",
  EndOfFileExpected: "There is more text after the end of the JSON value.",
  UnexpectedEndOfString: "This string has no closing quote.",
  InvalidEscapeCharacter: "This string has a backslash that starts no escape. Write \\\\ for a backslash.",
  InvalidCharacter: "This string holds a tab or another control character. Escape it.",
};

function syntaxProblem({ path, text }: TextFile, error: ParseError, isOtherwiseValid: boolean): Problem[] {
  const name = printParseErrorCode(error.error);
  const problem = (start: number, end: number, message: string): Problem[] => [
    { code: "syntax", at: { path, start, end: Math.min(end, text.length) }, message, isCommonSyntax: true },
  ];
  if (isOtherwiseValid && name !== "InvalidCommentToken") {
    // The parser reports a trailing comma in an object twice.
    if (name !== "ValueExpected") return [];
    const comma = text.lastIndexOf(",", error.offset);
    return problem(comma, comma + 1, "JSON allows no comma after the last item. Remove it.");
  }
  const cause =
    name === "InvalidSymbol" ? symbolCause(text.slice(error.offset, error.offset + error.length)) : CAUSES[name];
  return problem(error.offset, error.offset + error.length, cause ?? "This is not valid JSON.");
}

function symbolCause(symbol: string): string {
  if (/^['‘’“”]/.test(symbol)) return 'JSON strings take straight double quotes (").';
  if (symbol.startsWith("```")) return "This is a Markdown code fence. Remove it, and the closing one.";
  if (/^(?:<{7}|={7}|>{7})/.test(symbol)) return "This is a merge conflict marker. Resolve the conflict.";
  const invisible = /[\p{Z}\p{C}]/u.exec(symbol)?.[0].codePointAt(0);
  if (invisible === undefined) return "This is not a JSON value. Keys and text go in double quotes.";
  return `JSON does not allow the invisible character U+${invisible.toString(16).toUpperCase().padStart(4, "0")} here.`;
}

function locator(path: string, tree: () => Node | undefined): Locator {
  return (dataPath, part) => {
    const root = tree();
    if (!root) return startOf(path);
    const { node, isExact } = nodeAt(root, dataPath);
    if (isExact && part === "value") return { path, start: node.offset, end: node.offset + node.length };
    const key = node.parent?.type === "property" ? node.parent.children?.[0] : undefined;
    const length = key?.length ?? (node.children ? 1 : node.length);
    return { path, start: (key ?? node).offset, end: (key ?? node).offset + length };
  };
}

function nodeAt(root: Node, dataPath: DataPath): { node: Node; isExact: boolean } {
  let node = root;
  for (const key of dataPath) {
    // Of two equal keys the last counts, as in JSON.parse.
    const next =
      node.type === "array"
        ? node.children?.[Number(key)]
        : node.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1];
    if (!next) return { node, isExact: false };
    node = next;
  }
  return { node, isExact: true };
}
