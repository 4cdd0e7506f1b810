import type * as ts from "typescript";
import type { Effect, UnreadCode } from "../../readers/plugin-facts";
import { type External, GLOBAL, HOLE, isNullish, optionsOf, patternOf, type Value } from "../evaluator/values";

/** A call into a package or a global. */
export interface Call {
  readonly callee: External;
  readonly args: readonly Value[];
  readonly site: ts.Node;
  /** Reads a member of an argument. An absent argument has none. */
  readonly member: (owner: Value | undefined, key: string) => Value;
  /** What the code has assigned to a member of a client, if anything. */
  readonly assigned: (member: External) => Value | undefined;
  /** The temporary SQL tables that the handler has made so far. */
  readonly temporaryTables: Set<string>;
  /** The paths of the temporary files that it has written so far. */
  readonly temporaryFiles: Set<Value | string>;
}

export type CallImpact = Omit<Effect, "at" | "path">;

export type Outcome =
  /** `isVague` when a reader may well do the same: a POST or a subprocess whose own words say nothing, or an empty file. */
  | { readonly kind: "effect"; readonly impact: CallImpact; readonly isVague?: boolean }
  | { readonly kind: "read"; readonly summary: string }
  /** Without `what`, the note names the call. */
  | ({ readonly kind: "unread"; readonly what?: string } & Omit<UnreadCode, "at" | "message">);

/** All that a call may do. With none, it only computes. */
export type Judge = (call: Call) => readonly Outcome[];

export const MARK_ADVICE = "If the call only reads, put the comment // plugwright-read-only above it.";

export function effect(
  summary: string,
  intent: CallImpact["intent"],
  scope: CallImpact["scope"],
  evidence: CallImpact["evidence"] = "proof",
): Outcome {
  return { kind: "effect", impact: { summary, intent, scope, evidence } };
}

export function vagueWrite(summary: string): Outcome {
  return {
    kind: "effect",
    impact: { summary, intent: "write", scope: "external", evidence: "may-read" },
    isVague: true,
  };
}

export function read(summary: string): Outcome {
  return { kind: "read", summary };
}

/** For a call whose arguments do not tell what it does. */
export function undecided(what: string): Outcome {
  return { kind: "unread", what, advice: MARK_ADVICE };
}

/** Each text that a value may be, with holes for what is not known. A tagged template or a URL counts as its text. */
export function textsOf(value: Value | undefined): string[] {
  return (value ? optionsOf(value) : []).flatMap((option) => {
    if (isNullish(option)) return [];
    if (
      option.kind === "external" &&
      option.module === GLOBAL &&
      /^\.URL\(\)(?:\.href|\.toString\(\))?$/.test(option.path)
    )
      return textsOf(argumentsAt(option, /^\.URL\(\)$/)[0]);
    const pieces = option.kind === "external" ? option.args?.[0] : option;
    return pieces?.kind === "array" ? [pieces.items.map(patternOf).join(HOLE)] : [patternOf(option)];
  });
}

/** The texts under these keys of an object, or else the value's own. */
export function textsUnder(
  { member }: Pick<Call, "member">,
  value: Value | undefined,
  keys: readonly string[],
): string[] {
  return (value ? optionsOf(value) : []).flatMap((option) =>
    option.kind === "object"
      ? keys.flatMap((key) => (option.properties.has(key) ? textsOf(member(option, key)) : []))
      : textsOf(option),
  );
}

/** The arguments of the nearest earlier call in the chain whose path ends so. */
export function argumentsAt(value: External | undefined, ending: RegExp): readonly Value[] {
  if (!value) return [];
  return value.args && ending.test(value.path) ? value.args : argumentsAt(value.parent, ending);
}
