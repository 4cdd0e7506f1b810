/** Notes which parameters and variables a handler examines, so that a comparison can tell when a refusal has changed. */
import * as ts from "typescript";
import { lastStatementOf } from "../evaluator/syntax";
import { getOrAdd } from "../../base/memo";
import type { Check } from "../../readers/facts/code";
import { optionsOf, type Value } from "../evaluator/values";
import { locate } from "../locate";
import { patternIn } from "./patterns";
import { variableIn } from "./texts";

const DEEPEST = 5;

type Subject = Pick<Check, "kind" | "name">;

export class Conditions {
  private readonly found = new Map<string, Omit<Check, "against">>();
  private readonly constants = new Map<string, Set<string>>();

  tested(value: Value, site: ts.Node): void {
    for (const subject of subjectsOf(value, DEEPEST)) {
      const known = this.found.get(keyOf(subject));
      const mayRefuse = !known?.mayRefuse && isRefusal(site);
      if (!known || mayRefuse) this.found.set(keyOf(subject), { ...subject, mayRefuse, at: locate(site) });
    }
  }

  compared(operands: readonly Value[], site: ts.Node): void {
    for (const operand of operands) this.tested(operand, site);
    this.heldTogether(operands);
  }

  calledMethod(owner: Value, name: string, args: readonly Value[]): void {
    if (/^(?:includes|has|match|startsWith|endsWith)$/.test(name)) this.heldTogether([owner, ...args]);
  }

  get checks(): Check[] {
    return Array.from(this.found, ([key, check]) => ({ ...check, against: [...(this.constants.get(key) ?? [])] }));
  }

  private heldTogether(operands: readonly Value[]): void {
    for (const subject of operands.flatMap((operand) => subjectsOf(operand, DEEPEST))) {
      const constants = getOrAdd(this.constants, keyOf(subject), () => new Set<string>());
      for (const constant of operands.flatMap(constantsIn)) constants.add(constant);
    }
  }
}

function keyOf({ kind, name }: Subject): string {
  return `${kind} ${name}`;
}

/** A limit, a pattern, or the entries of a list or a Set. */
function constantsIn(value: Value): string[] {
  if (value.kind === "array") return value.literal ? value.items.flatMap(constantsIn) : [];
  if (value.kind === "object") return [...(value.backing?.properties.keys() ?? [])];
  const pattern = patternIn(value);
  return pattern ? [`/${pattern.source}/`] : value.kind === "primitive" && value.site ? [String(value.value)] : [];
}

function subjectsOf(value: Value, depth: number): Subject[] {
  const name = variableIn(value);
  if (name !== undefined) return [{ kind: "variable", name }];
  const inAll = (values: readonly Value[]): Subject[] =>
    depth > 0 ? values.slice(0, DEEPEST).flatMap((each) => subjectsOf(each, depth - 1)) : [];
  if (value.kind === "external")
    return inAll([...(value.args ?? []), ...(value.parent?.path.includes("(") ? [value.parent] : [])]);
  if (value.kind === "union") return inAll(optionsOf(value));
  const origin = value.kind === "unknown" ? value.origin : undefined;
  switch (origin?.kind) {
    case "member":
      return origin.key !== undefined && isInput(origin.owner)
        ? [{ kind: "parameter", name: origin.key }]
        : inAll([origin.owner]);
    case "method":
      return inAll([origin.owner, ...origin.args]);
    case "parsed":
      return inAll([origin.value]);
    default:
      return [];
  }
}

function isInput(value: Value): boolean {
  const origin = value.kind === "unknown" || value.kind === "object" ? value.origin : undefined;
  return origin?.kind === "input" || (origin?.kind === "parsed" && isInput(origin.value));
}

/** Whether it is part of the condition of an `if` whose branch leaves the function. */
function isRefusal(site: ts.Node): boolean {
  const check = ts.findAncestor(site, (node) => ts.isStatement(node) || ts.isFunctionLike(node));
  if (!check || !ts.isIfStatement(check)) return false;
  const last = lastStatementOf(check.thenStatement);
  return last !== undefined && (ts.isThrowStatement(last) || ts.isReturnStatement(last));
}
