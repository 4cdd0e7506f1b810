import type { Location } from "../base/location";

export interface Edit {
  readonly at: Location;
  readonly text: string;
}

/** Changes to files, as data. A front end applies them. */
export interface Change {
  /** They do not overlap. */
  readonly edits: readonly Edit[];
  readonly creates?: readonly { readonly path: string; readonly text: string }[];
}

export interface Fix extends Change {
  readonly title: string;
  /** It cannot change what a working team does, so it may be applied in bulk and unasked. */
  readonly isSafe: boolean;
}
