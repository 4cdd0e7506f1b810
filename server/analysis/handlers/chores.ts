/** Readers too keep a log, count their use and renew their token. A helper's name tells when a write is only that. */
import * as ts from "typescript";
import type { Frame } from "../evaluator/machine";
import type { Impact } from "../packages/call";

const CHORES: readonly (readonly [purpose: string, names: RegExp])[] = [
  [
    "logging",
    /Logger\.|^(?:\w+\.)?(?:(?:debug|write|append)?Log(?:Error|Debug|Info|Warn|Warning|Message|ToFile|Line)?|debug)$/i,
  ],
  [
    "telemetry",
    /Telemetry|(?:send|track|report|log|capture|record)Analytics|^(?:\w+\.)?(?:track|capture|report)(?:Event|Usage|Metric|Tool\w*)s?$/i,
  ],
  [
    "renewing a token",
    /^(?:\w+\.)?_?(?:refresh\w*Tokens?|get\w*(?:Access|Auth|Valid)Token|ensure(?:Valid\w*|Authenticated)|saveTokens?)\w*$/i,
  ],
];

/** What the helper that leads to this write is for, if that is a chore. */
export function choreOf(top: Frame | undefined, { intent, scope, evidence }: Impact): string | undefined {
  if (intent === "destructive" && scope !== "agent") return undefined;
  for (let frame = top; frame?.caller; frame = frame.caller) {
    const name = nameOf(frame.callee.node);
    const [purpose] = CHORES.find(([, names]) => names.test(name)) ?? [];
    if (purpose) return purpose;
  }
  return evidence === "incidental" ? "its own use" : undefined;
}

/** `name`, or `Class.name`. */
function nameOf(node: ts.FunctionLikeDeclaration): string {
  const { parent } = node;
  const own =
    node.name ?? (ts.isVariableDeclaration(parent) || ts.isPropertyAssignment(parent) ? parent.name : undefined);
  const owner = ts.isClassLike(parent) ? parent.name?.text : undefined;
  return [owner, own && (ts.isIdentifier(own) || ts.isPrivateIdentifier(own)) ? own.text : ""]
    .filter((part) => part !== undefined)
    .join(".");
}
