import { uniqueBy } from "../../base/collections";
import { locationKey } from "../../base/location";
import { explainVerdict, qualifyEffect } from "../../model/access/verdict-words";
import type { CodeVerdict } from "../../model/access/verdicts";
import type { Effect, HandlerFacts } from "../../readers/plugin-facts";
import { link, plain, section } from "../markdown";
import type { FeatureHost } from "../query";

export function describeVerdict(tool: CodeVerdict | undefined): string {
  return tool ? `**Verdict:** ${tool.verdict}. ${explainVerdict(tool)}` : "";
}

/** What the code does, with the evidence. It says "none" only when it saw all of the code. */
export function describeEffects(host: FeatureHost, role: string, handler: HandlerFacts | undefined): string {
  const title = `Side effects of the ${role}`;
  if (!handler) return `**${title}:** unknown, since its code cannot be seen.`;
  const effects = uniqueBy(handler.effects, ({ summary, at }) => summary + locationKey(at));
  const lines = [
    ...effects.map((effect) => describeEffect(host, effect)),
    ...handler.unread.map(({ message, at }) => `not read: ${plain(message)} at ${link(host, at)}`),
  ];
  const reads = handler.reads.map(({ message, at }) => `${plain(message)} at ${link(host, at)}`);
  return lines.length > 0
    ? section(title, lines)
    : section(`${title}: none, it only reads`, reads) || `**${title}:** none.`;
}

function describeEffect(host: FeatureHost, effect: Effect): string {
  const { summary, at, path } = effect;
  const route = path.map(({ message }) => plain(message)).join(", which ");
  return `${plain(summary)} (${qualifyEffect(effect)}) at ${link(host, at)}${route && `: it ${route}`}`;
}
