import { createScanner, stripComments } from "jsonc-parser";
import { parseDocument } from "yaml";
import { startOf } from "../base/location";
import { classifyNext, type CursorReader, findMark, MARK, tokenAt, withMark } from "./cursor";
import { DataNode } from "./data";
import { readJson } from "./json";

export const jsonCursor: CursorReader = (file, offset) => {
  const token = tokenAt(file, offset, /[\w$.-]+/g);
  if (!token) return undefined;
  const { container, previous, previousEnd } = scanJson(file.text.slice(0, token.at.start));
  const slot = container === "{" && previous !== ":" ? "key" : "value";
  const next = classifyNext(stripComments(file.text.slice(token.at.end)).trimStart().charAt(0));
  const lacksComma = container !== undefined && !"{[,:".includes(previous);
  const value = slot === "key" && next !== "colon" ? ":null" : "";
  const marked = withMark(file, token, `${lacksComma ? "," : ""}"${MARK}"${value}${next === "item" ? "," : ""}`);
  const node = findMark(readJson(marked).root);
  return (
    node && { syntax: "json", token, slot, node, marked, next, missingComma: lacksComma ? previousEnd : undefined }
  );
};

/** The bracket that is still open at the end of the text, and the last token. */
function scanJson(text: string): { container: string | undefined; previous: string; previousEnd: number } {
  const scanner = createScanner(text, true);
  const open: string[] = [];
  let [previous, previousEnd] = ["", 0];
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    [previous, previousEnd] = [text.charAt(scanner.getTokenOffset()), scanner.getPosition()];
    if ("{[".includes(previous)) open.push(previous);
    else if ("}]".includes(previous)) open.pop();
  }
  return { container: open.at(-1), previous, previousEnd };
}

/** The closing line may not be typed yet. */
const OPEN_FRONTMATTER = /^---\r?\n([\s\S]*?)(?:\r?\n---|$)/;
const PLAIN_SCALAR = /[^\s:,[\]{}#-][^:,[\]{}#]*/g;

export const frontmatterCursor: CursorReader = (file, offset) => {
  const token = tokenAt(file, offset, PLAIN_SCALAR);
  if (!token) return undefined;
  const before = file.text.slice(0, token.at.start);
  const next = file.text.charAt(token.at.end) === ":" ? "colon" : "end";
  const isInFlowList = /(?:: +\[|:\s*\n +\[)[^\]]*$/.test(before);
  const startsKey = /\n *$/.test(before) && !isInFlowList && next !== "colon";
  const marked = withMark(file, token, startsKey ? `${MARK}:` : before.endsWith(":") ? ` ${MARK}` : MARK);
  const node = findMark(
    new DataNode(() => startOf(file.path), parseLeniently(OPEN_FRONTMATTER.exec(marked.text)?.[1])),
  );
  return node && { syntax: "yaml", token, slot: node.key === MARK ? "key" : "value", node, marked, next };
};

function parseLeniently(yaml = ""): unknown {
  try {
    // Without aliases the data cannot hold itself.
    return parseDocument(yaml, { logLevel: "silent" }).toJS({ maxAliasCount: 0 });
  } catch {
    return undefined;
  }
}
