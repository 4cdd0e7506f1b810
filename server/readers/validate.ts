import type * as z from "zod";
import { isRecord } from "../base/collections";
import { LIMITS } from "../base/limits";
import { didYouMean, list, nearMiss, quote } from "../base/wording";
import { type DataNode, type DataPath, UNKNOWN_DATA } from "./data";
import type { DataDocument, Problem } from "./document";
import { keysOf, optionsOf, schemasAt } from "./schema-at";

export interface Format {
  readonly schema: z.ZodType;
  /** A further sentence for a mistake that is common in this format. */
  readonly advice?: (node: DataNode) => string | undefined;
  /** The platform is not known to refuse unknown keys, so one that misspells nothing is only a warning. */
  readonly allowsUnknownKeys?: boolean;
}

/** What authors bring from other tools, and the word that these formats use. */
const SYNONYMS = new Map(
  Object.entries({
    auto: ["allow", "allowed", "always", "automatic"],
    ask: ["confirm", "prompt", "approve", "approval", "manual"],
    deny: ["block", "blocked", "never", "disallow", "denied"],
    read: ["readonly", "read-only", "read_only"],
    destructive: ["delete"],
    always: ["required", "ask"],
    none: ["never", "auto"],
    tenant: ["team", "org"],
    http: ["streamable-http", "streamable_http", "streamableHttp"],
    streamable_http: ["http"],
    mcp_server: ["mcp"],
    type: ["transport"],
    policy: ["permission"],
    mcpServers: ["servers"],
    description: ["desc"],
    active: ["enabled"],
    pluginIds: ["dependencies"],
  }),
);

/** Adds a format's problems to a document's. Half-typed text is not validated. */
export function validated(document: DataDocument, format: Format): DataDocument {
  if (document.isBroken) return document;
  const problems = validate(document.root, format);
  return problems.length === 0 ? document : { ...document, problems: [...document.problems, ...problems] };
}

export function validate(root: DataNode, format: Format): Problem[] {
  const issues = format.schema.safeParse(root.value).error?.issues.slice(0, LIMITS.problemsPerFile);
  if (!issues) return [];
  const problems = issues.flatMap((issue) => {
    const node = root.descend(issue.path as DataPath);
    if (node.value === UNKNOWN_DATA) return [];
    if (issue.code !== "unrecognized_keys") return [badValue(root, node, issue, format)];
    return issue.keys.slice(0, LIMITS.problemsPerFile).map((key) => unknownKey(root, node, key, format));
  });
  // A misspelt key is one mistake, not an unknown key and a missing one.
  const isMisspelt = ({ node }: Problem): boolean =>
    node?.exists === false &&
    problems.some((other) => other.suggestion === node.key && other.node?.parent?.value === node.parent?.value);
  return problems
    .filter((problem) => !isMisspelt(problem))
    .map((problem) => {
      const advice = problem.node && format.advice?.(problem.node);
      return advice ? { ...problem, message: `${problem.message} ${advice}` } : problem;
    });
}

export function suggest(written: string, candidates: readonly string[]): string | undefined {
  return candidates.find((candidate) => SYNONYMS.get(candidate)?.includes(written)) ?? nearMiss(written, candidates);
}

export function invalid(node: DataNode, message: string, more: Partial<Problem> = {}): Problem {
  return { code: "invalid-config", at: node.anchor, node, message, ...more };
}

function unknownKey(root: DataNode, holder: DataNode, key: string, { schema, allowsUnknownKeys }: Format): Problem {
  const node = holder.get(key);
  const allowed = keysOf(schemasAt(schema, holder, root));
  const suggestion = suggest(
    key,
    allowed.filter((candidate) => !holder.get(candidate).exists),
  );
  const choices = allowed.length <= 9 ? ` The keys here are ${list(allowed, "and", 9)}.` : "";
  return invalid(node, `Unknown key ${quote(key)}.${didYouMean(suggestion) || choices}`, {
    at: node.keyAt,
    suggestion,
    severity: allowsUnknownKeys && suggestion === undefined ? "warning" : "error",
  });
}

function badValue(root: DataNode, node: DataNode, issue: z.core.$ZodIssue, { schema }: Format): Problem {
  const name = nameOf(node);
  const options = optionsOf(schemasAt(schema, node, root));
  const choices = list(options.map(quote), "or");
  if (!node.exists) return invalid(node, `${name} is missing.${choices && ` It must be ${choices}.`}`);
  if (choices) {
    const suggestion = typeof node.value === "string" ? suggest(node.value, options) : undefined;
    return invalid(node, `${name} must be ${choices}.${didYouMean(suggestion)}`, { suggestion });
  }
  return invalid(node, `${name} ${requirement(issue, node.value)}.`);
}

const TYPE_NAMES: Readonly<Record<string, string>> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  record: "an object",
};

/** Never repeats the value, which may be a secret in the wrong place. */
function requirement(issue: z.core.$ZodIssue, value: unknown): string {
  switch (issue.code) {
    case "invalid_type": {
      const type = Array.isArray(value) ? "array" : isRecord(value) ? "object" : typeof value;
      const actual = value === null ? "empty" : issue.expected === "int" ? "a fraction" : (TYPE_NAMES[type] ?? type);
      return `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}, but it is ${actual}`;
    }
    case "too_small":
      if (issue.origin === "string") return "must not be empty";
      return `must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}`;
    case "too_big":
      return `must be at most ${issue.maximum}${issue.origin === "string" ? " characters long" : ""}`;
    default:
      return issue.message;
  }
}

function nameOf({ key, parent }: DataNode): string {
  if (typeof key === "string") return quote(key);
  return typeof parent?.key === "string" ? `Each item of ${quote(parent.key)}` : parent ? "Each item" : "The top level";
}
