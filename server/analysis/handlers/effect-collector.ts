import type * as ts from "typescript";
import { flatMap } from "../../base/collections";
import type { CallFacts, Effect, HandlerFacts } from "../../readers/facts/code";
import type { Location } from "../../base/location";
import { readOnlyMarksIn } from "../comments";
import { isDataMethod } from "../evaluator/data-methods";
import type { Machine } from "../evaluator/machine";
import { patchOf } from "../evaluator/patches";
import { isAwaited } from "../evaluator/syntax";
import {
  chainOf,
  type External,
  GLOBAL,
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
import { judge } from "../packages/judge";
import { suspected } from "../packages/unlisted";
import type { FlowTracker } from "./flows";
import { givenTo, givenToRefinement } from "./given";
import { readingHelperAt } from "./helper-names";
import { Ledger } from "./ledger";
import { sidePurposeOf } from "./side-work";

/** Of a longer call path, half this many calls at each end are kept. */
const LONGEST_PATH = 10;
const SENDS = /send|messages\.create/i;
/** A call may have a hundred variants, and to judge one takes as long as this many steps. */
const STEPS_FOR_OUTCOME = 20;

/** What all that is found at one call has in common. */
type CallSite = Pick<Effect, "at" | "path" | "inputs" | "secrets" | "runsInput" | "given">;

/** Collects what a handler does outside the process, with the calls that lead there. */
export class EffectCollector {
  private readonly ledger = new Ledger();
  private readonly state: HandlerState = {
    temporaryTables: new Set(),
    temporaryFiles: new Set(),
    isReadOnlySession: false,
  };
  /** The files that lead to a call, and so may mark it as only reading. */
  private readonly files = new Set<ts.SourceFile>();
  private readonly packages = new Set<string>();
  /** The calls into packages that later calls may narrow, with where each was made. */
  private readonly builders = new Map<External, Location>();
  private hasLostTrack = false;

  constructor(
    private readonly machine: Machine,
    private readonly flows: FlowTracker,
  ) {}

  calledExternal(callee: External, args: readonly Value[], site: ts.Node): void {
    const { outcomes, covers: earlier } = judge({ ...this.callAt(site, args), callee });
    this.machine.tick(outcomes.length * STEPS_FOR_OUTCOME);
    for (const each of earlier) this.ledger.cover(each);
    if (outcomes.length > 0) this.record(outcomes, site, args, callee);
    else this.refine(callee, args);
  }

  calledUnknown(callee: Value, args: readonly Value[], site: ts.Node): void {
    if (isDataMethod(callee, args, site)) return;
    const name = calleeName(site);
    const names = name.replaceAll("()", "").split(".");
    // Only a name that also says what it changes counts, since `session.seen.delete(id)` may be a call on a Set.
    const last = names.at(-1) ?? "";
    const mayBeRequest =
      (isUnfollowed(callee) || isNullish(callee)) &&
      ((names.length > 2 && !(last in Map.prototype || last in Set.prototype)) ||
        /[a-z][A-Z]/.test(last) ||
        isAwaited(site));
    this.record(
      [...(mayBeRequest ? suspected(this.callAt(site, args), names, name) : []), { kind: "unread" }],
      site,
      args,
    );
  }

  notFollowed(what: string, site: ts.Node): void {
    this.record([{ kind: "unread", what }], site);
  }

  gaveUp(site: ts.Node, { cause }: Pick<ModuleObstacle, "cause">): void {
    const advice = "Split the handler, or have it call less code.";
    this.record([{ kind: "unread", what: `the rest of a handler that ${cause}`, advice }], site);
  }

  /**
   * Notes a check that always throws as unread code, since the evaluator probably misread it. After real work, such a
   * check is only a retry limit.
   */
  stoppedAt(check: ts.Node, mayReturn: boolean): void {
    if (mayReturn && this.ledger.showsWork) return;
    const advice = "With the values that the code gives it, that check throws. See whether a value is missing.";
    this.record([{ kind: "unread", what: "the code after a check that always fails", advice }], check);
  }

  record(outcomes: readonly Outcome[], site: ts.Node, args: readonly Value[] = [], callee?: External): void {
    const { flows } = this;
    const sent = callee ? [...args, ...this.givenToClient(callee)] : args;
    const runsInput = outcomes
      .map((each) =>
        each.kind === "sink"
          ? flows.reachedSink(each, sent, site, callee?.module)
          : each.decidedBy?.some((value) => flows.isModelText(value)),
      )
      .includes(true);
    if (outcomes.every(({ kind }) => kind === "sink")) return;
    if (callee && callee.module !== GLOBAL) this.packages.add(callee.module);
    else this.hasLostTrack ||= outcomes.some(({ kind }) => kind === "unread");
    const shared = { ...this.traced(site), ...flows.reaching(sent), runsInput };
    for (const outcome of outcomes) {
      if (outcome.kind === "sink") continue;
      const impact = outcome.kind === "effect" ? outcome.impact : outcome.atMost;
      if (impact?.kind === "package" && impact.intent === "write" && SENDS.test(impact.operation))
        flows.sentMessage(sent, site);
      if (callee && impact?.kind === "package") this.builders.set(callee, shared.at);
      const callSite = { ...shared, given: givenTo(outcome, args, callee, flows.sources) };
      if (outcome.kind === "effect") this.addEffect(outcome, callSite, site);
      else this.addUnread(outcome, callSite, site, callee);
    }
  }

  facts(): CallFacts & Pick<HandlerFacts, "unread"> {
    return {
      ...this.ledger.facts(flatMap([...this.files], readOnlyMarksIn)),
      packages: [...this.packages],
      hasLostTrack: this.hasLostTrack,
    };
  }

  private refine(callee: External, args: readonly Value[]): void {
    const at = this.builders.size > 0 ? chainOf(callee).flatMap((link) => this.builders.get(link) ?? [])[0] : undefined;
    if (at) this.ledger.addGiven(at, givenToRefinement(callee, args, this.flows.sources));
  }

  private addEffect({ impact, isVague }: EffectOutcome, callSite: CallSite, site: ts.Node): void {
    const { frame, mayBeUnreachable } = this.machine;
    const effect = { ...impact, ...callSite };
    if (effect.intent === "read") {
      this.ledger.addRead(effect);
      return;
    }
    if (mayBeUnreachable) {
      const what = `whether the call to ${calleeName(site)} is ever reached`;
      const advice = "The check before it depends on a value that Plugwright cannot follow.";
      this.addUnread({ kind: "unread", what, advice, subject: impact }, callSite, site);
      return;
    }
    const sidePurpose = sidePurposeOf(impact, frame);
    const reader = isVague && !sidePurpose ? readingHelperAt(frame) : undefined;
    if (reader) {
      const what = `whether ${reader}, which ${impact.summary}, only reads`;
      this.addUnread({ kind: "unread", what, atMost: impact, routes: impact.routes }, callSite, site);
    } else this.ledger.addQuestion({ ...callSite, effect, sidePurpose, isProven: effect.evidence === "proof" });
  }

  private addUnread(outcome: UnreadOutcome, callSite: CallSite, site: ts.Node, callee?: External): void {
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
      ...callSite,
    };
    // With a computed method name, the caller decides what the call does.
    const runsInput = callSite.runsInput === true || (name.endsWith("[…]") && advice === undefined);
    const unread = { at: callSite.at, message: what, advice, packageCall, routes, runsInput, atMost: atMost && effect };
    this.ledger.addQuestion({
      ...callSite,
      effect,
      unread,
      callee,
      isProven: false,
    });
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
