/** What evaluating an MCP server's entry file reveals. Plain data: nothing here needs TypeScript's parser to be loaded. */
import type { Located, Location } from "../../base/location";
import { DataNode, UNKNOWN_DATA } from "../data";
import type { CodeFacts, Note, PluginInputs, ToolFacts } from "./code";
import { readSafety, type Safety } from "../safety";

export type ServerReader = (entry: string, inputs: PluginInputs) => ServerFacts;

export interface ServerFacts extends CodeFacts {
  /** One for each name, in the order of registration. */
  readonly tools: readonly ServerToolFacts[];
  /** Why it may have more tools. Each message completes "…, because". */
  readonly gaps: readonly Note[];
  /** Names that are certain to be registered again, with the place of the first. */
  readonly duplicates: readonly (Located<string> & { readonly first: Location })[];
  /** The call that makes it speak over stdio. */
  readonly stdio: Location | undefined;
  /** What it prints to stdout while it starts to speak over stdio. Each value is the function's name. */
  readonly prints: readonly Located<string>[];
}

/** Its `safety` is what its hints say. */
export interface ServerToolFacts extends ToolFacts {
  readonly annotations: DataNode;
  /** Where hints for this tool alone can be written. */
  readonly hintPlace: HintPlace | undefined;
  /** What its handler prints to stdout. The handler is followed when this is first read. */
  readonly prints: readonly Located<string>[];
  /** The call handler of a low-level server, if that can only refuse this tool. Reading it follows handlers too. */
  readonly refusedBy: Location | undefined;
}

export interface HintPlace {
  /** Its annotations; an object literal that has or can take an `annotations` key; or the argument to put them before. */
  readonly kind: "annotations" | "options" | "argument";
  readonly at: Location;
}

export const HINTS = ["readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"] as const;

/** The declaration that hints amount to, located at the hint that decides. A tool that is not read-only is destructive by default. */
export function safetyOfHints(annotations: DataNode): Safety {
  const [readOnly, destructive] = [annotations.get("readOnlyHint"), annotations.get("destructiveHint")];
  const declaring = (mutationIntent: unknown, hint: DataNode): Safety =>
    readSafety([new DataNode((_, part) => (part === "key" ? hint.keyAt : hint.at), { mutationIntent })]);
  if (readOnly.value === true) return declaring("read", readOnly);
  const unknown = [annotations, readOnly, destructive].find(({ value }) => value === UNKNOWN_DATA);
  if (unknown) return declaring(UNKNOWN_DATA, unknown);
  if (destructive.value === false) return declaring("write", destructive);
  const stated = [destructive, readOnly].find(({ value }) => typeof value === "boolean");
  return stated ? declaring("destructive", stated) : readSafety([]);
}

export type Hints = Partial<Record<(typeof HINTS)[number], boolean>>;

/** Those whose value is known. */
export function writtenHints(annotations: DataNode): Hints {
  return Object.fromEntries(
    HINTS.flatMap((key) => annotations.get(key).oneOf([true, false]) ?? []).map(({ key, value }) => [key, value]),
  ) as Hints;
}
