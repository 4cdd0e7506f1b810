/** Holds each plugin tool's code against its safety declaration. */
import type { Verdict } from "../../../schemas/safety";
import { flatMap, uniqueBy } from "../../base/collections";
import { locationKey } from "../../base/location";
import { memoByObject } from "../../base/memo";
import type { DataNode } from "../../readers/data";
import type { Effect, UnreadCode } from "../../readers/plugin-facts";
import { readSafety, type Safety } from "../../readers/safety";
import { toolsOf } from "../team/catalog";
import { lockedToolsOf } from "../team/locked-tools";
import type { Plugin } from "../team/team";
import type { ToolAccess } from "./access";
import { coversAnyEffect, exceedsIntent, exceedsScope, mostSevere } from "./safety";
import { type ToolOfPlugin, runningCode, type ToolCode } from "./tool-code";

/** The gravest effect that goes beyond one declared field. */
export interface Contradiction {
  readonly term: "intent" | "scope";
  readonly field: DataNode<string>;
  readonly effect: Effect;
  readonly code: ToolCode;
}

export interface JudgedTool extends ToolOfPlugin {
  readonly verdict: Verdict;
  readonly safety: Safety;
  readonly code: readonly ToolCode[];
  /** One for each place, however many routes lead there. */
  readonly effects: readonly Effect[];
  /** The code that was not read, and the declaration if that could not be. */
  readonly unread: readonly UnreadCode[];
  readonly contradictions: readonly Contradiction[];
}

export type VerdictCounts = Readonly<Record<"total" | Verdict, number>>;

/** By name. `toolsOf` says whether the plugin may have more. */
export const verdictsOf = memoByObject(
  (plugin: Plugin): ReadonlyMap<string, JudgedTool> =>
    new Map([...toolsOf(plugin).byName].map(([name, facts]) => [name, judgeTool({ plugin, name, facts })])),
);

/** Undefined for a tool that is no plugin's. */
export function judgementOf({ agent, family, name }: ToolAccess): JudgedTool | undefined {
  return family === "plugin" && agent.plugin ? verdictsOf(agent.plugin).get(name) : undefined;
}

export function countVerdicts(plugins: readonly Plugin[]): VerdictCounts {
  const counts = { total: 0, verified: 0, contradicted: 0, unverified: 0, undeclared: 0 };
  for (const plugin of plugins) {
    for (const { verdict } of verdictsOf(plugin).values()) {
      counts.total++;
      counts[verdict]++;
    }
  }
  return counts;
}

function judgeTool(tool: ToolOfPlugin): JudgedTool {
  const { plugin, name, facts } = tool;
  const safety = facts?.safety ?? lockedToolsOf(plugin).get(name)?.safety ?? readSafety([]);
  const code = runningCode(tool);
  const effects = flatMap(code, (each) => each.facts?.effects ?? []);
  const unread = [...unreadDeclaration(tool, safety), ...flatMap(code, (each) => each.unread)];
  const contradictions = effects.length > 0 ? contradictionsIn(code, effects, safety) : [];
  return {
    plugin,
    name,
    facts,
    verdict: contradictions.length > 0 ? "contradicted" : uncontradictedVerdict(safety, unread),
    safety,
    code,
    effects: uniqueBy(effects, ({ summary, at }) => summary + locationKey(at)),
    unread: uniqueBy(unread, ({ message, at }) => message + locationKey(at)),
    contradictions,
  };
}

function uncontradictedVerdict(safety: Safety, unread: readonly UnreadCode[]): Verdict {
  if (!safety.mutationIntent) return hasUnknownIntent(safety) ? "unverified" : "undeclared";
  return unread.length === 0 || coversAnyEffect(safety) ? "verified" : "unverified";
}

/** An intent is written, but is misspelt or known only in a run. An approval mode alone also counts as declared. */
function hasUnknownIntent({ isDeclared, mutationIntent, approvalMode }: Safety): boolean {
  return isDeclared && !mutationIntent && (approvalMode?.parent?.parent?.get("mutationIntent").exists ?? true);
}

function unreadDeclaration({ plugin, facts }: ToolOfPlugin, safety: Safety): UnreadCode[] {
  if (!hasUnknownIntent(safety)) return [];
  const at = facts?.safetyBlock ?? facts?.name.at ?? plugin.facts.anchor;
  const advice = 'Write it out as "read", "write", "destructive" or "external".';
  return [{ at, message: 'the value of "mutationIntent"', advice }];
}

function contradictionsIn(running: readonly ToolCode[], effects: readonly Effect[], safety: Safety): Contradiction[] {
  const comparisons = [
    { term: "intent", field: safety.mutationIntent, exceeds: exceedsIntent },
    { term: "scope", field: safety.targetScope, exceeds: exceedsScope },
  ] as const;
  return comparisons.flatMap(({ term, field, exceeds }) => {
    const effect = mostSevere(effects.filter((each) => exceeds(each, safety)));
    const code = effect && running.find(({ facts }) => facts?.effects.includes(effect));
    return field && code ? [{ term, field, effect, code }] : [];
  });
}
