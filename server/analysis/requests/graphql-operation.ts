import { UNKNOWN_PART } from "./routes";

const STRINGS_AND_COMMENTS = /"""(?:\\"""|[^])*?"""|"(?:[^"\\\n]|\\.)*"|#[^\r\n]*/g;
const DEFINITION = /^[\s,]*(?:(query|mutation|subscription|fragment)\b\s*(\w*)[^{]*)?\{$/;

/**
 * The kind of operation that a server runs for this GraphQL document. Undefined for any other text, and where an
 * unknown part could decide. With no name, a server refuses a second operation, so none can hide after the first.
 */
export function operationOf(document: string, name?: string): "query" | "mutation" | undefined {
  const code = document.replace(STRINGS_AND_COMMENTS, "");
  // JSON starts with a brace too.
  if (/^\s*\{\s*(?![\s\w.\0])/.test(code)) return undefined;
  const heads = headsOf(code);
  const operations = heads.map((head) => DEFINITION.exec(head.replaceAll(UNKNOWN_PART, " ")));
  const named = operations.filter((each) => name && each?.[1] !== "fragment" && each?.[2] === name);
  const candidates = (named.length > 0 ? named : operations).filter((each) => each?.[1] !== "fragment");
  if (candidates.some((each) => each?.[1] === "mutation")) return "mutation";
  const [first] = candidates;
  if (!first || candidates.some((each) => !each || each[1] === "subscription")) return undefined;
  const lead = heads.slice(0, operations.indexOf(first) + 1).join("");
  const mayHideOne = lead.includes(UNKNOWN_PART) || (name && named.length === 0 && document.includes(UNKNOWN_PART));
  return mayHideOne ? undefined : "query";
}

/** What stands before each outermost brace, with that brace. A variable's default may have braces of its own. */
function headsOf(code: string): string[] {
  const heads: string[] = [];
  let [depth, head] = [0, ""];
  for (const [piece] of code.matchAll(/[{}()]|[^{}()]+/g)) {
    if (depth === 0) head += piece;
    if (depth === 0 && piece === "{") {
      heads.push(head);
      head = "";
    }
    depth += "{(".includes(piece) ? 1 : "})".includes(piece) ? -1 : 0;
  }
  return heads;
}
