import * as ts from "typescript";
import { flatMap, groupBy, uniqueBy } from "../../base/collections";
import { locationKey } from "../../base/location";
import { getOrAdd } from "../../base/memo";
import type { Effect, HandlerFacts, UnreadCode } from "../../readers/plugin-facts";
import { readOnlyMarksIn } from "../comments";
import { isDataMethod } from "../evaluator/data-methods";
import type { Machine } from "../evaluator/machine";
import { patchOf } from "../evaluator/patches";
import {
  chainOf,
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
import {
  type Call,
  type EffectOutcome,
  type HandlerState,
  impactOf,
  type Outcome,
  type UnreadOutcome,
} from "../packages/call";
import { judge, suspected } from "../packages/judge";
import type { FlowTracker } from "./flows";
import { readingHelperAt } from "./helper-names";
import { markedOn, type OpenQuestion, placesToMark } from "./marks";
import { sidePurposeOf } from "./side-work";

/** Of a longer call path, half this many calls at each end are kept. */
const LONGEST_PATH = 10;
const MOST_NOTES = 400;
const MOST_ROUTES = 10;

/** What all that is found at one call has in common. */
type Occasion = Pick<Effect, "at" | "path" | "inputs" | "secrets" | "runsInput">;

/** A call that writes, or that was not read. */
interface QuestionedCall extends OpenQuestion {
  /** For a call that was not read, what it would count as if a comment said that it reads. */
  readonly effect: Effect;
  readonly unread?: UnreadCode;
  /** It is a write that seems to be made only for this. */
  readonly sidePurpose?: string;
  readonly callee?: External;
}

/** Collects what a handler does outside the process, with the calls that lead there. */
export class Evidence {
  private readonly reads = new Map<string, Effect>();
  private readonly questions = new Map<string, QuestionedCall>();
  private readonly routes = new Map<string, Set<string>>();
  private readonly covered = new Set<External>();
  private readonly state: HandlerState = {
    temporaryTables: new Set(),
    temporaryFiles: new Set(),
    isReadOnlySession: false,
  };
  /** The files that lead to a call, and so may mark it as only reading. */
  private readonly files = new Set<ts.SourceFile>();

  constructor(
    private readonly machine: Machine,
    private readonly flows: FlowTracker,
  ) {}

  calledExternal(callee: External, args: readonly Value[], site: ts.Node): void {
    const { outcomes, covers: earlier } = judge({ ...this.callAt(site, args), callee });
    for (const each of earlier) this.covered.add(each);
    if (outcomes.length > 0) this.record(outcomes, site, [...args, ...this.givenToClient(callee)], callee);
  }

  calledUnknown(callee: Value, args: readonly Value[], site: ts.Node): void {
    if (isDataMethod(callee, args, site)) return;
    const name = calleeName(site);
    const names = name.replaceAll("()", "").split(".");
    // Only a name that says what it changes counts, since `seen.delete(id)` may be a Set's.
    const mayBeRequest =
      (isUnfollowed(callee) || isNullish(callee)) &&
      (names.length > 2 || /[a-z][A-Z]/.test(names.at(-1) ?? "") || ts.isAwaitExpression(site.parent));
    this.record(
      [...(mayBeRequest ? suspected(this.callAt(site, args), names, name) : []), { kind: "unread" }],
      site,
      args,
    );
  }

  notFollowed(what: string, site: ts.Node): void {
    this.record([{ kind: "unread", what }], site);
  }

  gaveUp(site: ts.Node, { cause }: ModuleObstacle): void {
    const advice = "Split the handler, or have it call less code.";
    this.record([{ kind: "unread", what: `the rest of a handler that ${cause}`, advice }], site);
  }

  /** A tool that can only fail is more likely misread than harmless. One that got its work done met a limit on retries. */
  stoppedAt(check: ts.Node, mayReturn: boolean): void {
    const hasWorked = [...this.reads.values()].some(({ kind }) => kind !== "file") || this.questions.size > 0;
    if (mayReturn && hasWorked) return;
    const advice = "With the values that the code gives it, that check throws. See whether a value is missing.";
    this.record([{ kind: "unread", what: "the code after a check that always fails", advice }], check);
  }

  /** `sent` is all that the call is given. */
  record(outcomes: readonly Outcome[], site: ts.Node, sent: readonly Value[] = [], callee?: External): void {
    const { flows } = this;
    const runsInput = outcomes
      .map((each) =>
        each.kind === "sink"
          ? flows.reachedSink(each, sent, site, callee?.module)
          : each.decidedBy?.some((value) => flows.isModelText(value)),
      )
      .includes(true);
    if (outcomes.every(({ kind }) => kind === "sink")) return;
    const occasion = { ...this.traced(site), ...flows.reaching(sent), runsInput };
    for (const outcome of outcomes) {
      if (outcome.kind === "effect") this.addEffect(outcome, occasion, site);
      else if (outcome.kind === "unread") this.addUnread(outcome, occasion, site, callee);
    }
  }

  facts(): Pick<HandlerFacts, "effects" | "reads" | "unread"> {
    const asked = [...this.questions.values()].filter(({ callee }) => !callee || !this.covered.has(callee));
    const marked = new Set(
      flatMap(
        flatMap([...this.files], readOnlyMarksIn),
        (places) => places.map((place) => markedOn(place, asked)).find((some) => some.length > 0) ?? [],
      ),
    );
    const markedReads = uniqueBy(marked, ({ at }) => locationKey(at)).map(({ effect }): Effect => ({
      ...effect,
      intent: "read",
      basis: "comment",
    }));
    const reads = [...this.reads.values(), ...markedReads];
    const open = asked.filter((each) => !marked.has(each));
    // Side work is the handler's purpose when it does nothing else.
    const hasOtherWork = reads.length > 0 || open.some(({ sidePurpose }) => !sidePurpose);
    const placeToMark = placesToMark(open);
    const effects: Effect[] = [];
    const unread: UnreadCode[] = [];
    for (const question of open) {
      const { at, sidePurpose, isProven } = question;
      const markAt = placeToMark(question);
      const effect: Effect = sidePurpose ? { ...question.effect, evidence: "incidental" } : question.effect;
      if (question.unread) unread.push({ ...question.unread, markAt: question.unread.advice ? undefined : markAt });
      else if (sidePurpose && hasOtherWork) {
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
    return { effects, reads, unread: oneForEachCall(unread) };
  }

  private addEffect({ impact, isVague }: EffectOutcome, occasion: Occasion, site: ts.Node): void {
    const { frame, mayBeUnreachable } = this.machine;
    const effect = { ...impact, ...occasion };
    const key = [
      effect.kind,
      effect.operation,
      effect.target,
      effect.intent,
      effect.basis,
      locationKey(effect.at),
    ].join();
    if (effect.intent === "read") {
      // What rests on the project's word is kept, since the verdict has to say so.
      if (this.reads.size < MOST_NOTES || effect.basis === "project")
        this.reads.set(key, merged(this.reads.get(key), effect));
      return;
    }
    if (mayBeUnreachable) {
      const what = `whether the call to ${calleeName(site)} is ever reached`;
      const advice = "The check before it depends on a value that Plugwright cannot follow.";
      this.addUnread({ kind: "unread", what, advice }, occasion, site);
      return;
    }
    const sidePurpose = sidePurposeOf(impact, frame);
    const reader = isVague && !sidePurpose ? readingHelperAt(frame) : undefined;
    if (reader) {
      const what = `whether ${reader}, which ${impact.summary}, only reads`;
      this.addUnread({ kind: "unread", what, atMost: impact, routes: impact.routes }, occasion, site);
    } else this.ask(key, { ...occasion, effect, sidePurpose, isProven: effect.evidence === "proof" });
  }

  private addUnread(outcome: UnreadOutcome, occasion: Occasion, site: ts.Node, callee?: External): void {
    const name = calleeName(site);
    const {
      what = `a call to ${name}`,
      subject = { kind: "code", operation: name, target: "*" },
      atMost,
      advice,
      packageCall,
      routes,
    } = outcome;
    const effect = {
      ...(atMost ?? impactOf(subject, `has code that was not read: ${what}`, "write", "external")),
      ...occasion,
    };
    // Whoever picks the method picks what the call does.
    const runsInput = occasion.runsInput === true || (name.endsWith("[…]") && advice === undefined);
    const unread = { at: occasion.at, message: what, advice, packageCall, routes, runsInput, atMost: atMost && effect };
    this.ask([what, effect.target, locationKey(occasion.at)].join(), {
      ...occasion,
      effect,
      unread,
      callee,
      isProven: false,
    });
  }

  /** Several routes to a call are kept, because a comment may mark one route and not another. */
  private ask(what: string, question: QuestionedCall): void {
    const { effect, unread, sidePurpose } = question;
    const key = [what, unread === undefined, sidePurpose].join();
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
    // The other routes count as one, which only a comment on the call itself can mark.
    const [id, path] = routes.has(route) ? [key + route, question.path] : [`${key} others`, []];
    this.questions.set(id, { ...question, path, effect: merged(this.questions.get(id)?.effect, effect) });
  }

  /** What the client was made with, or has been given as its defaults. */
  private givenToClient(callee: External): Value[] {
    return flatMap(chainOf(callee), (link) => [...(link.args ?? []), this.machine.patches.get(link) ?? UNDEFINED]);
  }

  private callAt(site: ts.Node, args: readonly Value[]): Omit<Call, "callee"> {
    const { machine, state } = this;
    const member = (owner: Value | undefined, key: string): Value =>
      join(
        optionsOf(owner ?? UNDEFINED).map((option) =>
          option.kind === "primitive" ? UNDEFINED : machine.member(option, key, site),
        ),
      );
    const { declared } = machine.library;
    return {
      args,
      site,
      member,
      assigned: (client) => patchOf(machine, client),
      sources: this.flows.sources,
      declared,
      state,
    };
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

/** The same call may be reached again with other values. */
function merged(earlier: Effect | undefined, effect: Effect): Effect {
  if (!earlier) return effect;
  const both = (key: "inputs" | "secrets"): string[] => [...new Set([...earlier[key], ...effect[key]])].sort();
  return {
    ...effect,
    inputs: both("inputs"),
    secrets: both("secrets"),
    runsInput: earlier.runsInput === true || effect.runsInput,
  };
}

/** One note for a call, unless each says what it can do at most, since a declaration may cover some of those. */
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
