/** Writes a tool's `safety` block from what its code is seen to do. */
import { isDeepStrictEqual } from "node:util";
import { type Intent, scopeSchema } from "../../schemas/safety";
import { isRecord } from "../base/collections";
import { locationKey } from "../base/location";
import { capitalize, list } from "../base/wording";
import { exceedsScope, rankOf } from "../model/access/safety";
import { codeBehind } from "../model/access/tool-code";
import type { Plugin } from "../model/team/team";
import { UNKNOWN_DATA } from "../readers/data";
import type { ToolFacts } from "../readers/facts/code";
import type { Edit } from "./change";
import { ancestry, codeAt, type Editable, holds } from "./text/editable";
import { type Fields, merge } from "./text/objects";
import { Code, printString } from "./text/print";

export interface Declaration {
  readonly intent: Intent;
  /** It rules out `auto`. */
  readonly isRisky: boolean;
  /** The code that could not be checked, as noun phrases. */
  readonly unread: readonly string[];
  /** Writes only what is missing or too low, since an author may declare more than the code does. */
  readonly fields: Fields;
}

/** `least` is the intent to declare even without evidence. */
export function declarationOf(plugin: Plugin, tool: ToolFacts, least: Intent = "read"): Declaration {
  const { safety } = tool;
  const code = codeBehind({ plugin, name: tool.name.value, facts: tool });
  const effects = code.flatMap(({ facts }) => facts?.effects ?? []);
  const floor = least === "read" && safety.reversibility?.value === "irreversible" ? "write" : least;
  const intent = [floor, ...effects.map((effect) => effect.intent)].reduce<Intent>(
    (graver, other) => (rankOf(other) > rankOf(graver) ? other : graver),
    safety.mutationIntent?.value ?? "read",
  );
  const isScopeWide = safety.targetScope && !effects.some((effect) => exceedsScope(effect, safety));
  const widest = scopeSchema.options.findLast((scope) => effects.some((effect) => effect.scope === scope));
  const scope = isScopeWide ? safety.targetScope.value : widest;
  const isRisky = rankOf(intent) > 1 || (intent === "write" && scope === "external");
  const approval = {
    mode: isRisky && (safety.approvalMode?.value ?? "none") === "none" ? "always" : undefined,
    safetyTier: safety.safetyTier && rankOf(safety.safetyTier.value) < rankOf(intent) ? intent : undefined,
  };
  const summaries = [...new Set(effects.map(({ summary }) => summary))];
  return {
    intent,
    isRisky,
    unread: [...new Set(code.flatMap(({ unread }) => unread.map(({ message }) => message)))],
    fields: {
      mutationIntent: intent === safety.mutationIntent?.value ? undefined : intent,
      targetScope: isScopeWide ? undefined : widest,
      approvalPolicy: (approval.mode ?? approval.safetyTier) ? approval : undefined,
      sideEffectSummary:
        safety.sideEffectSummary || summaries.length === 0 ? undefined : `${capitalize(list(summaries))}.`,
    },
  };
}

export interface WrittenDeclaration {
  readonly edits: readonly Edit[];
  /** The other tools that the same block speaks for. Their code does the same. */
  readonly others: readonly ToolFacts[];
}

/** Undefined when the block would also speak for a tool that does something else. */
export function writeDeclaration(
  plugin: Plugin,
  tool: ToolFacts,
  declaration: Declaration,
): WrittenDeclaration | undefined {
  const forItAlone = (edits: readonly Edit[]): WrittenDeclaration => ({ edits, others: [] });
  if (Object.values(declaration.fields).every((value) => value === undefined)) return forItAlone([]);
  const literal = codeAt(plugin, tool.literal);
  const write = (target: Editable, kept: Fields = {}): Edit[] =>
    merge(target, { safety: mergedFields(kept, annotated(declaration, target)) }, ["handler"]);
  const siblings = plugin.facts.tools.items.filter(
    (other) =>
      other !== tool && other.literal && tool.literal && locationKey(other.literal) === locationKey(tool.literal),
  );
  if (!literal) return undefined;
  if (siblings.length === 0 && holds(literal.node, tool.name.at)) return forItAlone(write(literal));

  // A factory makes the tool, so the block belongs where the factory is called.
  const name = codeAt(plugin, tool.name.at);
  const call = ancestry(name?.node).find(({ kind, parent }) => kind === "call" && parent?.kind === "array");
  const intent = tool.safety.mutationIntent;
  const block = codeAt(plugin, intent?.at)?.node.parent?.parent;
  const placeOf = ({ safety }: ToolFacts): string | undefined =>
    safety.mutationIntent && locationKey(safety.mutationIntent.at);
  const isShared = plugin.facts.tools.items.some((other) => other !== tool && placeOf(other) === placeOf(tool));
  if (name && call && block && holds(call, block) && !isShared)
    return forItAlone(merge({ ...name, node: block }, annotated(declaration, name)));
  const kept = tool.safetyBlock ? intent?.parent?.value : {};
  if (name && call && isRecord(kept) && isFullyKnown(kept)) return forItAlone(write({ ...name, node: call }, kept));
  const isAlike = (other: ToolFacts): boolean => isDeepStrictEqual(declarationOf(plugin, other), declaration);
  return siblings.every(isAlike) ? { edits: write(literal), others: siblings } : undefined;
}

function mergedFields(old: Fields, added: Fields): Fields {
  const changes = Object.entries(added).flatMap(([key, value]) => {
    const before = old[key];
    return value === undefined
      ? []
      : [[key, isRecord(before) && isRecord(value) ? mergedFields(before, value) : value] as const];
  });
  return { ...old, ...Object.fromEntries(changes) };
}

function isFullyKnown(data: unknown): boolean {
  return (
    data !== UNKNOWN_DATA && (typeof data !== "object" || data === null || Object.values(data).every(isFullyKnown))
  );
}

/** An intent that unread code could exceed says so. */
function annotated({ fields, intent, unread }: Declaration, { style }: Editable): Fields {
  if (!fields.mutationIntent || unread.length === 0 || rankOf(intent) > 1) return fields;
  const note = `not checked: ${list(unread, "and", 3)}`.replace(/\*\/|\s+/g, " ");
  return { ...fields, mutationIntent: new Code(`${printString(intent, style.quote)} /* ${note} */`) };
}
