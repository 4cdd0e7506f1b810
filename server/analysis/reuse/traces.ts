/** Follows a handler again only if an edit changed something that it used, so that a keystroke stays quick in a large plugin. */
import * as ts from "typescript";
import { locationKey } from "../../base/location";
import { getOrAdd, once } from "../../base/memo";
import type { HandlerFacts } from "../../readers/plugin-facts";
import { READ_ONLY_MARK } from "../comments";
import type { Footprint, Machine, Use } from "../evaluator/machine";
import type { Scope } from "../evaluator/scope";
import { identityOf } from "../handlers/identity";
import { type HandlerCall, traceHandler } from "../handlers/trace";
import { headOf } from "../locate";
import { digestOfCode, Digests } from "./digest";
import { Moves, pathsIn } from "./moves";

interface Trace {
  /** Of the handler, with its tool and its schema. */
  readonly digest: string;
  readonly facts: HandlerFacts;
  readonly uses: readonly (Use & { readonly digest: string })[];
  /** The files that its facts point into. */
  readonly paths: readonly string[];
}

/** What one evaluation of a plugin leaves for the next. It holds no syntax tree. */
interface Memory {
  readonly texts: ReadonlyMap<string, string>;
  /** What bears on every handler. */
  readonly setting: string;
  readonly traces: Trace[];
}

const memories = new WeakMap<object, Memory>();

export type Tracer = (call: HandlerCall) => HandlerFacts | undefined;

/** For a plugin that has loaded. `identity` is the same object for each evaluation of it. */
export function reusingTracer(machine: Machine, identity: object): Tracer {
  // An evaluation that finds no handler, as with half-typed code, leaves the memory as it is.
  const tracer = once(() => {
    const made = new ReusingTracer(machine, memories.get(identity));
    memories.set(identity, made.memory);
    return made;
  });
  return (call) => tracer().trace(call);
}

class ReusingTracer {
  readonly memory: Memory;
  private readonly digests = new Digests();
  private readonly usesNow = new Map<string, string>();
  private readonly scopes: ReadonlyMap<string, Scope>;
  /** By the digest and the place of the handler. */
  private readonly earlier = new Map<string, Trace>();
  /** The changed files that have, or had, a comment that marks a call as only reading. */
  private readonly marked: ReadonlySet<string>;
  private readonly moves: Moves;

  constructor(
    private readonly machine: Machine,
    earlier: Memory | undefined,
  ) {
    const files = [...machine.moduleScopes];
    this.scopes = new Map(files.map(([file, scope]) => [file.fileName, scope]));
    const patches = [...machine.patches].map(([holder, patch]) => [
      typeof holder === "string" ? holder : this.digests.of(holder),
      this.digests.of(patch),
    ]);
    this.memory = {
      texts: new Map(files.map(([file]) => [file.fileName, file.text])),
      setting: JSON.stringify([machine.library.declaredEffects, patches]),
      traces: [],
    };
    this.moves = new Moves(earlier?.texts ?? new Map(), this.memory.texts);
    const texts = [...(earlier?.texts ?? []), ...this.memory.texts].filter(([path]) => this.moves.hasChanged(path));
    this.marked = new Set(texts.filter(([, text]) => text.includes(READ_ONLY_MARK)).map(([path]) => path));
    for (const trace of earlier?.setting === this.memory.setting ? earlier.traces : []) {
      const at = this.moves.applyTo(trace.facts.at);
      if (at) this.earlier.set(`${trace.digest} ${locationKey(at)}`, trace);
    }
  }

  trace(call: HandlerCall): HandlerFacts | undefined {
    const { handler, role, owner, shape } = call;
    if (handler.kind !== "function") return traceHandler(this.machine, call);
    // An arrow function cannot see its tool as `this`.
    const receiver = ts.isArrowFunction(handler.node) ? undefined : owner;
    const digest = [role, ...[handler, receiver, shape].map((value) => this.digests.of(value))].join();
    const earlier = this.earlier.get(`${digest} ${locationKey(headOf(handler.node))}`);
    const facts = earlier && this.stillHolds(earlier) && this.movedFacts(earlier);
    if (!facts) return this.record(call, digest);
    this.memory.traces.push({ ...earlier, facts });
    return { ...facts, identity: identityOf(handler) };
  }

  private movedFacts({ facts, paths }: Trace): HandlerFacts | undefined {
    return paths.some((path) => this.moves.hasChanged(path)) ? this.moves.applyTo(facts) : facts;
  }

  private stillHolds({ uses, paths }: Trace): boolean {
    // A comment that marks a call may stand outside the function that makes it.
    return !paths.some((path) => this.marked.has(path)) && uses.every((use) => this.digestOf(use) === use.digest);
  }

  private record(call: HandlerCall, digest: string): HandlerFacts | undefined {
    const footprint: Footprint = { uses: new Map(), isIncomplete: false };
    this.machine.footprint = footprint;
    const facts = traceHandler(this.machine, call);
    this.machine.footprint = undefined;
    if (facts && !footprint.isIncomplete) {
      const uses = [...footprint.uses.values()].map((use) => ({ ...use, digest: this.digestOf(use) }));
      this.memory.traces.push({ digest, facts, uses, paths: pathsIn(facts) });
    }
    return facts;
  }

  private digestOf({ key, kind, path, name }: Use): string {
    return getOrAdd(this.usesNow, key, () => {
      if (kind === "variable") return this.digests.of(this.scopes.get(path)?.read(name));
      if (kind === "export") return this.digests.of(this.digests.namespaces.get(path)?.properties.get(name)?.value);
      return this.assignmentsTo(name);
    });
  }

  private assignmentsTo(name: string): string {
    const outermostFunction = (node: ts.Node): ts.Node => {
      const around = ts.findAncestor(node.parent, ts.isFunctionLike);
      return around ? outermostFunction(around) : node;
    };
    return this.machine
      .assignmentsTo(name)
      .map(({ target }) => digestOfCode(outermostFunction(target)))
      .join();
  }
}
