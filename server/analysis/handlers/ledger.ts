import { flatMap, groupBy, uniqueBy } from "../../base/collections";
import { type Location, locationKey } from "../../base/location";
import { getOrAdd } from "../../base/memo";
import type { Effect, HandlerFacts, UnreadCode } from "../../readers/facts/code";
import type { External } from "../evaluator/values";
import { markedOn, type OpenQuestion, placesToMark } from "./marks";

const MOST_NOTES = 400;
const MOST_ROUTES = 10;

/** A call that writes, or that was not read. */
interface QuestionedCall extends OpenQuestion {
  /** For a call that was not read, what it would count as if a comment said that it reads. */
  readonly effect: Effect;
  readonly unread?: UnreadCode;
  /** What the write seems to be for, such as logging, if it is not the tool's own work. */
  readonly sidePurpose?: string;
  readonly callee?: External;
}

/** Keeps what was found at each call of a handler, and sorts it once the whole handler has been followed. */
export class Ledger {
  private readonly reads = new Map<string, Effect>();
  private readonly questions = new Map<string, QuestionedCall>();
  private readonly routes = new Map<string, Set<string>>();
  private readonly covered = new Set<External>();

  /** Whether the handler has done anything but read files, which may only be its settings. */
  get showsWork(): boolean {
    return [...this.reads.values()].some(({ kind }) => kind !== "file") || this.questions.size > 0;
  }

  addRead(read: Effect): void {
    const key = keyOf(read);
    // What rests on the project's word is kept, since the verdict has to say so.
    if (this.reads.size < MOST_NOTES || read.basis === "project")
      this.reads.set(key, merged(this.reads.get(key), read));
  }

  /** Several routes to a call are kept, because a comment may mark one route and not another. */
  addQuestion(question: QuestionedCall): void {
    const { effect, unread, sidePurpose } = question;
    const key = [keyOf(effect), unread?.message, sidePurpose].join();
    if (!this.routes.has(key) && this.routes.size >= MOST_NOTES && effect.intent !== "destructive") {
      const rest = {
        at: effect.at,
        message: "the rest of a handler that makes too many calls",
        advice: "Split the handler, or have it call less code.",
      };
      this.questions.set("", { ...question, callee: undefined, isProven: true, unread: rest });
      return;
    }
    const routes = getOrAdd(this.routes, key, () => new Set<string>());
    const route = question.path.map(({ at }) => locationKey(at)).join();
    if (routes.size < MOST_ROUTES) routes.add(route);
    // Past the limit, further call paths share one entry. Only a comment on the call itself can mark those.
    const [id, path] = routes.has(route) ? [key + route, question.path] : [`${key} others`, []];
    this.questions.set(id, { ...question, path, effect: merged(this.questions.get(id)?.effect, effect) });
  }

  /** A later call has narrowed the one at this place. */
  addGiven(at: Location, given: readonly string[]): void {
    const extended = (effect: Effect): Effect =>
      locationKey(effect.at) === locationKey(at) ? merged({ ...effect, given }, effect) : effect;
    if (given.length === 0) return;
    for (const [key, read] of this.reads) this.reads.set(key, extended(read));
    for (const [key, each] of this.questions) this.questions.set(key, { ...each, effect: extended(each.effect) });
  }

  /** The call only led up to a later one, and so needs no note of its own. */
  cover(callee: External): void {
    this.covered.add(callee);
  }

  /** `marks` has, for each `plugwright-read-only` comment, the places where its call may be. */
  facts(marks: readonly Location[][]): Pick<HandlerFacts, "effects" | "reads" | "unread" | "unreadCalls"> {
    const asked = [...this.questions.values()].filter(({ callee }) => !callee || !this.covered.has(callee));
    const marked = new Set(
      flatMap(marks, (places) => places.map((place) => markedOn(place, asked)).find((some) => some.length > 0) ?? []),
    );
    const markedReads = uniqueBy(
      [...marked].map(({ effect }): Effect => ({ ...effect, intent: "read", basis: "comment" })),
      keyOf,
    );
    const reads = [...this.reads.values(), ...markedReads];
    const open = asked.filter((each) => !marked.has(each));
    // A write that looks incidental, such as a log, counts in full if the handler does nothing else.
    const hasOtherWork = reads.length > 0 || open.some(({ sidePurpose }) => !sidePurpose);
    const placeToMark = placesToMark(open);
    const effects: Effect[] = [];
    const unread: UnreadCode[] = [];
    const unreadCalls: Effect[] = [];
    for (const question of open) {
      const { at, sidePurpose, isProven } = question;
      const markAt = placeToMark(question);
      const effect: Effect = sidePurpose ? { ...question.effect, evidence: "incidental" } : question.effect;
      if (question.unread ?? (sidePurpose && hasOtherWork)) unreadCalls.push(effect);
      if (question.unread) {
        const { advice, runsInput } = question.unread;
        unread.push({
          ...question.unread,
          markAt: advice ? undefined : markAt,
          runsInput: runsInput === true || effect.runsInput,
        });
      } else if (sidePurpose && hasOtherWork) {
        const { summary, routes, runsInput } = effect;
        unread.push({
          at,
          message: `code that ${summary}, seemingly only for ${sidePurpose}`,
          atMost: effect,
          markAt,
          routes,
          runsInput,
        });
      } else effects.push(isProven && !sidePurpose ? effect : { ...effect, markAt });
    }
    return { effects, reads, unread: oneForEachCall(unread), unreadCalls };
  }
}

function keyOf({ kind, operation, target, intent, basis, at }: Effect): string {
  return [kind, operation, target, intent, basis, locationKey(at)].join();
}

/** The same call may be reached again with other values. */
function merged(earlier: Effect | undefined, effect: Effect): Effect {
  if (!earlier) return effect;
  const both = (key: "inputs" | "secrets" | "given"): string[] =>
    [...new Set([...earlier[key], ...effect[key]])].sort();
  return {
    ...effect,
    inputs: both("inputs"),
    secrets: both("secrets"),
    given: both("given"),
    runsInput: earlier.runsInput === true || effect.runsInput,
  };
}

/** Keeps one note for each call. Notes that all have an `atMost` stay apart, since a declaration may cover only some. */
function oneForEachCall(notes: readonly UnreadCode[]): UnreadCode[] {
  return [...groupBy(notes, ({ at }) => locationKey(at)).values()].flatMap((all) => {
    const runsInput = all.some((each) => each.runsInput);
    const open = all.findLast(({ atMost }) => !atMost);
    const kept = open
      ? [open]
      : uniqueBy(all, ({ atMost }) => [atMost?.intent, atMost?.operation, atMost?.target].join());
    return kept.map((note) => ({ ...note, runsInput }));
  });
}
