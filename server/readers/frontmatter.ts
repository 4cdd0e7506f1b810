import { type Document as YamlDocument, isMap, isNode, isScalar, isSeq, parseDocument, type YAMLError } from "yaml";
import { isRecord } from "../base/collections";
import { type Location, startOf } from "../base/location";
import { once } from "../base/memo";
import { messageOf } from "../base/wording";
import { FRONTMATTER } from "../platform/ravel";
import { DataNode, type Locator } from "./data";
import {
  brokenDocument,
  byteOrderMarkProblem,
  type DataDocument,
  nestingProblem,
  obstacleProblem,
  type Problem,
  type TextFile,
} from "./document";

/** Reads the YAML between the `---` lines of a Markdown file, and checks that a body follows. */
export function readFrontmatter(file: TextFile, bodyName: string): DataDocument {
  const { path, text, obstacle } = file;
  if (obstacle) return brokenDocument(obstacleProblem(path, obstacle));
  const [, fence, yaml = "", body = ""] = FRONTMATTER.exec(text) ?? [];
  if (fence === undefined) return brokenDocument(missingFrontmatter(file));

  const spanOf = (start: number, end: number): Location => ({
    path,
    start: fence.length + Math.min(start, yaml.length),
    end: fence.length + Math.min(end, yaml.length),
  });
  const parsed = parseYaml(yaml, spanOf);
  if ("problem" in parsed) return brokenDocument(parsed.problem);

  const problems: Problem[] = [];
  if (file.hasByteOrderMark)
    problems.push(byteOrderMarkProblem(path, "Ravel does not see the frontmatter and refuses the file"));
  if (body.trim() === "") {
    const start = text.indexOf("---", fence.length + yaml.length);
    const message = `Ravel refuses this file, because nothing follows the frontmatter. Write ${bodyName} below it.`;
    problems.push({ code: "invalid-config", at: { path, start, end: start + 3 }, message });
  }
  // Trees are large, and only a finding needs one, so the text is parsed again then.
  const tree = once(() => parseDocument(yaml));
  return { path, problems, isBroken: false, root: new DataNode(locator(path, tree, spanOf), parsed.value) };
}

type SpanOf = (start: number, end: number) => Location;

function parseYaml(yaml: string, spanOf: SpanOf): { value: unknown } | { problem: Problem } {
  const syntax = (at: Location, message: string): { problem: Problem } => ({
    problem: { code: "syntax", at, message },
  });
  const tooDeep = { problem: nestingProblem(spanOf(0, 0).path) };
  try {
    const document = parseDocument(yaml, { prettyErrors: false, logLevel: "silent" });
    const [error] = document.errors;
    if (error)
      return error.code === "RESOURCE_EXHAUSTION" ? tooDeep : syntax(spanOf(...error.pos), yamlCause(error, yaml));
    const value: unknown = document.toJS() ?? {};
    return isRecord(value) ? { value } : syntax(spanOf(0, yaml.length), 'The frontmatter must be "key: value" lines.');
  } catch (error) {
    return error instanceof RangeError ? tooDeep : syntax(spanOf(0, 0), `Invalid YAML: ${messageOf(error)}.`);
  }
}

function yamlCause(error: YAMLError, yaml: string): string {
  if (/[:-]\u00a0/.test(yaml)) return "Invalid YAML: a no-break space (U+00A0) stands where a plain space belongs.";
  const advice = error.code === "BLOCK_AS_IMPLICIT_KEY" ? ' Put a value that holds ": " in quotes.' : "";
  return `Invalid YAML: ${error.message}.${advice}`;
}

function missingFrontmatter({ path, text }: TextFile): Problem {
  const opening = /^(\s*)---([^\S\r\n]*)(\r?\n)?/.exec(text);
  if (!opening) {
    const message = 'Ravel needs frontmatter here: a line "---", then "name: …", then another "---".';
    return { code: "invalid-config", at: startOf(path), message };
  }
  const [, before = "", after = "", lineEnd] = opening;
  const at = { path, start: before.length, end: before.length + 3 + after.length };
  const cause = before
    ? 'Blank space comes before the opening "---"'
    : after
      ? 'The opening "---" has a space after it'
      : lineEnd
        ? 'The frontmatter is empty or has no closing "---"'
        : 'The opening "---" is not followed by an LF or CRLF line end';
  return {
    code: "syntax",
    at,
    message: `${cause}, so Ravel does not see the frontmatter and refuses the file. Start the file with a line of exactly "---", and end the fields with another.`,
  };
}

function locator(path: string, tree: () => YamlDocument, spanOf: SpanOf): Locator {
  const rangeOf = (node: unknown): Location | undefined =>
    isNode(node) && node.range && node.range[1] > node.range[0] ? spanOf(node.range[0], node.range[1]) : undefined;
  return (dataPath, part) => {
    let node: unknown = tree().contents;
    let key: Location = { path, start: 0, end: 3 };
    for (const step of dataPath) {
      const pair = isMap(node)
        ? node.items.find((item) => isScalar(item.key) && String(item.key.value) === step)
        : undefined;
      const next: unknown = isSeq(node) ? node.items[Number(step)] : pair?.value;
      if (!pair && !next) return key;
      key = rangeOf(pair?.key ?? next) ?? key;
      node = next;
    }
    return part === "key" ? key : (rangeOf(node) ?? key);
  };
}
