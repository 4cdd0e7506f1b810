/** Follows the handlers of a server's tools, as their framework calls them. */
import { isDeepStrictEqual } from "node:util";
import type * as ts from "typescript";
import { uniqueBy } from "../../base/collections";
import { LIMITS } from "../../base/limits";
import type { Located, Location } from "../../base/location";
import { once } from "../../base/memo";
import type { Framework } from "../../platform/mcp/frameworks";
import type { HandlerFacts } from "../../readers/facts/code";
import type { Performer } from "../evaluator/rehearsal";
import type { Exit } from "../evaluator/scope";
import type { Machine } from "../evaluator/machine";
import { INPUT } from "../evaluator/origins";
import {
  external,
  GLOBAL,
  isUndefined,
  join,
  native,
  type ObjectValue,
  optionsOf,
  primitive,
  step,
  truthOf,
  UNDEFINED,
  UNKNOWN,
  type Value,
} from "../evaluator/values";
import { identityOf } from "../handlers/identity";
import type { HandlerQueue } from "../handler-queue";
import { exitsOf, traceHandler } from "../handlers/trace";
import { locate } from "../locate";
import { acceptedByShape, parseWithSchema, runSchemaCode, shapeOfSchema, zodCalls } from "../packages/zod";
import type { ToolOffer, RequestHandler } from "./recorder";
import type { StdoutTracker } from "./stdout";

export interface FollowedTool {
  readonly facts: HandlerFacts;
  readonly prints: readonly Located<string>[];
  /** The ways out of it, if each is an error. */
  readonly failures: readonly Location[] | undefined;
}

/** A function that may answer a call, and what it is given. */
interface Responder extends Performer {
  readonly args: () => Value[];
}

type Responders = readonly [Responder, ...Responder[]];

const NO_TOOL = "a tool that no server has";
const REHEARSED_TOGETHER = 16;

export class ToolHandlers {
  private readonly steps = { rehearsing: 0, following: 0 };
  /** For each call handler, the names in its latest rehearsal. */
  private readonly groups = new Map<RequestHandler, string[]>();
  /** What the call handlers do with a name that they do not know. */
  private readonly fallback = once(() => {
    const [first, ...others] = lastOfEach(this.callHandlers).map((each) => this.forRequest([NO_TOOL], each));
    return first && this.follow([first, ...others]);
  });

  constructor(
    private readonly machine: Machine,
    private readonly stdout: StdoutTracker,
    private readonly callHandlers: readonly RequestHandler[],
    private readonly queue: HandlerQueue,
  ) {}

  /**
   * Gives a function that follows the tool when it is first called. Whichever of the offers is in force, and any
   * handler that takes all calls, the tool answers for them all.
   */
  ofTool(name: string, offers: readonly ToolOffer[]): () => FollowedTool | undefined {
    const takesCalls = ({ server }: RequestHandler): boolean =>
      offers.some((offer) => !offer.handler || !offer.server || offer.server === server);
    const own = offers.flatMap((offer) => this.forOffer(offer));
    const shared = lastOfEach(this.callHandlers.filter(takesCalls));
    for (const responder of own) this.rehearse(responder);
    for (const each of shared) this.rehearseWithOthers(name, each);
    const [first, ...others] = [...own, ...shared.map((each) => this.forRequest([name], each))];
    return first ? this.queue.add(() => this.follow([first, ...others])) : () => undefined;
  }

  /** The call handler, if it treats the tool just as it treats a name that it does not know. */
  refusalOf({ facts, failures }: FollowedTool): Location | undefined {
    if (!failures || facts.effects.length + facts.reads.length > 0) return undefined;
    const other = this.fallback();
    const isSame = isDeepStrictEqual(
      [failures, facts.unread, facts.functions],
      [other?.failures, other?.facts.unread, other?.facts.functions],
    );
    return isSame ? facts.at : undefined;
  }

  private rehearse(responder: Responder): void {
    const handler = native(() => join(this.run([responder]).map(({ value }) => value)));
    this.queue.rehearse({ handler, owner: UNDEFINED, site: responder.site });
  }

  /** A call handler does much the same for every tool, so it is rehearsed for several at once. */
  private rehearseWithOthers(name: string, handler: RequestHandler): void {
    const group = this.groups.get(handler);
    if (group && group.length < REHEARSED_TOGETHER) group.push(name);
    else {
      const names = [name];
      this.groups.set(handler, names);
      this.rehearse(this.forRequest(names, handler));
    }
  }

  private follow(responders: Responders): FollowedTool {
    const { machine } = this;
    const [{ handler, site }] = responders;
    let failures: FollowedTool["failures"];
    const run = (): readonly Exit[] => {
      const exits = this.run(responders);
      if (exits.every(({ value }) => optionsOf(value).every(isErrorResult)))
        failures = [...exits, ...machine.thrown].map(({ node }) => locate(node));
      return exits;
    };
    const facts = traceHandler(machine, { handler, site, caller: () => ({ run }) });
    return { facts, prints: this.stdout.takePrints(), failures };
  }

  private run(responders: Responders): readonly Exit[] {
    const { machine } = this;
    const [first] = responders;
    const phase = machine.isRehearsing ? "rehearsing" : "following";
    const isOver = (steps: number): boolean => steps > LIMITS.serverSteps;
    const limit = `as the server's handlers take more than ${LIMITS.serverSteps} steps`;
    if (isOver(this.steps[phase])) {
      machine.observer?.notFollowed(`this handler, ${limit}`, first.site);
      return [{ value: UNKNOWN, node: first.site }];
    }
    if (isOver(this.steps.rehearsing))
      machine.observer?.notFollowed(`what other tools leave behind, ${limit}`, first.site);
    machine.afterHandler(() => (this.steps[phase] += machine.steps));
    const call = (each: Responder): readonly Exit[] => exitsOf(machine, each, each.args());
    return responders.length === 1 ? call(first) : responders.flatMap((each) => machine.perhaps(() => call(each)));
  }

  private forOffer({ handler, site, schema, options, framework }: ToolOffer): Responder[] {
    const { machine } = this;
    const args = (): Value[] => {
      const context = contextOf(machine, framework);
      // With no schema the SDK passes the context alone, and FastMCP passes no input.
      return [isUndefined(schema.value) ? context : inputFor(machine, schema.value, site), context];
    };
    return handler ? [{ handler, site, owner: options ?? UNDEFINED, args }] : [];
  }

  private forRequest(names: readonly string[], { handler, site, framework }: RequestHandler): Responder {
    const { machine } = this;
    const args = (): Value[] => {
      const name = join(names.map((each) => primitive(each, site, site)));
      const params = machine.object({ name, arguments: anyInput(machine) }, { isOpen: true });
      return [machine.object({ params }, { isOpen: true }), contextOf(machine, framework)];
    };
    return { handler, site, owner: UNDEFINED, args };
  }
}

/**
 * A factory that runs once for each transport registers the same code over the same values each time. The last run
 * has seen all that the others changed, so it stands for them.
 */
export function lastOfEach<T extends { readonly handler?: Value }>(
  all: readonly T[],
  keyOf?: (each: T) => unknown,
): readonly T[] {
  if (all.length < 2) return all;
  return uniqueBy(all.toReversed(), (each) =>
    JSON.stringify([keyOf?.(each), each.handler && identityOf(each.handler)]),
  );
}

function anyInput(machine: Machine): Value {
  return machine.isRehearsing ? UNKNOWN : machine.object({}, { isOpen: true, origin: INPUT.origin });
}

function inputFor(machine: Machine, schema: Value, site: ts.Node): Value {
  if (machine.isRehearsing) return UNKNOWN;
  const shape = shapeOfSchema(schema) ?? schema;
  if (shape.kind === "external" && zodCalls(shape).length > 0)
    return parseWithSchema(machine, step(step(shape, ".parse"), "()", [INPUT]), site);
  runSchemaCode(machine, schema, site);
  return shape.kind === "object" ? acceptedByShape(machine, shape, INPUT) : anyInput(machine);
}

/** A handler's last parameter. */
export function contextOf(machine: Machine, { context }: Framework): Value {
  const signal = step(step(step(external(GLOBAL), ".AbortController"), "()", []), ".signal");
  const open = (): ObjectValue => machine.object({ signal }, { isOpen: true });
  const root = open();
  for (const path of context) {
    const keys = path.split(".");
    const method = keys.pop() ?? "";
    let owner = root;
    for (const key of keys) {
      const known = owner.properties.get(key)?.value;
      const inner = known?.kind === "object" ? known : open();
      owner.properties.set(key, { value: inner });
      owner = inner;
    }
    owner.properties.set(method, { value: native(() => UNKNOWN) });
  }
  return root;
}

function isErrorResult(result: Value): boolean {
  return result.kind === "object" && truthOf(result.properties.get("isError")?.value ?? UNDEFINED) === true;
}
