/** Records how an unknown value was made. What that means for safety is worked out in `analysis/flows`. */
import type * as ts from "typescript";
import type { Machine } from "./machine";
import { type ObjectValue, type Origin, type Unknown, UNKNOWN, unknownFrom, type Value } from "./values";

/** Stands as the key of a member for one of the keys themselves. */
export const ANY_KEY = "<key>";

export const INPUT: Unknown = { kind: "unknown", origin: { kind: "input" } };

export function withOrigin(value: Unknown, origin: Origin | undefined): Unknown {
  return origin ? { ...value, origin } : value;
}

/** A member or an item of something that is not known. */
export function memberOf(owner: Value, key: string | undefined, site?: ts.Node): Unknown {
  return withOrigin(unknownFrom(owner), hasOrigin(owner) ? { kind: "member", owner, key, site } : undefined);
}

/** What an open object may hold under a key that it does not list. */
export function unlistedMember({ origin }: ObjectValue, key: string | undefined, site?: ts.Node): Unknown {
  return origin ? memberOf({ kind: "unknown", origin }, key, site) : UNKNOWN;
}

/** Where an object's unlisted properties come from, once those of `source` are copied into it. */
export function mergedOrigin(target: ObjectValue, source: Value): Origin | undefined {
  const added = source.kind === "object" ? source.origin : undefined;
  if (!target.isOpen || (!added && !target.origin)) return added;
  return { kind: "choice", options: [withOrigin(UNKNOWN, target.origin), withOrigin(UNKNOWN, added)] };
}

/** The result of a method that is not followed. The observer hears of it, since it may be a check. */
export function methodResult(
  machine: Machine,
  result: Unknown,
  call: Omit<Extract<Origin, { kind: "method" }>, "kind">,
): Unknown {
  if (!hasOrigin(call.owner) && !call.args.some(hasOrigin)) return result;
  machine.observer?.calledMethod(call.owner, call.name, call.args);
  return { ...result, origin: { kind: "method", ...call } };
}

function hasOrigin(value: Value): boolean {
  if (value.kind === "union") return value.options.some(hasOrigin);
  return value.kind === "external" || ((value.kind === "unknown" || value.kind === "object") && !!value.origin);
}
