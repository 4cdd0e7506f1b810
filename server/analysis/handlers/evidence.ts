import * as ts from "typescript";
import type { DeclaredEffects } from "../../../schemas/settings";
import { flatMap, uniqueBy } from "../../base/collections";
import { covers, type Location, locationKey } from "../../base/location";
import type { Effect, HandlerFacts, Note, UnreadCode } from "../../readers/plugin-facts";
import { readOnlyMarksIn } from "../comments";
import { isDataMethod } from "../evaluator/data-methods";
import type { Machine } from "../evaluator/machine";
import { patchOf } from "../evaluator/patches";
import {
  type External,
  isNullish,
  isUnfollowed,
  join,
  type ModuleObstacle,
  optionsOf,
  UNDEFINED,
  type Value,
} from "../evaluator/values";
import { calleeName, headOf } from "../locate";
import { type Call, type CallImpact, MARK_ADVICE, type Outcome, undecided } from "../packages/call";
import { READS_FILE } from "../packages/files";
import { ASKS_FOR_TOKEN } from "../packages/http";
import { judge, suspected } from "../packages/judge";
import { type Chore, choreAt, choreOf, choreOfModule, isHarmlessChore } from "./chores";
import { readingHelperAt } from "./helper-names";

/** Of a longer call path, half this many calls at each end are kept. */
const LONGEST_PATH = 10;
const MOST_NOTES = 200;

/** Something that was found, with the calls that lead to it. */
type Traced<T> = T & Pick<Effect, "at" | "path">;

/** Collects what a handler does outside the process, with the calls that lead there. */
export class Evidence {
  private readonly effects = new Map<string, Effect>();
  /** Writes that a helper makes on the side, such as a logger, and what that helper is for. */
  private readonly chores = new Map<Effect, Chore>();
  private hasAskedForToken = false;
  /** It reads from another system, and not as part of a chore. */
  private readsOutside = false;
  private readonly reads = new Map<string, Note>();
  private readonly unread = new Map<string, Traced<UnreadCode> & { readonly callee?: External }>();
  private readonly covered = new Set<External>();
  private readonly temporaryTables = new Set<string>();
  private readonly temporaryFiles = new Set<Value | string>();
  /** The files that lead to a call, and so may mark it as only reading. */
  private readonly files = new Set<ts.SourceFile>();

  constructor(
    private readonly machine: Machine,
    private readonly declared: DeclaredEffects,
  ) {}

  calledExternal(callee: External, args: readonly Value[], site: ts.Node): void {
    const { outcomes, covers: earlier } = judge({ ...this.callAt(site, args), callee }, this.declared);
    for (const each of earlier) this.covered.add(each);
    this.record(outcomes, site, callee);
  }

  calledUnknown(callee: Value, args: readonly Value[], site: ts.Node): void {
    if (isDataMethod(callee, args, site)) return;
    const name = calleeName(site);
    const names = name.replaceAll("()", "").split(".");
    // Only a name that says what it changes counts, since `seen.delete(id)` may be a Set's.
    const mayBeRequest =
      (isUnfollowed(callee) || isNullish(callee)) &&
      (names.length > 2 || /[a-z][A-Z]/.test(names.at(-1) ?? "") || ts.isAwaitExpression(site.parent));
    const advice = `Plugwright could not work out what is called here. ${MARK_ADVICE}`;
    this.record(
      [...(mayBeRequest ? suspected(this.callAt(site, args), names, name) : []), { kind: "unread", advice }],
      site,
    );
  }

  gaveUp(site: ts.Node, { cause }: ModuleObstacle): void {
    const advice = "Split the handler, or have it call less code.";
    this.record([{ kind: "unread", what: `the rest of a handler that ${cause}`, advice }], site);
  }

  /** A tool that can only fail is more likely misread than harmless. One that got its work done met a limit on retries. */
  stoppedAt(check: ts.Node, mayReturn: boolean): void {
    if (mayReturn && (this.readsOutside || this.effects.size > 0)) return;
    const advice = "With the values that the code gives it, that check throws. See whether a value is missing.";
    this.record([{ kind: "unread", what: "the code after a check that always fails", advice }], check);
  }

  read(summary: string, site: ts.Node): void {
    const at = headOf(site);
    if (summary === ASKS_FOR_TOKEN) this.hasAskedForToken = true;
    else if (summary !== READS_FILE) this.readsOutside ||= !choreAt(this.machine.frame, false);
    if (this.reads.size < MOST_NOTES) this.reads.set(locationKey(at), { at, message: summary });
  }

  effect(impact: CallImpact, site: ts.Node): void {
    if (this.machine.mayBeUnreachable) {
      const what = `whether the call to ${calleeName(site)} is ever reached`;
      this.record(
        [{ kind: "unread", what, advice: "The check before it depends on a value that Plugwright cannot follow." }],
        site,
      );
      return;
    }
    const effect = { ...this.traced(site), ...impact };
    if (this.effects.size >= MOST_NOTES && impact.intent !== "destructive") return;
    this.effects.set(impact.summary + keyOf(effect), effect);
    const { frame } = this.machine;
    const chore = choreOf(impact, choreAt(frame, this.hasAskedForToken) ?? choreOfModule(impact, frame));
    if (chore) this.chores.set(effect, chore);
  }

  facts(): Pick<HandlerFacts, "effects" | "reads" | "excused" | "unread"> {
    const all = [...this.effects.values()];
    const notes = [...this.unread.values()].filter(({ callee }) => !callee || !this.covered.has(callee));
    const marks = flatMap([...this.files], readOnlyMarksIn);
    const excused = new Set(
      flatMap(
        marks,
        (places) => places.map((place) => markedOn(place, [...all, ...notes])).find((some) => some.length > 0) ?? [],
      ),
    );
    const reads = [
      ...this.reads.values(),
      ...uniqueBy(excused, ({ at }) => locationKey(at)).map(({ at }) => ({ at, message: "is marked as only reading" })),
    ];
    const effects = all.filter((effect) => !excused.has(effect));
    // A chore is the handler's purpose when the handler does nothing else.
    const hasOtherWork = reads.length > 0 || notes.length > 0 || effects.some((effect) => !this.chores.has(effect));
    const chores = [...this.chores].filter(([effect]) => hasOtherWork && !excused.has(effect));
    const unread: UnreadCode[] = notes
      .filter((note) => !excused.has(note))
      .map(({ at, message, advice, packageCall }) => ({ at, message, advice, packageCall }));
    for (const [effect, chore] of chores) {
      const { at, summary } = effect;
      if (isHarmlessChore(effect, chore, this.readsOutside))
        reads.push({ at, message: `${summary}, only for ${chore}` });
      else unread.push({ at, message: `code that ${summary}, seemingly only for ${chore}`, advice: MARK_ADVICE });
    }
    return {
      effects: effects
        .filter((effect) => !hasOtherWork || !this.chores.has(effect))
        .map((effect) => (this.chores.has(effect) ? { ...effect, evidence: "incidental" } : effect)),
      reads,
      excused: [...excused].map((each) => ({
        at: each.at,
        message: "summary" in each ? each.summary : `has code that was not read: ${each.message}`,
      })),
      unread: uniqueBy(unread, ({ at }) => locationKey(at)),
    };
  }

  private callAt(site: ts.Node, args: readonly Value[]): Omit<Call, "callee"> {
    const { machine, temporaryTables, temporaryFiles } = this;
    const member = (owner: Value | undefined, key: string): Value =>
      join(
        optionsOf(owner ?? UNDEFINED).map((option) =>
          option.kind === "primitive" ? UNDEFINED : machine.member(option, key, site),
        ),
      );
    return { args, site, member, assigned: (client) => patchOf(machine, client), temporaryTables, temporaryFiles };
  }

  private record(outcomes: readonly Outcome[], site: ts.Node, callee?: External): void {
    for (const outcome of outcomes.map((each) => this.inContext(each))) {
      if (outcome.kind === "effect") this.effect(outcome.impact, site);
      else if (outcome.kind === "read") this.read(outcome.summary, site);
      else if (this.unread.size < MOST_NOTES) {
        const { what = `a call to ${calleeName(site)}`, advice, packageCall } = outcome;
        const note = { ...this.traced(site), message: what, advice, packageCall, callee };
        this.unread.set(keyOf(note), note);
      }
    }
  }

  /** A helper's name takes the alarm off a vague call. A chore keeps it, as it is settled once the whole handler is read. */
  private inContext(outcome: Outcome): Outcome {
    const { frame } = this.machine;
    if (outcome.kind !== "effect" || !outcome.isVague || choreAt(frame, this.hasAskedForToken)) return outcome;
    const reader = readingHelperAt(frame);
    return reader ? undecided(`whether ${reader}, which ${outcome.impact.summary}, only reads`) : outcome;
  }

  private traced(site: ts.Node): Pick<Effect, "at" | "path"> {
    const calls: ts.Node[] = [];
    for (let frame = this.machine.frame; frame?.caller; frame = frame.caller) calls.unshift(frame.site);
    this.machine.tick(calls.length);
    calls.splice(LONGEST_PATH / 2, calls.length - LONGEST_PATH);
    for (const node of [site, ...calls]) this.files.add(node.getSourceFile());
    return {
      at: headOf(site),
      path: calls.map((call) => ({ at: headOf(call), message: `calls ${calleeName(call)}` })),
    };
  }
}

/** Each route to a call is kept, because a comment may mark one route and not another. */
function keyOf({ at, path }: Pick<Effect, "at" | "path">): string {
  return [at, ...path.map((step) => step.at)].map(locationKey).join();
}

/** A comment marks the first call in its place that is in question. Through a helper it hides no further proven effect. */
function markedOn<T extends Traced<object>>(place: Location, found: readonly T[]): T[] {
  const callsOf = ({ at, path }: T): Location[] => [at, ...path.map((step) => step.at)];
  const [first] = found
    .flatMap(callsOf)
    .filter(({ path, start, end }) => covers(place, path, start) || covers(place, path, end))
    .sort((a, b) => a.start - b.start || a.end - b.end);
  if (!first) return [];
  const through = found.filter((each) => callsOf(each).some((call) => locationKey(call) === locationKey(first)));
  const isOneCall = new Set(through.map(({ at }) => locationKey(at))).size === 1;
  return through.filter((each) => isOneCall || !("evidence" in each) || each.evidence !== "proof");
}
