/** Follows a handler again only if an edit changed something that it used, so that a keystroke stays quick in a large plugin. */
import { isDeepStrictEqual } from "node:util";
import * as ts from "typescript";
import { getOrAdd } from "../../base/memo";
import type { HandlerFacts } from "../../readers/plugin-facts";
import { READ_ONLY_MARK } from "../comments";
import { assignmentsIn } from "../evaluator/assignments";
import type { Footprint, Machine, Use } from "../evaluator/machine";
import type { Scope } from "../evaluator/scope";
import { primitive, type Value } from "../evaluator/values";
import { identityOf } from "../handlers/identity";
import { type HandlerCall, traceHandler } from "../handlers/trace";
import { headOf } from "../locate";
import { Comparison, isSameCode } from "./comparison";
import { Moves, pathsIn } from "./moves";

/** `name` is that of the tool or action. */
export type Tracer = (call: HandlerCall, name: string) => HandlerFacts | undefined;

interface Trace {
  /** The handler, with its tool and its schema. */
  readonly given: readonly (Value | undefined)[];
  readonly facts: HandlerFacts;
  readonly uses: readonly Use[];
  /** The files that its facts point into. */
  readonly paths: readonly string[];
}

/** One load of a plugin, and the handlers that were followed in it. */
export class TracedLoad {
  readonly texts = new Map<string, string>();
  readonly scopes = new Map<string, Scope>();
  /** By role, and then by name. */
  readonly traces = { tool: new Map<string, Trace>(), action: new Map<string, Trace>() };

  constructor(readonly machine: Machine) {
    for (const [file, scope] of machine.moduleScopes) {
      this.texts.set(file.fileName, file.text);
      this.scopes.set(file.fileName, scope);
      // Found now, since the next edit takes the tree apart.
      assignmentsIn(file);
    }
  }
}

/** Notes each handler in `load`, and takes from `earlier` those that still hold. */
export function reusingTracer(load: TracedLoad, earlier: TracedLoad | undefined): Tracer {
  const { machine } = load;
  const changes = earlier && new Changes(earlier, load);
  return (call, name) => {
    const { handler, role, owner, shape } = call;
    if (handler.kind !== "function") return traceHandler(machine, call);
    // An arrow function cannot see its tool as `this`.
    const given = [handler, ts.isArrowFunction(handler.node) ? undefined : owner, shape];
    const known = earlier?.traces[role].get(name);
    const kept = known && changes?.factsAfter(known, given);
    // The same code may stand in two places.
    if (known && kept?.at.start === headOf(handler.node).start) {
      const identity = identityOf(handler);
      const facts = kept.identity === identity ? kept : { ...kept, identity };
      load.traces[role].set(name, { given, facts, uses: known.uses, paths: known.paths });
      return facts;
    }
    const footprint: Footprint = { uses: new Map(), isIncomplete: false };
    machine.footprint = footprint;
    const facts = traceHandler(machine, call);
    machine.footprint = undefined;
    if (facts && !footprint.isIncomplete)
      load.traces[role].set(name, { given, facts, uses: [...footprint.uses.values()], paths: pathsIn(facts) });
    return facts;
  };
}

/** What differs between two loads of a plugin. */
class Changes {
  private readonly comparison = new Comparison();
  private readonly verdicts = new Map<string, boolean>();
  private readonly moves: Moves;
  /** The changed files that have, or had, a comment that marks a call as only reading. */
  private readonly marked: readonly string[];
  private readonly bearsOnAll: boolean;

  constructor(
    private readonly before: TracedLoad,
    private readonly now: TracedLoad,
  ) {
    this.moves = new Moves(before.texts, now.texts);
    this.marked = this.moves.changed.filter((path) =>
      [before, now].some(({ texts }) => texts.get(path)?.includes(READ_ONLY_MARK)),
    );
    const patchesOf = ({ patches }: Machine): Value[] =>
      [...patches].flatMap(([holder, patch]) => [typeof holder === "string" ? primitive(holder) : holder, patch]);
    this.bearsOnAll =
      !isDeepStrictEqual(before.machine.library.declaredEffects, now.machine.library.declaredEffects) ||
      !this.comparison.areSame(patchesOf(before.machine), patchesOf(now.machine));
  }

  /** The facts of an earlier trace, where they lie now. Undefined if the handler must be followed again. */
  factsAfter({ given, facts, uses, paths }: Trace, givenNow: Trace["given"]): HandlerFacts | undefined {
    const stillHolds =
      !this.bearsOnAll &&
      // A comment that marks a call may stand outside the function that makes it.
      !this.marked.some((path) => paths.includes(path)) &&
      this.comparison.areSame(given, givenNow) &&
      uses.every((use) => getOrAdd(this.verdicts, use.key, () => this.isUnchanged(use)));
    if (!stillHolds) return undefined;
    return this.moves.changed.some((path) => paths.includes(path)) ? this.moves.applyTo(facts) : facts;
  }

  private isUnchanged({ kind, path, name }: Use): boolean {
    const { before, now, comparison } = this;
    if (kind === "variable")
      return comparison.areSame([before.scopes.get(path)?.read(name)], [now.scopes.get(path)?.read(name)]);
    if (kind === "export") {
      const [was, is] = comparison.namespaces.get(path) ?? [];
      return !!was && !!is && comparison.areSame([was.properties.get(name)?.value], [is.properties.get(name)?.value]);
    }
    const [were, are] = [before.machine.assignmentsTo(name), now.machine.assignmentsTo(name)];
    return (
      were.length === are.length && were.every(({ within }, index) => isSameCode(within, are[index]?.within ?? within))
    );
  }
}
