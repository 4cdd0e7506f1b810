/** What the names of the project's own functions say about the code in them. */
import * as ts from "typescript";
import type { Frame } from "../evaluator/machine";
import { verbOf } from "../packages/naming/verbs";

/** A function named for nothing more than these carries any request: `fetchJson`, `postRequest`, `getCommandOutput`. */
const PLUMBING =
  /^(?:api|json|data|http|rest|rpc|graphql|gql|request|response|result|output|call|command|url|endpoint|with|auth|retry|timeout|raw)$/;

/** The functions that the handler has called on its way here, the innermost first. */
export function helpersAt(top: Frame | undefined): ts.FunctionLikeDeclaration[] {
  const helpers: ts.FunctionLikeDeclaration[] = [];
  for (let frame = top; frame?.caller; frame = frame.caller) helpers.push(frame.callee.node);
  return helpers;
}

/** Each as `name` or `Class.name`. */
export function helperNames(top: Frame | undefined): string[] {
  return helpersAt(top).map(helperNameOf);
}

/** The helper that says what it reads, such as `getBalance`, unless another on the way says that it writes. */
export function readingHelperAt(top: Frame | undefined): string | undefined {
  const withVerbs = helperNames(top)
    .map((name) => ({ name, verb: verbOf(name.replace(/^.*\.|^handle(?=[A-Z])/g, "")) }))
    .filter(({ verb }) => verb.kind !== "none" && !verb.object.every((word) => PLUMBING.test(word)));
  return withVerbs.every(({ verb }) => verb.kind === "read") ? withVerbs.at(-1)?.name : undefined;
}

export function helperNameOf(node: ts.FunctionLikeDeclaration): string {
  const { parent } = node;
  const own =
    node.name ?? (ts.isVariableDeclaration(parent) || ts.isPropertyAssignment(parent) ? parent.name : undefined);
  const name = own && ts.isMemberName(own) ? own.text : "";
  return ts.isClassLike(parent) && parent.name ? `${parent.name.text}.${name}` : name;
}
