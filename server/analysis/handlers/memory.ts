import * as ts from "typescript";
import { uniqueBy } from "../../base/collections";
import { locationKey } from "../../base/location";
import { PURE_HELPERS, RAVEL_PACKAGE, WEBSITE_MEMORY_METHODS } from "../../platform/ravel";
import type { Effect, MemoryFault } from "../../readers/facts/code";
import type { Machine } from "../evaluator/machine";
import { getMember } from "../evaluator/members";
import {
  type External,
  HOLE,
  isKnown,
  isNullish,
  isNumber,
  isUndefined,
  join,
  native,
  optionsOf,
  patternOf,
  primitive,
  stringOf,
  truthOf,
  UNDEFINED,
  UNKNOWN,
  type Value,
  VOID,
} from "../evaluator/values";
import { asTarget, piecedTexts, withVariables } from "../flows/texts";
import { headOf, locate } from "../locate";
import { effect } from "../packages/call";
import type { EffectCollector } from "./effect-collector";
import { inputsOf } from "./parts";

const STORED_TEXT = join([{ kind: "unknown", pattern: HOLE }, primitive(null)]);

interface MemoryUse {
  readonly method: string;
  readonly scope: Value;
  readonly key: Value;
  readonly content?: Value;
  readonly site: ts.Node;
}

/** Stands in for Ravel's memory store and the package's helpers around it. */
export class MemoryTracker {
  readonly keys: string[] = [];
  private readonly found: MemoryFault[] = [];
  private readonly checks = new Set<Value>();

  constructor(
    private readonly machine: Machine,
    private readonly collector: EffectCollector,
  ) {}

  methods(): Record<string, Value> {
    const reader = (method: string, result: Value): Value =>
      native(([scope = UNDEFINED, key = UNDEFINED], site) => {
        this.keys.push(patternOf(key));
        this.checkScope(method, scope, site, 0);
        this.read({ method, scope, key, site });
        return result;
      });
    const set = native(([scope = UNDEFINED, key = UNDEFINED, text = UNDEFINED, options = UNDEFINED], site) => {
      this.keys.push(patternOf(key));
      this.checkScope("set", scope, site, 0);
      if (optionsOf(text).every(isNotText) && (isKnown(text) || !this.wasChecked(text)))
        this.fault("non-text", "set", site, 2);
      this.write({ method: "set", scope, key, content: text, site }, this.member(options, "allowOrgWrite", site));
      return VOID;
    });
    return { get: reader("get", STORED_TEXT), list: reader("list", UNKNOWN), set };
  }

  /** The website's methods throw today, but what they are meant to do still counts as an effect. */
  websiteMethod(name: string): Value | undefined {
    if (!WEBSITE_MEMORY_METHODS.includes(name)) return undefined;
    return native(([scope = UNDEFINED, key = UNDEFINED, content], site) => {
      this.write({ method: name, scope, key, content, site }, UNKNOWN);
      return UNKNOWN;
    });
  }

  /** Whether the call was to one of the package's helpers. */
  calledHelper({ module, path }: External, args: readonly Value[], site: ts.Node): boolean {
    if (module !== RAVEL_PACKAGE) return false;
    const helper = path.slice(1);
    const [, scope = UNDEFINED, key = UNDEFINED, content, options = UNDEFINED, flag = UNDEFINED] = args;
    const use = { method: helper, scope, key, content, site };
    if (helper === "queueAppend") this.write(use, this.member(options, "allowOrgWrite", site));
    else if (helper === "queueClear") this.write(use, flag, "destructive");
    else if (helper === "readJson") this.read(use);
    // What a helper returns is plain data.
    else return PURE_HELPERS.includes(helper) || helper.includes("()");
    this.checkScope(helper, scope, site, 1);
    return true;
  }

  tested(value: Value): void {
    this.checks.add(value);
  }

  faults(): MemoryFault[] {
    return uniqueBy(this.found, ({ kind, at }) => `${kind} ${locationKey(at)}`);
  }

  /** Both sides of a check of its type are followed, so such a value may never really get here. */
  private wasChecked(value: Value): boolean {
    const examined = new Set([...this.checks].flatMap((check) => inputsOf(check)));
    return optionsOf(value).some((option) => examined.has(option));
  }

  private read(use: MemoryUse): void {
    this.record(use, "reads memory", "read");
  }

  private write(use: MemoryUse, orgFlag: Value, intent: Effect["intent"] = "write"): void {
    const kind = this.onlyKindOf(use);
    if (kind === "org" && !isText(use.scope) && truthOf(orgFlag) === false)
      this.fault("org-write", use.method, use.site);
    const where = `${kind ?? ""} memory`.trim();
    this.record(use, intent === "write" ? `writes to ${where}` : `removes queue items from ${where}`, intent);
  }

  private record(use: MemoryUse, summary: string, intent: Effect["intent"]): void {
    const { method, key, content = UNDEFINED, site } = use;
    const scope = this.kindsIn(use).some((kind) => kind === "team" || kind === "org") ? "tenant" : "agent";
    const keys = piecedTexts(key).map(withVariables);
    const outcomes = (keys.length > 0 ? keys : [HOLE]).map((each) => {
      const target = asTarget(`${this.onlyKindOf(use) ?? HOLE}/${each}`);
      return effect({ kind: "memory", operation: method, target }, summary, intent, scope);
    });
    this.collector.record(outcomes, site, [key, content]);
  }

  private onlyKindOf(use: MemoryUse): string | undefined {
    const kinds = this.kindsIn(use);
    return ["agent", "team", "org"].find((kind) => kinds.length > 0 && kinds.every((each) => each === kind));
  }

  private kindsIn({ scope, site }: MemoryUse): (string | undefined)[] {
    return optionsOf(scope).flatMap((option) => (isNullish(option) ? [] : this.kindsOf(option, site)));
  }

  /** Undefined stands for a kind that is not known. */
  private kindsOf(scope: Value, site: ts.Node): (string | undefined)[] {
    if (scope.kind === "primitive") return [stringOf(scope)];
    const isResolved = scope.kind === "external" && scope.path === ".resolveScope()";
    const kind = isResolved ? scope.args?.find((arg) => arg.kind !== "object") : this.member(scope, "kind", site);
    return optionsOf(kind ?? UNKNOWN).map(stringOf);
  }

  private checkScope(method: string, scope: Value, site: ts.Node, position: number): void {
    if (isText(scope)) this.fault("string-scope", method, site, position);
  }

  private member(owner: Value, key: string, site: ts.Node): Value {
    return owner.kind === "primitive" ? UNDEFINED : getMember(this.machine, owner, key, site);
  }

  private fault(kind: MemoryFault["kind"], method: string, site: ts.Node, position = -1): void {
    const argument = ts.isCallExpression(site) ? site.arguments[position] : undefined;
    this.found.push({ kind, method, at: argument ? locate(argument) : headOf(site), call: locate(site) });
  }
}

function isText(value: Value): boolean {
  const options = optionsOf(value);
  return (
    options.length > 0 &&
    options.every(
      (option) => stringOf(option) !== undefined || (option.kind === "unknown" && option.pattern !== undefined),
    )
  );
}

/** An `undefined` or `null` that comes from state may have been replaced by then. */
function isNotText(value: Value): boolean {
  // With nothing stored yet, the helper gives its last argument.
  if (value.kind === "external" && value.module === RAVEL_PACKAGE && value.path === ".readJson()") {
    const fallback = value.args?.[3];
    return fallback?.kind === "array" || fallback?.kind === "object";
  }
  if (value.kind === "external") return isNumber(value) || value.path === ".Date()";
  if (value.kind === "unknown") return value.isNotText === true;
  if (value.kind !== "primitive") return isKnown(value);
  return isUndefined(value) ? value === UNDEFINED : typeof value.value !== "string";
}
