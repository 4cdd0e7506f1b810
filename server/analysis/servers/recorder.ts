/** Notes what a server's code hands to its framework, while the evaluator loads it. */
import * as ts from "typescript";
import { flatMap } from "../../base/collections";
import {
  type Framework,
  frameworkOf,
  frameworkWith,
  type Registration,
  TOOL_REQUESTS,
} from "../../platform/mcp/frameworks";
import type { HintPlace } from "../../readers/facts/server";
import { methodAt } from "../evaluator/data-methods";
import { possibleItems } from "../evaluator/items";
import type { Machine } from "../evaluator/machine";
import { findProperty, getMember } from "../evaluator/members";
import {
  chainOf,
  type External,
  GLOBAL,
  isCallable,
  isUnfollowed,
  isUndefined,
  UNFOLLOWED,
  optionsOf,
  step,
  stringOf,
  UNDEFINED,
  UNKNOWN,
  type Value,
} from "../evaluator/values";
import { packageFileFor } from "../packages/lookup";
import { shapeOfSchema, zodCalls } from "../packages/zod";
import type { EvaluatedField } from "../to-data";

/** One call of a framework's method. */
export interface FrameworkCall {
  readonly framework: Framework;
  /** What made the server that it is called on. */
  readonly server: Value | undefined;
  readonly site: ts.Node;
  /** Two calls in one region either both run, or neither does. */
  readonly region: number;
}

/** One way in which a tool is offered. Behind a flag, a name may have several. */
export interface ToolOffer extends FrameworkCall {
  readonly name: EvaluatedField;
  readonly description: EvaluatedField;
  readonly schema: EvaluatedField;
  readonly annotations: EvaluatedField;
  /** Absent for a tool in a low-level server's list. */
  readonly handler?: Value;
  /** The object that describes the tool. */
  readonly options?: Value;
  /** Where the call or the list would take hints. */
  readonly place?: WrittenPlace;
}

export interface WrittenPlace {
  readonly kind: HintPlace["kind"];
  readonly node: ts.Node;
}

export interface RequestHandler extends FrameworkCall {
  readonly handler: Value;
}

const ABSENT: EvaluatedField = { value: UNDEFINED };

export class Recorder {
  readonly offers: ToolOffer[] = [];
  readonly requests = { list: [] as RequestHandler[], call: [] as RequestHandler[], other: [] as RequestHandler[] };
  /** The calls that were followed. */
  readonly sites = new Set<ts.Node>();
  /** The calls that hand a server to code which is not read, and which may so add tools. */
  readonly handovers = new Set<ts.Node>();
  private readonly byResult = new Map<Value, ToolOffer[]>();

  constructor(private readonly machine: Machine) {}

  /** Of the tools and the lists of tools so far. */
  get count(): number {
    return this.offers.length + this.requests.list.length;
  }

  /** The call's result, or undefined if it is no framework's. */
  record(callee: Value, args: readonly Value[], site: ts.Node, receiver: Value = UNDEFINED): Value | undefined {
    if (isUnread(callee) && args.some(holdsServer)) this.handovers.add(site);
    const method = callee.kind === "external" ? lastNameOf(callee) : (methodAt(site)?.name.text ?? "");
    const framework = frameworkWith(method, callee.kind === "external" ? callee.module : undefined);
    const registration = framework?.methods[method];
    if (!framework || !registration) return undefined;
    if (isCallable(callee)) this.sites.add(site);
    const isOwn = callee.kind === "external" ? frameworkOf(callee.module) === framework : isBundled(callee, framework);
    // A server that has been through a package, or through code that was not followed, shows only by how it is called.
    if (!isOwn && (isCallable(callee) || callee.kind === "union" || !fits(registration, args))) return undefined;
    const server = callee.kind === "external" ? chainOf(callee).findLast((link) => link.args) : receiver;
    const call = { framework, server, site, region: this.machine.region };
    const offers = this.offersIn(registration, call, receiver, args);
    const result = callee.kind === "external" ? step(callee, "()", args) : { ...UNFOLLOWED };
    this.sites.add(site);
    this.offers.push(...offers);
    this.byResult.set(result, offers);
    return result;
  }

  /** A tool that one object describes, as in a low-level server's list. */
  described(call: FrameworkCall, tool: Value, schemaKey: string): ToolOffer {
    const field = (key: string): EvaluatedField => this.field(tool, key, call.site);
    const annotations = field("annotations");
    const node = tool.kind === "object" ? tool.literal : undefined;
    // Annotations that a spread brings in would be hidden by a new key.
    const takesHints = node && (isUndefined(annotations.value) || annotations.key?.parent.parent === node);
    return {
      ...call,
      name: field("name"),
      description: field("description"),
      schema: field(schemaKey),
      annotations,
      options: tool,
      place: takesHints ? { kind: "options", node } : undefined,
    };
  }

  private offersIn(
    registration: Registration,
    call: FrameworkCall,
    receiver: Value,
    args: readonly Value[],
  ): ToolOffer[] {
    const [first = UNKNOWN, second = UNKNOWN, third = UNKNOWN] = args;
    switch (registration.form) {
      case "options":
        return [{ ...this.described(call, second, registration.schemaKey), name: { value: first }, handler: third }];
      case "positional":
        return [positional(call, args)];
      case "object":
        return itemsIn(first).map((tool) => ({
          ...this.described(call, tool, registration.schemaKey),
          handler: this.field(tool, registration.handlerKey, call.site).value,
        }));
      case "update":
        return (this.byResult.get(receiver) ?? []).map((before) => {
          const changed = (key: string, old: EvaluatedField): EvaluatedField => {
            const field = this.field(first, key, call.site);
            return isUndefined(field.value) ? old : field;
          };
          return {
            ...before,
            server: undefined,
            name: changed("name", before.name),
            schema: changed(registration.schemaKey, before.schema),
            annotations: changed("annotations", before.annotations),
            handler: changed(registration.handlerKey, { value: before.handler ?? UNKNOWN }).value,
          };
        });
      case "removal":
        // Its name is free again, though it may have been called before.
        for (const offer of this.byResult.get(receiver) ?? [])
          this.offers[this.offers.indexOf(offer)] = { ...offer, server: undefined };
        return [];
      case "request":
        this.requests[requestKindOf(first)].push({ ...call, handler: args.at(-1) ?? UNKNOWN });
        return [];
    }
  }

  private field(owner: Value, key: string, site: ts.Node): EvaluatedField {
    const property = owner.kind === "object" ? findProperty(owner, key) : undefined;
    return { key: property?.key, site: property?.site, value: getMember(this.machine, owner, key, site) };
  }
}

function requestKindOf(request: Value): keyof Recorder["requests"] {
  return (["list", "call"] as const).find((kind) => isRequest(request, TOOL_REQUESTS[kind])) ?? "other";
}

export function lastNameOf({ path }: External): string {
  return path.slice(path.lastIndexOf(".") + 1);
}

/** All that a list may hold, or the value itself if it is no list. */
export function itemsIn(value: Value): Value[] {
  return flatMap(optionsOf(value), (option) =>
    option.kind === "array" ? flatMap(possibleItems(option), optionsOf) : [option],
  );
}

/** As the SDK does, tells the optional arguments apart by what they hold. */
function positional(call: FrameworkCall, [name = UNKNOWN, ...rest]: readonly Value[]): ToolOffer {
  const handler = rest.pop() ?? UNKNOWN;
  const isText = (value: Value): boolean =>
    rest.length === 3 ||
    stringOf(value) !== undefined ||
    (value.kind === "unknown" && (!!value.pattern || rest.length === 2));
  const description = rest[0] && optionsOf(rest[0]).some(isText) ? rest.shift() : undefined;
  const holdsHints = (value: Value): boolean =>
    value.kind === "object" && [...value.properties.values()].some((cell) => cell.value.kind === "primitive");
  const [schema, annotations] = rest.length === 1 && rest.every(holdsHints) ? [undefined, ...rest] : rest;
  const given = (value: Value | undefined): EvaluatedField => (value ? { value } : ABSENT);
  const written = (call.site as Partial<ts.CallExpression>).arguments;
  const isAsWritten = written?.length === rest.length + (description ? 3 : 2) && !written.some(ts.isSpreadElement);
  const node = isAsWritten ? written.at(annotations ? -2 : -1) : undefined;
  return {
    ...call,
    name: { value: name },
    description: given(description),
    schema: given(schema),
    annotations: given(annotations),
    handler,
    place: node && { kind: annotations ? "annotations" : "argument", node },
  };
}

function isRequest(value: Value, { method, schema }: { method: string; schema: string }): boolean {
  if (value.kind !== "external") return stringOf(value) === method;
  const shape = shapeOfSchema(value);
  const [literal] = zodCalls((shape?.kind === "object" && shape.properties.get("method")?.value) || UNKNOWN);
  return value.path.split(".").includes(schema) || stringOf(literal?.call.args?.[0]) === method;
}

function fits(registration: Registration, args: readonly Value[]): boolean {
  const [first = UNKNOWN] = args;
  switch (registration.form) {
    case "options":
    case "positional":
      return stringOf(first) !== undefined && isCallable(args.at(-1) ?? UNKNOWN);
    case "object":
      return itemsIn(first).some((tool) => tool.kind === "object" && findProperty(tool, registration.handlerKey));
    case "request":
      return Object.values(TOOL_REQUESTS).some((request) => isRequest(first, request));
    case "update":
    case "removal":
      return false;
  }
}

/** A method of the framework's own class, in a bundle that does not say which package its code is from. */
function isBundled(callee: Value, { ownMethods }: Framework): boolean {
  const owner = callee.kind === "function" ? callee.node.parent : undefined;
  return (
    !!owner && ts.isClassLike(owner) && owner.members.some(({ name }) => name && ownMethods.includes(name.getText()))
  );
}

function isUnread(callee: Value): boolean {
  if (callee.kind !== "external") return callee.kind === "unknown" && isUnfollowed(callee);
  return !callee.obstacle && callee.module !== GLOBAL && !packageFileFor(callee.module);
}

/** Itself, or as an option. */
function holdsServer(value: Value): boolean {
  const options =
    value.kind === "object" && value.literal ? [...value.properties.values()].map((cell) => cell.value) : [];
  return flatMap([value, ...options], optionsOf).some((each) => {
    const made = each.kind === "object" ? each.inherited : each;
    const maker = made?.kind === "external" && made.args ? made.parent : undefined;
    return maker !== undefined && (frameworkOf(maker.module)?.servers.includes(lastNameOf(maker)) ?? false);
  });
}
