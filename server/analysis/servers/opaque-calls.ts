/**
 * While a server loads, most steps can go to a helper that only works on data, such as one that masks each log line or
 * turns each of 200 schemas into JSON. Once it has proved costly, it is no longer followed for data that names nothing.
 */
import { servesRequests, TOOL_NAME } from "../../platform/mcp/frameworks";
import type { Machine } from "../evaluator/machine";
import {
  type Closure,
  GLOBAL,
  isUnfollowed,
  join,
  optionsOf,
  stringOf,
  UNFOLLOWED,
  UNKNOWN,
  type Value,
} from "../evaluator/values";
import { partsOf } from "../handlers/parts";

/** A call of fewer steps is always followed, and so is a function whose costlier calls have taken fewer in all. */
const CHEAP_STEPS = { call: 200, inAll: 3000 };

export class OpaqueCalls {
  private readonly spent = new Map<Closure, number>();
  private readonly settled = new Map<Closure, { readonly owner: Value | undefined; readonly standIn: Value }>();

  /** `progress` grows with each registration. */
  constructor(
    private readonly machine: Machine,
    private readonly progress: () => number,
  ) {}

  /** In a route or a command, which is followed again and again, an earlier result may stand for a later one. */
  call(
    callee: Closure,
    args: readonly Value[],
    receiver: Value | undefined,
    isInCallback: boolean,
    run: () => Value,
  ): Value {
    const owner = receiver?.kind === "object" ? receiver : undefined;
    const settled = this.settled.get(callee);
    if (settled && settled.owner === owner && areOpaque(args)) return settled.standIn;
    const [steps, progress] = [this.machine.steps, this.progress()];
    const result = run();
    const cost = this.machine.steps - steps;
    if (settled || cost <= CHEAP_STEPS.call || progress !== this.progress() || !areOpaque(args)) return result;
    const spent = (this.spent.get(callee) ?? 0) + cost;
    this.spent.set(callee, spent);
    if (spent <= CHEAP_STEPS.inAll) return result;
    const parts = [...partsOf([result])];
    if (args.length === 0 && isInCallback) this.settled.set(callee, { owner, standIn: result });
    else if (parts.every(isData))
      this.settled.set(callee, { owner, standIn: parts.some(isUnfollowed) ? UNFOLLOWED : UNKNOWN });
    else if (isInCallback) this.settled.set(callee, { owner, standIn: join([result, UNFOLLOWED]) });
    return result;
  }
}

function areOpaque(args: readonly Value[]): boolean {
  const parts = partsOf(args.filter((arg) => !isVague(arg)));
  return [...parts].every((part) => isData(part) && !TOOL_NAME.test(stringOf(part) ?? ""));
}

/** What is said inside a schema, a request, an empty set or a text that may be anything names no tool. */
function isVague(value: Value): boolean {
  if (value.kind === "external") return value.module === "zod" || (servesRequests(value) && value.path.includes("{}"));
  if (value.kind === "object") return value.backing?.properties.size === 0;
  const options = optionsOf(value);
  return (
    options.some(({ kind }) => kind === "unknown") &&
    options.every(({ kind }) => kind === "unknown" || kind === "primitive")
  );
}

function isData(value: Value): boolean {
  if (value.kind === "external") return value.module === "zod" || value.module === GLOBAL;
  if (value.kind === "object") return !value.prototype;
  return value.kind !== "function" && value.kind !== "native" && value.kind !== "class";
}
