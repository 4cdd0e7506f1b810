/** The calls of some code, grouped by what they do to what, and put into words. */
import { groupBy } from "../../base/collections";
import { locationKey } from "../../base/location";
import { list, quote } from "../../base/wording";
import { onlyLooks, placeOf } from "../../model/access/places";
import { rankOf } from "../../model/access/safety";
import { qualifyEffect, subjectOf } from "../../model/access/verdict-words";
import type { CallFacts, Effect } from "../../readers/facts/code";

/** All the calls that do the same to the same thing. */
export interface Operation {
  readonly key: string;
  readonly calls: readonly Effect[];
  /** The gravest of them. */
  readonly effect: Effect;
  readonly isUnread: boolean;
}

export function operationsIn(facts: readonly CallFacts[]): Operation[] {
  const unread = new Set(facts.flatMap(({ unreadCalls }) => unreadCalls));
  const all = [...facts.flatMap(({ effects, reads }) => [...effects, ...reads]), ...unread];
  return Array.from(groupBy(all, keyOf), ([key, calls]) => {
    // Of equally grave calls, one that was read tells more.
    const weight = (call: Effect): number => rankOf(call.intent) * 2 - Number(unread.has(call));
    const effect = calls.reduce((gravest, call) => (weight(call) > weight(gravest) ? call : gravest));
    return { key, calls, effect, isUnread: unread.has(effect) && effect.evidence !== "incidental" };
  });
}

/** A call on a value that was lost is spelt as in the code, where it starts with a variable that may be renamed. */
export function keyOf(effect: Effect): string {
  const { kind } = effect;
  const operation = onlyLooks(effect) ? "look" : effect.operation;
  const target = kind === "process" ? effect.target.replace(/["']/g, "") : effect.target;
  return [kind, placeOf(effect) ? operation : operation.replace(/^(?:this\.)?[^.]*\./, "."), target].join(" ");
}

export type Alike = readonly [Operation, ...Operation[]];

/** One call may have several targets. One whose name suggests a write is also one that was not read. */
export function byCall(operations: readonly Operation[]): Alike[] {
  const told = new Set(operations.flatMap(({ effect, isUnread }) => (isUnread ? [] : locationKey(effect.at))));
  const shown = operations.filter(({ effect, isUnread }) => !isUnread || !told.has(locationKey(effect.at)));
  return [
    ...groupBy(shown, ({ effect }) => `${locationKey(effect.at)} ${effect.summary} ${qualifyEffect(effect)}`).values(),
  ];
}

export function described(alike: Alike): string {
  const [{ effect, isUnread }] = alike;
  const targets = [...new Set(alike.map((each) => nameOf(each.effect) ?? "one that is not known"))];
  const named = alike.some((each) => nameOf(each.effect)) ? `: ${list(targets, "and", Infinity)}` : "";
  return `${deedOf(effect, isUnread)}${named}${isUnread ? "" : ` (${qualifyEffect(effect)})`}`;
}

/** The summary of a package's call may not say which call it is. */
function nameOf(effect: Effect): string | undefined {
  const { kind, operation, summary, basis } = effect;
  return kind === "package" && basis === "description" && !summary.includes(operation) ? operation : subjectOf(effect);
}

export function deedOf(effect: Effect, isUnread: boolean): string {
  if (onlyLooks(effect)) return "looks at a file or folder";
  return isUnread && effect.kind === "process" ? "runs a command whose effect is not known" : effect.summary;
}

/** A verb phrase for each thing that the code does, the gravest first. */
export function describeCalls(facts: readonly CallFacts[]): string[] {
  const gravity = ({ effect, isUnread }: Operation): number => (isUnread ? 0.5 : rankOf(effect.intent));
  return [...new Set(byCall(operationsIn(facts).sort((a, b) => gravity(b) - gravity(a))).map(described))];
}

export function isMarked({ basis, intent }: Effect): boolean {
  return basis === "comment" && intent === "read";
}

export function givenTo({ calls }: Operation): string[] {
  return [...new Set(calls.flatMap(({ given }) => given))].sort();
}

/** Texts from the code, for a message. A word with digits in it may be a password, and so may what follows that word in SQL. */
export function named(texts: readonly string[]): string {
  const shown = texts.map((text) =>
    text.replace(/\w*(?:[a-z]\d|\d[a-z])\w*|(?<=(?:password|identified by) )'[^']*'/gi, "…"),
  );
  return list([...new Set(shown)].map((text) => (text === "…" ? "another text" : quote(text))));
}
