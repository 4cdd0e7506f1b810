/** Changes to the calls by which code reaches outside its process. Where a call stands is not compared, so code may move. */
import { uniqueBy } from "../../base/collections";
import { locationKey } from "../../base/location";
import { list, quote } from "../../base/wording";
import { describePlace, placeOf } from "../../model/access/places";
import { rankOf } from "../../model/access/safety";
import { describeEffect } from "../../model/access/verdict-words";
import { type CallFacts, type Effect, GIVEN } from "../../readers/facts/code";
import { both, type Difference, gainedAndLost, undecided, type Versions } from "./change";
import {
  type Alike,
  byCall,
  deedOf,
  described,
  givenTo,
  isMarked,
  keyOf,
  named,
  type Operation,
  operationsIn,
} from "./operations";

/** `actor` starts each sentence: "Its handler". */
export function callDifferences(actor: string, facts: Versions<readonly CallFacts[]>): Difference[] {
  const operations = both(facts, operationsIn);
  const [gained, lost] = gainedAndLost(operations, ({ key }) => key);
  const earlier = new Map(operations.before.map((operation) => [operation.key, operation]));
  const kept = operations.after.flatMap((after) => {
    const before = earlier.get(after.key) ?? lost.find((each) => isRenamed(each, after) || covers(each, after));
    return before ? [{ before, after }] : [];
  });
  const added = gained.filter((operation) => !kept.some(({ after }) => after === operation));
  // A call that was not read has one line for its change.
  const isReplaced = ({ effect, isUnread }: Operation): boolean =>
    isUnread && added.some((other) => other.effect.kind === effect.kind && other.effect.operation === effect.operation);
  const removed = lost.filter((old) => !isReplaced(old) && !kept.some(({ after }) => isRenamed(old, after)));
  return [
    ...byCall(added).map((alike) => arrival(actor, alike)),
    ...byCall(removed).map((alike) => departure(actor, alike)),
    ...uniqueBy(kept, changeKey).flatMap((pair) => changesWithin(actor, pair)),
    ...secretDifferences(operations),
    ...markDifferences(actor, operations),
  ];
}

/** A function that was not read is known only by its name, and by what it is given. */
function isRenamed(before: Operation, after: Operation): boolean {
  const isBare = ({ effect, isUnread }: Operation): boolean =>
    isUnread && effect.kind === "code" && !effect.operation.includes(".");
  return isBare(before) && isBare(after) && givenTo(before).join() === givenTo(after).join();
}

/** Whether the earlier target allowed the later one, as `orders/*` allows `orders/7` where the model picks the order. */
function covers({ effect: before }: Operation, { effect: after }: Operation): boolean {
  const [wide, narrow] = [before.target.split("/"), after.target.split("/")];
  return (
    before.inputs.length > 0 &&
    before.kind === after.kind &&
    before.operation === after.operation &&
    wide.length > 1 &&
    wide.length === narrow.length &&
    wide.every((part, index) => part === narrow[index] || (index > 0 && part === "*"))
  );
}

function arrival(actor: string, alike: Alike): Difference {
  const [{ effect, isUnread }] = alike;
  const message = `${actor} now ${described(alike)}.`;
  return isUnread ? undecided(message, effect.at) : { direction: "wider", message, at: effect.at };
}

function departure(actor: string, alike: Alike): Difference {
  const [{ effect, isUnread }] = alike;
  const message = `${actor} no longer ${described(alike)}.`;
  return { direction: isUnread ? "other" : "narrower", message, at: effect.at, isInBase: true };
}

/** Equal for the targets of one call that change alike, as all do when its client gets another setting. */
function changeKey(pair: Versions<Operation>): string {
  const terms = both(pair, (operation) => [
    operation.effect.intent,
    operation.effect.target.includes("*"),
    givenTo(operation),
    operation.calls.map(({ inputs }) => inputs),
  ]);
  return locationKey(pair.after.effect.at) + JSON.stringify(terms);
}

function changesWithin(actor: string, pair: Versions<Operation>): Difference[] {
  const { before, after } = pair;
  // The project's word makes the same call count as another, and a change to that word has a line of its own.
  const isVouched = [before, after].some(({ calls }) =>
    calls.some((call) => call.basis === "project" || isMarked(call)),
  );
  const ranks = both(pair, ({ effect }) => rankOf(effect.intent));
  if (!isVouched && ranks.after > ranks.before) return [arrival(actor, [after])];
  if (!isVouched && ranks.after < ranks.before) return [departure(actor, [before])];
  const deed = describeEffect({ ...after.effect, summary: deedOf(after.effect, after.isUnread) });
  const where = `Where ${actor.replace(/^./, (letter) => letter.toLowerCase())} ${deed}`;
  const all = [...(ranks.after === ranks.before ? textDifferences(where, pair) : []), ...inputDifferences(where, pair)];
  const decided = all.filter(({ isUndecided }) => !isUndecided);
  const found = decided.length > 0 ? decided : all.slice(0, 1);
  return found.length > 0 ? found : furtherCalls(where, pair);
}

/** Writes are counted by the ways that lead to them, which stay as many when a helper is extracted or inlined. */
function furtherCalls(where: string, { before, after }: Versions<Operation>): Difference[] {
  const { kind, intent, target, at } = after.effect;
  const isMore = after.calls.length > before.calls.length && before.effect.intent !== "read";
  return isMore && intent !== "read" && kind !== "code" && target === "*"
    ? [undecided(`${where}, it now has a further such call, whose target is not known.`, at)]
    : [];
}

function textDifferences(where: string, pair: Versions<Operation>): Difference[] {
  const { before, after } = pair;
  const [gained, lost] = gainedAndLost(both(pair, givenTo), String);
  const { at } = after.calls.find(({ given }) => given.some((text) => gained.includes(text))) ?? after.effect;
  if (gained.includes(GIVEN.recursive) && after.effect.kind === "file" && after.effect.intent === "destructive")
    return [{ direction: "wider", message: `${where}, it now removes whole folders.`, at }];
  if (gained.includes(GIVEN.rawPath) && before.effect.inputs.length > 0)
    return [
      {
        direction: "wider",
        message: `${where}, a parameter in its path is no longer encoded, and can lead to another route.`,
        at,
      },
    ];
  if (gained.includes(GIVEN.plainHttp))
    return [{ direction: "wider", message: `${where}, the request is no longer encrypted.`, at }];
  const isUnfiltered = (text: string): boolean => /^(?:delete|update) /.test(text) && !text.includes(" where ");
  if (after.effect.kind === "sql" && gained.some(isUnfiltered) && !givenTo(before).some(isUnfiltered))
    return [{ direction: "wider", message: `${where}, it now has no WHERE, and so changes every row.`, at }];
  const isOfUnknownEffect = (text: string): boolean => !Object.values<string>(GIVEN).includes(text);
  // One more parameter or filter lets a read reach nothing new, where one more name may.
  const added = gained.filter(
    (text) => isOfUnknownEffect(text) && (after.effect.intent !== "read" || !/<input>$|: \*$|\)$/.test(text)),
  );
  if (added.length > 0) return [undecided(`${where}, the call is now given ${named(added)}.`, at)];
  // What a call is no longer given may have been its filter.
  const dropped = after.calls.length >= before.calls.length ? lost.filter(isOfUnknownEffect) : [];
  return dropped.length > 0 ? [undecided(`${where}, the call is no longer given ${named(dropped)}.`, at)] : [];
}

/** Which parameters reach a call tells who picks the unknown part of its target, or whether it has a filter. */
function inputDifferences(where: string, pair: Versions<Operation>): Difference[] {
  const { intent, evidence, target, kind, at } = pair.after.effect;
  const inputs = both(pair, ({ calls }) => [...new Set(calls.flatMap((call) => call.inputs))]);
  const [gained, lost] = gainedAndLost(inputs, String);
  const names = (some: readonly string[]): string =>
    list(some.map((name) => (name === "*" ? "the input" : quote(name))));
  const isCounted =
    intent !== "read" &&
    evidence === "proof" &&
    !pair.after.isUnread &&
    ![...inputs.before, ...inputs.after].includes("*");
  const isSteerable = target.includes("*") || (intent !== "read" && kind !== "http");
  if (gained.length > lost.length && isSteerable && (isCounted || inputs.before.length === 0))
    return [{ direction: "wider", message: `${where}, the model now supplies ${names(gained)} to the call.`, at }];
  if (intent === "read") return [];
  if (lost.length > gained.length && ((isCounted && intent === "destructive") || inputs.after.length === 0))
    return [undecided(`${where}, the call no longer depends on ${names(lost)}.`, at)];
  const unlimited = both(pair, ({ calls }) => calls.find((call) => call.inputs.length === 0));
  return intent === "destructive" && unlimited.after && !unlimited.before
    ? [undecided(`${where}, it now has a call that depends on no parameter.`, unlimited.after.at)]
    : [];
}

/** A subprocess inherits every variable anyway, and one that names a file to read goes nowhere. */
function secretsSentBy({ kind, intent, secrets }: Effect): readonly string[] {
  if (kind === "file" && intent === "read") return [];
  return kind === "process" ? secrets.filter((secret) => secret !== "*") : secrets;
}

function secretDifferences(operations: Versions<readonly Operation[]>): Difference[] {
  const sendings = both(operations, (all) =>
    all.flatMap(({ calls }) =>
      calls.flatMap((call) =>
        secretsSentBy(call).map((secret) => ({
          subject: secret === "*" ? "Every variable" : `The secret ${quote(secret)}`,
          place: describePlace(placeOf(call)),
          at: call.at,
        })),
      ),
    ),
  );
  const [gained, lost] = gainedAndLost(sendings, ({ subject, place }) => `${subject} ${place}`);
  return [
    ...gained.map(({ subject, place, at }): Difference => ({
      direction: "wider",
      message: `${subject} is now sent to ${place}.`,
      at,
    })),
    ...lost.map(({ subject, place, at }): Difference => ({
      direction: "narrower",
      message: `${subject} is no longer sent to ${place}.`,
      at,
      isInBase: true,
    })),
  ];
}

/** Else a comment could pass an effect off as gone. A marked call that is new has its line already. */
function markDifferences(actor: string, operations: Versions<readonly Operation[]>): Difference[] {
  const marks = both(operations, (all) => uniqueBy(all.flatMap(({ calls }) => calls).filter(isMarked), keyOf));
  const [gained, lost] = gainedAndLost(marks, keyOf);
  const isIn = (side: readonly Operation[]) => (mark: Effect) => side.some(({ key }) => key === keyOf(mark));
  return [
    ...gained.filter(isIn(operations.before)).map((mark): Difference => ({
      direction: "wider",
      message: `${actor} ${describeEffect(mark)}, and a comment now says that this only reads.`,
      at: mark.at,
    })),
    ...lost.filter(isIn(operations.after)).map((mark): Difference => ({
      direction: "narrower",
      message: `${actor} ${describeEffect(mark)}, and no comment says any more that this only reads.`,
      at: mark.at,
      isInBase: true,
    })),
  ];
}
