/** How Ravel calls a tool or an action: with its input and `ctx`. */
import type * as ts from "typescript";
import { flatMap } from "../../base/collections";
import type { HandlerRole } from "../../platform/ravel";
import { isLocalFunction } from "../evaluator/callbacks";
import type { Machine } from "../evaluator/machine";
import { INPUT } from "../evaluator/origins";
import { chainOf, optionsOf, UNKNOWN, type Value } from "../evaluator/values";
import { contentsOf } from "../packages/kept";
import { acceptedByShape, runSchemaCode } from "../packages/zod";
import { ContextTracker } from "./context";
import type { EnvTracker } from "./env";
import type { EffectCollector } from "./effect-collector";
import { MemoryTracker } from "./memory";
import { RawInputTracker } from "./raw-input";
import { alwaysFails, badResults } from "./results";
import { type HandlerCaller, exitsOf, type HandlerCall } from "./trace";

export interface RavelHandler {
  readonly handler: Value;
  readonly role: HandlerRole;
  /** The tool or action, which is the handler's `this`. */
  readonly owner: Value;
  readonly site: ts.Node;
  /** A tool's schema. */
  readonly shape?: Value;
}

/** Undefined when the handler is not code that can be seen. */
export function ravelCall(target: RavelHandler): HandlerCall | undefined {
  const { handler, site } = target;
  if (!optionsOf(handler).some(leadsToCode)) return undefined;
  return { handler, site, caller: (machine, env, collector) => ravelCaller(target, machine, env, collector) };
}

function ravelCaller(
  target: RavelHandler,
  machine: Machine,
  env: EnvTracker,
  collector: EffectCollector,
): HandlerCaller {
  const { role, site, shape = UNKNOWN } = target;
  const input = new RawInputTracker();
  const memory = new MemoryTracker(machine, collector);
  const context = new ContextTracker(machine, role, env, memory);
  return {
    run() {
      const args = [role === "tool" ? acceptedByShape(machine, shape, INPUT) : input.create(machine), context.create()];
      runSchemaCode(machine, shape, site);
      return exitsOf(machine, target, args);
    },
    answers(callee, args, at) {
      input.calledExternal(callee, args);
      return memory.calledHelper(callee, args, at);
    },
    handedOn(args) {
      input.handedOn(args);
    },
    tested(value) {
      context.tested(value);
      memory.tested(value);
    },
    dereferenced(value) {
      context.dereferenced(value);
    },
    facts: (exits) => ({
      badResults: badResults(exits, role),
      alwaysFails: role === "action" ? alwaysFails(exits) : exits.length === 0,
      missingMembers: context.missingMembers(),
      memoryFaults: memory.faults(),
      rawInput: input.uses(),
      texts: memory.keys,
    }),
  };
}

/** A function, or what a package has made of one. */
function leadsToCode(value: Value): boolean {
  if (value.kind !== "external") return value.kind === "function" || value.kind === "native";
  return contentsOf(flatMap(chainOf(value), ({ args = [] }) => args)).some(([, part]) => isLocalFunction(part));
}
