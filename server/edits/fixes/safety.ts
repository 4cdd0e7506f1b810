import { uniqueBy } from "../../base/collections";
import { covers, type Location, locationKey } from "../../base/location";
import { count, list, quote } from "../../base/wording";
import type { ToolAccess } from "../../model/access/access";
import { rankOf } from "../../model/access/safety";
import { codeBehind } from "../../model/access/tool-code";
import { isIdle, isStub } from "../../model/team/handlers";
import type { Plugin } from "../../model/team/team";
import { usesOf } from "../../model/access/uses";
import type { ToolFacts } from "../../readers/facts/code";
import { type Fix, fix, preferred } from "../change";
import { addDeclaration } from "../declaration";
import { type Declaration, declarationOf, writeDeclaration } from "../safety-block";
import { codeAt, holds } from "../text/editable";
import { gating } from "./policies";

/** The actions for a cursor on a tool, outside its handler. They leave the grants alone. */
export function safetyActionsAt(plugin: Plugin, { path, start }: Location): Fix[] {
  const isAtCursor = (at: Location | undefined): boolean => at !== undefined && covers(at, path, start);
  const tools = plugin.facts.tools.items.filter(({ name, literal, handler }) => {
    const isOwnLiteral = literal !== undefined && holds(literal, name.at);
    return (
      isAtCursor(name.at) || (isOwnLiteral && isAtCursor(literal) && !isAtCursor(codeAt(plugin, handler?.at)?.node))
    );
  });
  const declarations = tools.slice(0, 1).flatMap((tool) => {
    const seen = declarationOf(plugin, tool);
    const isUnsure = seen.unread.length > 0 && rankOf(seen.intent) < 2 && !tool.safety.mutationIntent;
    return [...(isUnsure ? [declarationOf(plugin, tool, "external")] : []), seen].flatMap((declaration) =>
      declaring(plugin, tool, declaration),
    );
  });
  // TypeScript marks the key.
  const isOnSafety = tools.some(({ safetyBlock }) => isAtCursor(codeAt(plugin, safetyBlock)?.node.parent));
  return [...(isOnSafety ? fix('Add the TypeScript types for "safety"', addDeclaration(plugin)) : []), ...declarations];
}

/** Raises a declaration to what the code does. If that rules out `auto`, it gates the tool too. */
export function raiseDeclaration(plugin: Plugin, tool: ToolFacts): Fix[] {
  const declaration = declarationOf(plugin, tool);
  const uses = contradictedUses(plugin, tool, declaration);
  return preferred(declaring(plugin, tool, declaration, uses));
}

/** Covers the tools that need no decision: all their code is written and seen, and no grant would have to change. */
export function declareAll(plugin: Plugin, tools: readonly ToolFacts[]): Fix[] {
  const plain = tools.flatMap((tool) => {
    const declaration = declarationOf(plugin, tool);
    const isPlain =
      declaration.unread.length === 0 &&
      isWritten(plugin, tool) &&
      contradictedUses(plugin, tool, declaration).length === 0;
    const edits = isPlain ? writeDeclaration(plugin, tool, declaration)?.edits : undefined;
    return edits ? [{ name: quote(tool.name.value), edits }] : [];
  });
  if (plain.length === 0) return [];
  const edits = uniqueBy(
    plain.flatMap((each) => each.edits),
    ({ at, text }) => locationKey(at) + text,
  );
  return preferred(
    fix(
      `Declare what the code of ${list(
        plain.map(({ name }) => name),
        "and",
        3,
      )} does`,
      addDeclaration(plugin),
      edits,
    ),
  );
}

/** A stub would be declared to read, and so would a handler that stands in for an action that is missing. */
function isWritten(plugin: Plugin, tool: ToolFacts): boolean {
  const name = tool.name.value;
  const code = codeBehind({ plugin, name, facts: tool });
  const lacksAction =
    code.length === 1 &&
    usesOf(plugin)
      .get(name)
      ?.some(({ policy }) => policy === "ask");
  return !code.some(({ facts }) => facts && (isStub(facts) || (lacksAction && isIdle(facts))));
}

/** `uses` are the grants to gate along with it. */
function declaring(plugin: Plugin, tool: ToolFacts, declaration: Declaration, uses: readonly ToolAccess[] = []): Fix[] {
  const { edits = [], others = [] } = writeDeclaration(plugin, tool, declaration) ?? {};
  const title = titleOf([tool, ...others], declaration);
  const { change, outcome } = gating(uses);
  const agents = count(new Set(uses.map(({ agent }) => agent)).size, "agent");
  const subject = others.length > 0 ? quote(tool.name.value) : "it";
  const gate = uses.length > 0 ? `, and make ${subject} need approval for ${agents}${outcome}` : "";
  return edits.length > 0 ? fix(title + gate, addDeclaration(plugin), edits, change) : [];
}

function contradictedUses(plugin: Plugin, { name }: ToolFacts, { isRisky }: Declaration): ToolAccess[] {
  return (isRisky ? (usesOf(plugin).get(name.value) ?? []) : []).filter(({ policy }) => policy === "auto");
}

function titleOf(tools: readonly ToolFacts[], { intent, isRisky, unread }: Declaration): string {
  const kind = intent === "write" && isRisky ? "an external write" : `"${intent}"`;
  const basis =
    unread.length === 0 || intent === "destructive"
      ? `from ${tools.length > 1 ? "their" : "its"} code`
      : `${intent === "external" ? "since" : "although"} ${list(unread, "and", 2)} could not be checked`;
  return `Declare ${list(
    tools.map(({ name }) => quote(name.value)),
    "and",
    3,
  )} as ${kind}, ${basis}`;
}
