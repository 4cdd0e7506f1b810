import type { Effect } from "../../readers/plugin-facts";
import { type External, HOLE, isNullish, optionsOf, patternOf, type Value } from "../evaluator/values";

/** A call into a package or a global. */
export interface Call {
  readonly callee: External;
  readonly args: readonly Value[];
  /** Reads a member of an argument. An absent argument has none. */
  readonly member: (owner: Value | undefined, key: string) => Value;
  /** The temporary SQL tables that the handler has made so far. */
  readonly temporaryTables: Set<string>;
  /** The paths of the temporary files that it has written so far. */
  readonly temporaryFiles: Set<Value | string>;
}

export type Impact = Omit<Effect, "at" | "path">;

export type Outcome =
  | { readonly kind: "effect"; readonly impact: Impact }
  | { readonly kind: "read"; readonly summary: string }
  | { readonly kind: "unread"; readonly what?: string };

/** All that a call may do. With none, it only computes. */
export type Judge = (call: Call) => readonly Outcome[];

export function effect(summary: string, intent: Impact["intent"], scope: Impact["scope"], isProof = true): Outcome {
  return { kind: "effect", impact: { summary, intent, scope, evidence: isProof ? "proof" : "may-read" } };
}

export function read(summary: string): Outcome {
  return { kind: "read", summary };
}

/** Each text that a value may be, with holes for what is not known. A tagged template counts as its text. */
export function textsOf(value: Value | undefined): string[] {
  return (value ? optionsOf(value) : []).flatMap((option) => {
    if (isNullish(option)) return [];
    const pieces = option.kind === "external" ? option.args?.[0] : option;
    return pieces?.kind === "array" ? [pieces.items.map(patternOf).join(HOLE)] : [patternOf(option)];
  });
}

/** The arguments of the nearest earlier call in the chain whose path ends so. */
export function argumentsAt(value: External | undefined, ending: RegExp): readonly Value[] {
  if (!value) return [];
  return value.args && ending.test(value.path) ? value.args : argumentsAt(value.parent, ending);
}
