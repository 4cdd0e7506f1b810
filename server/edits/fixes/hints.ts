/** Writes the hints of an MCP server's tools. None of these fixes is safe, since clients decide by hints what to ask about. */
import { covers, type Location } from "../../base/location";
import { list, quote } from "../../base/wording";
import { provenHints } from "../../model/servers/proven-hints";
import { serverToolsOf, type SourceServer } from "../../model/servers/source-servers";
import type { Effect } from "../../readers/facts/code";
import type { Hints, ServerToolFacts } from "../../readers/facts/server";
import { type Edit, type Fix, fix, preferred } from "../change";
import { codeAt } from "../text/editable";
import { addItems } from "../text/lists";
import { merge } from "../text/objects";

/** For the tools that the code settles, and that have a place of their own for hints. */
export function writeProvenHints(server: SourceServer, tools: readonly ServerToolFacts[]): Fix[] {
  const written = tools.flatMap((tool) => {
    const hints = provenHints(tool);
    // What the author has said of the world outside stays.
    const isSaid = tool.annotations.get("openWorldHint").exists;
    const edits = hints && hintEdits(server, tool, isSaid ? { ...hints, openWorldHint: undefined } : hints);
    return edits ? [{ name: quote(tool.name.value), edits }] : [];
  });
  const names = written.map(({ name }) => name);
  return preferred(
    fix(`Write the hints that the code of ${list(names, "and", 3)} proves`, ...written.map(({ edits }) => edits)),
  );
}

/** For a cursor on the name of a tool with no hints: its own, then the whole server's. */
export function hintActionsAt(server: SourceServer, { path, start }: Location): Fix[] {
  const unhinted = [...serverToolsOf(server).values()].filter(({ safety }) => !safety.isDeclared);
  const own = unhinted.filter(({ name }) => covers(name.at, path, start));
  if (own.length === 0) return [];
  // The first of them has the finding, which offers the whole server's fix already.
  const others = own[0] === unhinted[0] ? [] : writeProvenHints(server, unhinted);
  return [...(own.length < unhinted.length ? writeProvenHints(server, own) : []), ...others];
}

/** Makes the hints admit to an effect. */
export function raiseHints(server: SourceServer, tool: ServerToolFacts, { intent }: Effect): Fix[] {
  const isDestructive = intent === "destructive";
  const hints = { readOnlyHint: false, destructiveHint: isDestructive || undefined };
  const title = `Mark ${quote(tool.name.value)} as ${isDestructive ? "destructive" : "not read-only"}`;
  return preferred(fix(title, hintEdits(server, tool, hints)));
}

function hintEdits(server: SourceServer, { hintPlace }: ServerToolFacts, all: Hints): Edit[] | undefined {
  const code = codeAt(server, hintPlace?.at);
  if (!hintPlace || !code) return undefined;
  const hints = Object.fromEntries(Object.entries(all).filter(([, value]) => typeof value === "boolean"));
  const { node } = code;
  switch (hintPlace.kind) {
    case "annotations":
      return merge(code, hints);
    case "options":
      return merge(code, { annotations: hints }, ["execute", "handler"]);
    case "argument":
      return node.parent && addItems({ ...code, node: node.parent }, [hints], node);
  }
}
