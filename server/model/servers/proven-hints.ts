import type { Effect } from "../../readers/facts/code";
import type { Hints, ServerToolFacts } from "../../readers/facts/server";

/** The hints that a tool's code proves. Undefined unless it settles whether the tool only reads. */
export function provenHints({ handler }: ServerToolFacts): Hints | undefined {
  if (!handler) return undefined;
  const { effects, reads, unread, changesModuleState } = handler;
  const writes = effects.filter(({ evidence }) => evidence === "proof");
  const openWorldHint = [...writes, ...reads].some(({ kind }) => kind === "http") || undefined;
  if (writes.length > 0)
    return { readOnlyHint: false, destructiveHint: writes.some(destroys) || undefined, openWorldHint };
  if (effects.length + unread.length > 0 || changesModuleState) return undefined;
  return {
    readOnlyHint: true,
    destructiveHint: false,
    openWorldHint: reads.every(({ kind }) => kind === "file") ? false : openWorldHint,
  };
}

function destroys({ intent }: Effect): boolean {
  return intent === "destructive";
}
