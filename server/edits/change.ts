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
  /** Where the author goes on writing: before this text, which the change adds. */
  readonly cursor?: { readonly path: string; readonly before: string };
}

export interface Fix extends Change {
  readonly title: string;
  /** It cannot change what a working team does, so it may be applied in bulk and unasked. */
  readonly isSafe: boolean;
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

/** All of the steps or nothing. */
export function combined(steps: readonly Step[]): Change | undefined {
  if (!steps.every((step) => step !== undefined)) return undefined;
  const changes = steps.map((step): Change => ("edits" in step ? step : { edits: step }));
  return {
    edits: changes.flatMap(({ edits }) => edits),
    creates: changes.flatMap(({ creates }) => creates ?? []),
    cursor: changes.find(({ cursor }) => cursor)?.cursor,
  };
}

export function isEmpty({ edits, creates = [] }: Change): boolean {
  return edits.length === 0 && creates.length === 0;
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

function inTextOrder(edits: readonly Edit[]): Edit[] {
  return edits.toSorted((a, b) => a.at.start - b.at.start || a.at.end - b.at.end);
}
