import { groupBy } from "../base/collections";
import type { Location } from "../base/location";

export interface Edit {
  readonly at: Location;
  readonly text: string;
}

/** Changes to files, as data. A front end applies them. */
export interface Change {
  /** They do not overlap. Insertions at one offset appear in this order. */
  readonly edits: readonly Edit[];
  readonly creates?: readonly { readonly path: string; readonly text: string }[];
  /** The tools whose own handler it makes an approval run. */
  readonly runsOnApproval?: readonly string[];
  /** The variables that such a handler then gets from the root `.env`, and no longer from its agent's own. */
  readonly lostVariables?: readonly string[];
  /** Where the author goes on writing: before this text, which the change adds. */
  readonly cursor?: { readonly path: string; readonly before: string };
}

export interface Fix extends Change {
  readonly title: string;
  /** It cannot change what a working team does, so it may be applied in bulk and unasked. */
  readonly isSafe: boolean;
  /** It mends the fault itself and leaves nothing to decide, so `--unsafe-fixes` may apply it. */
  readonly isPreferred?: boolean;
}

/** A change or its edits. Undefined where the text is not of a form that can be edited. */
export type Step = Change | readonly Edit[] | undefined;

/** A fix for the author to choose. There is none if a step is impossible, or if the steps change nothing. */
export function fix(title: string, ...steps: Step[]): Fix[] {
  const change = combined(steps);
  return change && !isEmpty(change) ? [{ title, isSafe: false, ...change }] : [];
}

export function safeIf(isSafe: boolean, fixes: readonly Fix[]): Fix[] {
  return fixes.map((each) => ({ ...each, isSafe }));
}

/** A fix that leaves code for the author to write, or changes what a variable holds, is never preferred. */
export function preferred(fixes: readonly Fix[], when = true): Fix[] {
  return fixes.map((each) => ({ ...each, isPreferred: when && !each.cursor && !each.lostVariables?.length }));
}

/** All of the steps or nothing. */
export function combined(steps: readonly Step[]): Change | undefined {
  if (!steps.every((step) => step !== undefined)) return undefined;
  const changes = steps.map((step): Change => ("edits" in step ? step : { edits: step }));
  return {
    edits: changes.flatMap(({ edits }) => edits),
    creates: changes.flatMap(({ creates }) => creates ?? []),
    runsOnApproval: changes.flatMap(({ runsOnApproval }) => runsOnApproval ?? []),
    lostVariables: changes.flatMap(({ lostVariables }) => lostVariables ?? []),
    cursor: changes.find(({ cursor }) => cursor)?.cursor,
  };
}

export function isEmpty({ edits, creates = [] }: Change): boolean {
  return edits.length === 0 && creates.length === 0;
}

export function pathsOf({ edits, creates = [] }: Change): string[] {
  return [...edits.map(({ at }) => at.path), ...creates.map(({ path }) => path)];
}

export function create(path: string, text: string): Change {
  return { edits: [], creates: [{ path, text }] };
}

export function replace({ path, start, end }: Location, text: string): Edit {
  return { at: { path, start, end }, text };
}

export function insert(path: string, offset: number, text: string): Edit {
  return { at: { path, start: offset, end: offset }, text };
}

export function surround({ path, start, end }: Location, before: string, after: string): Edit[] {
  return [insert(path, start, before), insert(path, end, after)];
}

/** The edits must all be for this text. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = "";
  let offset = 0;
  for (const { at, text: inserted } of inTextOrder(edits)) {
    if (at.start < offset) throw new Error(`Two edits overlap in ${at.path}.`);
    result += text.slice(offset, at.start) + inserted;
    offset = at.end;
  }
  return result + text.slice(offset);
}

/** Joins the edits that touch, so that the order in which they are applied no longer matters. */
export function joined(edits: readonly Edit[]): Edit[] {
  return [...groupBy(edits, ({ at }) => at.path).values()].flatMap((inFile) => {
    const result: Edit[] = [];
    for (const edit of inTextOrder(inFile)) {
      const last = result.at(-1);
      if (last?.at.end !== edit.at.start) result.push(edit);
      else result[result.length - 1] = replace({ ...last.at, end: edit.at.end }, last.text + edit.text);
    }
    return result;
  });
}

function inTextOrder(edits: readonly Edit[]): Edit[] {
  return edits.toSorted((a, b) => a.at.start - b.at.start || a.at.end - b.at.end);
}
