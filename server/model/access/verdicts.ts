/** Holds a tool's code against its safety declaration. */
import type { Verdict } from "../../../schemas/safety";
import { flatMap, uniqueBy } from "../../base/collections";
import { type Location, locationKey } from "../../base/location";
import { memoByObject } from "../../base/memo";
import type { DataNode } from "../../readers/data";
import type { Effect, UnreadCode } from "../../readers/facts/code";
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

/** The settings `effects` and `routes`, and the comment `plugwright-read-only`. */
export type Statement = "effects" | "routes" | "comment";

export interface CodeVerdict {
  readonly verdict: Verdict;
  readonly safety: Safety;
  readonly code: readonly ToolCode[];
  /** One for each place, however many routes lead there. */
  readonly effects: readonly Effect[];
  readonly reads: readonly Effect[];
  /** The project's own statements without which the verdict would be another. */
  readonly restsOn: readonly Statement[];
  /** The code that was not read, and the declaration if that could not be. */
  readonly unread: readonly UnreadCode[];
  readonly contradictions: readonly Contradiction[];
}

export type JudgedTool = ToolOfPlugin & CodeVerdict;

export type VerdictCounts = Readonly<Record<"total" | Verdict, number>>;

/** By name. `toolsOf` says whether the plugin may have more. */
export const verdictsOf = memoByObject(
  (plugin: Plugin): ReadonlyMap<string, JudgedTool> =>
    new Map([...toolsOf(plugin).byName].map(([name, facts]) => [name, judgeTool({ plugin, name, facts })])),
);

/** For one tool, which spares following the others' handlers. */
export function verdictOf(plugin: Plugin, name: string): JudgedTool | undefined {
  const { byName } = toolsOf(plugin);
  return byName.has(name) ? judgeTool({ plugin, name, facts: byName.get(name) }) : undefined;
}

/** Undefined for a tool that is no plugin's. */
export function judgementOf({ agent, family, name }: ToolAccess): JudgedTool | undefined {
  return family === "plugin" && agent.plugin ? verdictsOf(agent.plugin).get(name) : undefined;
}

export function countVerdicts(tools: readonly CodeVerdict[]): VerdictCounts {
  const counts = { total: tools.length, verified: 0, contradicted: 0, unverified: 0, undeclared: 0 };
  for (const { verdict } of tools) counts[verdict]++;
  return counts;
}

function judgeTool(tool: ToolOfPlugin): JudgedTool {
  const { plugin, name, facts } = tool;
  const safety = facts?.safety ?? lockedToolsOf(plugin).get(name)?.safety ?? readSafety([]);
  const declaredAt = facts?.safetyBlock ?? facts?.name.at ?? plugin.facts.anchor;
  return { plugin, name, facts, ...judgeCode(safety, runningCode(tool), declaredAt) };
}

export function judgeCode(safety: Safety, code: readonly ToolCode[], declaredAt: Location): CodeVerdict {
  const notes = [...unreadDeclaration(safety, declaredAt), ...flatMap(code, (each) => each.unread)];
  const isCovered = ({ atMost }: UnreadCode): boolean =>
    atMost !== undefined &&
    safety.mutationIntent !== undefined &&
    !exceedsIntent(atMost, safety) &&
    !exceedsScope(atMost, safety);
  const unread = notes.filter((note) => !isCovered(note));
  const effects = [
    ...flatMap(code, (each) => each.facts?.effects ?? []),
    ...notes.filter(isCovered).flatMap(({ atMost }) => atMost ?? []),
  ];
  const reads = flatMap(code, (each) => each.facts?.reads ?? []);
  const contradictions = effects.length > 0 ? contradictionsIn(code, effects, safety) : [];
  const verdict = contradictions.length > 0 ? "contradicted" : uncontradictedVerdict(safety, unread);
  const grounds =
    verdict === "verified" && !coversAnyEffect(safety)
      ? [...effects, ...reads]
      : contradictions.map(({ effect }) => effect);
  return {
    verdict,
    safety,
    code,
    effects: distinctEffects(effects),
    reads: distinctEffects(reads),
    restsOn: [...new Set(flatMap(grounds, statementBehind))].sort(),
    unread: uniqueBy(unread, ({ message, at }) => message + locationKey(at)),
    contradictions,
  };
}

/** Equal for two effects that do the same to the same thing, wherever their code lies. */
export function effectKey({ kind, operation, target }: Effect): string {
  return [kind, operation, target].join(" ");
}

export function distinctEffects(effects: readonly Effect[]): Effect[] {
  return uniqueBy(effects, (effect) => [effectKey(effect), effect.intent, locationKey(effect.at)].join());
}

function statementBehind({ basis, kind }: Effect): Statement[] {
  if (basis === "project") return [kind === "http" ? "routes" : "effects"];
  return basis === "comment" ? ["comment"] : [];
}

function uncontradictedVerdict(safety: Safety, unread: readonly UnreadCode[]): Verdict {
  if (!safety.mutationIntent) return hasUnknownIntent(safety) ? "unverified" : "undeclared";
  return unread.length === 0 || coversAnyEffect(safety) ? "verified" : "unverified";
}

/** An intent is written, but is misspelt or known only in a run. An approval mode alone also counts as declared. */
function hasUnknownIntent({ isDeclared, mutationIntent, approvalMode }: Safety): boolean {
  return isDeclared && !mutationIntent && (approvalMode?.parent?.parent?.get("mutationIntent").exists ?? true);
}

function unreadDeclaration(safety: Safety, at: Location): UnreadCode[] {
  if (!hasUnknownIntent(safety)) return [];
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
