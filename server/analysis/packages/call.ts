import type * as ts from "typescript";
import type { Sink } from "../../readers/facts/flows";
import type { Effect, ProjectDeclarations, UnreadCode } from "../../readers/facts/code";
import { type External, GLOBAL, HOLE, isNullish, optionsOf, patternOf, type Value } from "../evaluator/values";
import type { SourceFinder } from "../flows/sources";
import type { PiecedText } from "../flows/texts";

/** A call into a package or a global. */
export interface Call {
  readonly callee: External;
  readonly args: readonly Value[];
  readonly site: ts.Node;
  /** Reads a member of an argument. An absent argument has none. */
  readonly member: (owner: Value | undefined, key: string) => Value;
  /** What the code has assigned to a member of a client, if anything. */
  readonly assigned: (member: External) => Value | undefined;
  readonly sources: SourceFinder;
  readonly declared: ProjectDeclarations;
  readonly state: HandlerState;
}

/** What the handler's earlier calls have set up. */
export interface HandlerState {
  readonly temporaryTables: Set<string>;
  /** The paths of the temporary files that it has written. */
  readonly temporaryFiles: Set<Value | string>;
  /** It has told a database to refuse writes. */
  isReadOnlySession: boolean;
}

export type CallImpact = Omit<Effect, "at" | "path" | "inputs" | "secrets" | "given">;

/** What a call touches, and how. Its basis is the code, unless it says otherwise. */
export type EffectSubject = Pick<Effect, "kind" | "operation" | "target"> & Partial<Pick<Effect, "basis">>;

interface Judged {
  /** The values that settle what the call does, where those are not known. */
  readonly decidedBy?: readonly Value[];
}

export interface EffectOutcome extends Judged {
  readonly kind: "effect";
  readonly impact: CallImpact;
  /** A reader may well do the same: a POST or a subprocess whose own words say nothing, or an empty file. */
  readonly isVague?: boolean;
}

export interface UnreadOutcome extends Judged, Pick<UnreadCode, "advice" | "packageCall" | "routes"> {
  readonly kind: "unread";
  /** Without it, the note names the call. */
  readonly what?: string;
  readonly subject?: EffectSubject;
  readonly atMost?: CallImpact;
}

/** Text that the call hands to something that interprets it. */
export interface SinkOutcome {
  readonly kind: "sink";
  readonly sink: Sink;
  readonly texts: readonly PiecedText[];
  /** What interprets it refuses to write, so it may be the model's from start to end. */
  readonly allowsWhole?: boolean;
  /** Those to whom the host passes a message on. */
  readonly recipients?: readonly Value[];
}

export type Outcome = EffectOutcome | UnreadOutcome | SinkOutcome;

/** All that a call may do. With none, it only computes. */
export type Judge = (call: Call) => readonly Outcome[];

export function impactOf(
  subject: EffectSubject,
  summary: string,
  intent: Effect["intent"],
  scope: Effect["scope"],
  evidence: Effect["evidence"] = "proof",
): CallImpact {
  return { basis: "code", ...subject, summary, intent, scope, evidence };
}

export function effect(...parts: Parameters<typeof impactOf>): EffectOutcome {
  return { kind: "effect", impact: impactOf(...parts) };
}

export function read(subject: EffectSubject, summary: string, scope: Effect["scope"] = "external"): EffectOutcome {
  return effect(subject, summary, "read", scope);
}

/** For a call whose arguments do not tell what it does. */
export function undecided(what: string, subject?: EffectSubject): UnreadOutcome {
  return { kind: "unread", what, subject };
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

/** What an object has under these keys, or else the value itself. */
export function valuesUnder(
  { member }: Pick<Call, "member">,
  value: Value | undefined,
  keys: readonly string[],
): Value[] {
  return (value ? optionsOf(value) : []).flatMap((option) =>
    option.kind === "object"
      ? keys.flatMap((key) => (option.properties.has(key) ? optionsOf(member(option, key)) : []))
      : [option],
  );
}

export function textsUnder(call: Pick<Call, "member">, value: Value | undefined, keys: readonly string[]): string[] {
  return valuesUnder(call, value, keys).flatMap(textsOf);
}

/** The arguments of the nearest earlier call in the chain whose path ends so. */
export function argumentsAt(value: External | undefined, ending: RegExp): readonly Value[] {
  if (!value) return [];
  return value.args && ending.test(value.path) ? value.args : argumentsAt(value.parent, ending);
}
