import * as ts from "typescript";
import { flatMap } from "../../base/collections";
import { covers, type Location, locationKey } from "../../base/location";
import type { Effect, HandlerFacts, Note } from "../../readers/plugin-facts";
import { readOnlyMarksIn } from "../comments";
import type { Impact } from "../packages/call";
import { outcomesOf } from "../packages/table";
import { isInert } from "../evaluator/library";
import type { Machine } from "../evaluator/machine";
import { getMember } from "../evaluator/members";
import { type External, UNDEFINED, type Value } from "../evaluator/values";
import { calleeName, headOf } from "../locate";

/** Of a longer call path, half this many calls at each end are kept. */
const LONGEST_PATH = 10;
const MOST_NOTES = 200;

/** Methods that, on a value of unknown type, are all but certainly those of plain data. */
const DATA_METHODS = new Set(
  [String, Array, Number, Date, RegExp, Object]
    .flatMap(({ prototype }: { prototype: object }) => Object.getOwnPropertyNames(prototype))
    .concat("has", "json", "text")
    .filter((name) => !["exec", "search", "link"].includes(name)),
);

/** Collects what a handler does outside the process, with the calls that lead there. */
export class Evidence {
  private readonly effects = new Map<string, Effect>();
  private readonly reads = new Map<string, Note>();
  private readonly unread = new Map<string, Note>();
  /** Calls that a known package has, and that only compute. */
  private readonly harmless = new Set<ts.Node>();
  private readonly temporaryTables = new Set<string>();
  private readonly temporaryFiles = new Set<Value | string>();
  /** The files that lead to an effect, and so may mark it as only reading. */
  private readonly files = new Set<ts.SourceFile>();

  constructor(private readonly machine: Machine) {}

  calledExternal(callee: External, args: readonly Value[], site: ts.Node): void {
    const member = (owner: Value | undefined, key: string): Value =>
      !owner || owner.kind === "primitive" ? UNDEFINED : getMember(this.machine, owner, key, site);
    const { temporaryTables, temporaryFiles } = this;
    const outcomes = outcomesOf({ callee, args, member, temporaryTables, temporaryFiles });
    if (outcomes.length === 0 && !isInert(callee)) this.harmless.add(site);
    for (const outcome of outcomes) {
      if (outcome.kind === "effect") this.effect(outcome.impact, site);
      else if (outcome.kind === "read") this.read(outcome.summary, site);
      else note(this.unread, outcome.what ?? `a call to ${calleeName(site)}`, site);
    }
  }

  calledUnknown(site: ts.Node): void {
    if (!isDataMethod(site)) note(this.unread, `a call to ${calleeName(site)}`, site);
  }

  gaveUp(site: ts.Node): void {
    note(this.unread, "more code than the evaluation limit allows", site);
  }

  read(summary: string, site: ts.Node): void {
    note(this.reads, summary, site);
  }

  effect(impact: Impact, site: ts.Node): void {
    if (this.machine.isInDoubt) {
      note(this.unread, `whether the call to ${calleeName(site)} is ever reached`, site);
      return;
    }
    const calls: ts.Node[] = [];
    for (let frame = this.machine.frame; frame?.caller; frame = frame.caller) calls.unshift(frame.site);
    calls.splice(LONGEST_PATH / 2, calls.length - LONGEST_PATH);
    for (const node of [site, ...calls]) this.files.add(node.getSourceFile());
    const at = headOf(site);
    const path = calls.map((call) => ({ at: headOf(call), message: `calls ${calleeName(call)}` }));
    // Each route to a call is kept, because a comment may mark one route and not another.
    const key = [impact.summary, locationKey(at), ...path.map((step) => locationKey(step.at))].join();
    if (this.effects.size < MOST_NOTES || impact.intent === "destructive")
      this.effects.set(key, { at, path, ...impact });
  }

  facts(): Pick<HandlerFacts, "effects" | "reads" | "unread"> {
    const all = [...this.effects.values()];
    const marks = flatMap([...this.files], readOnlyMarksIn);
    const excused = new Set(
      flatMap(marks, (places) => places.map((place) => markedOn(place, all)).find((some) => some.length > 0) ?? []),
    );
    const reads = [
      ...this.reads.values(),
      ...[...excused].map(({ at }) => ({ at, message: "is marked as only reading" })),
    ];
    return { effects: all.filter((effect) => !excused.has(effect)), reads, unread: this.unreadBesides(all, reads) };
  }

  /** A client that is made on first use is both itself and unknown. */
  private unreadBesides(effects: readonly Effect[], reads: readonly Note[]): Note[] {
    if (this.unread.size === 0) return [];
    const understood = new Set(
      [...[...effects, ...reads].map(({ at }) => at), ...[...this.harmless].map(headOf)].map(locationKey),
    );
    return [...this.unread.values()].filter(({ at }) => !understood.has(locationKey(at)));
  }
}

export function isDataMethod(site: ts.Node): boolean {
  const callee = ts.isCallExpression(site) ? site.expression : site;
  return ts.isPropertyAccessExpression(callee) && DATA_METHODS.has(callee.name.text);
}

function note(notes: Map<string, Note>, message: string, site: ts.Node): void {
  const at = headOf(site);
  if (notes.size < MOST_NOTES) notes.set(locationKey(at), { at, message });
}

/** A comment marks the first call in its place that has an effect. Through a helper it hides no further proven effect. */
function markedOn(place: Location, effects: readonly Effect[]): Effect[] {
  const callsOf = ({ at, path }: Effect): Location[] => [at, ...path.map((step) => step.at)];
  const [first] = effects
    .flatMap(callsOf)
    .filter(({ path, start, end }) => covers(place, path, start) || covers(place, path, end))
    .sort((a, b) => a.start - b.start || a.end - b.end);
  if (!first) return [];
  const through = effects.filter((effect) => callsOf(effect).some((call) => locationKey(call) === locationKey(first)));
  const isOneCall = new Set(through.map(({ at }) => locationKey(at))).size === 1;
  return through.filter((effect) => isOneCall || effect.evidence !== "proof");
}
