import { describeEffect, explainVerdict, qualifyEffect, vouchedReads } from "../../model/access/verdict-words";
import { type CodeVerdict, distinctEffects } from "../../model/access/verdicts";
import type { Effect, HandlerFacts } from "../../readers/facts/code";
import { link, plain, section } from "../markdown";
import type { FeatureHost } from "../query";

export function describeVerdict(tool: CodeVerdict | undefined): string {
  return tool ? `**Verdict:** ${tool.verdict}. ${explainVerdict(tool)}` : "";
}

/** What the code does, with the evidence. It says "none" only when it saw all of the code. */
export function describeEffects(host: FeatureHost, role: string, handler: HandlerFacts | undefined): string {
  const title = `Side effects of the ${role}`;
  if (!handler) return `**${title}:** unknown, since its code cannot be seen.`;
  const described = (effects: readonly Effect[]): string[] =>
    distinctEffects(effects).map((effect) => effectLine(host, effect));
  const lines = [
    ...described(handler.effects),
    ...handler.unread.flatMap(({ message, at, atMost }) =>
      atMost && atMost.kind !== "code" ? effectLine(host, atMost) : `not read: ${plain(message)} at ${link(host, at)}`,
    ),
  ];
  return lines.length > 0
    ? section(title, [...lines, ...described(vouchedReads(handler))])
    : section(`${title}: none, it only reads`, described(handler.reads)) || `**${title}:** none.`;
}

function effectLine(host: FeatureHost, effect: Effect): string {
  const { intent, basis, at, path } = effect;
  const isPlainRead = intent === "read" && basis !== "project" && basis !== "comment";
  const route = isPlainRead ? "" : path.map(({ message }) => plain(message)).join(", which ");
  return `${plain(describeEffect(effect))}${isPlainRead ? "" : ` (${qualifyEffect(effect)})`} at ${link(host, at)}${route && `: it ${route}`}`;
}
