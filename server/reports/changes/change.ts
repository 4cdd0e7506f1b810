/** The terms in which every comparison of two revisions speaks. */
import type { Location } from "../../base/location";
import type { Project } from "../../model/team/project";
import type { Sources } from "../../model/team/sources";
import type { Agent } from "../../model/team/team";

export const DIRECTIONS = ["wider", "narrower", "other"] as const;
export type Direction = (typeof DIRECTIONS)[number];

/** The projects of one revision. */
export interface Revision {
  readonly projects: readonly Project[];
  readonly sources: Sources;
}

/** One thing as the base has it, and as the working tree has it. */
export interface Versions<T> {
  readonly before: T;
  readonly after: T;
}

export interface Difference {
  readonly direction: Direction;
  /** A whole sentence, with the old and the new value. */
  readonly message: string;
  /** The place that causes it. */
  readonly at: Location;
  /** `at` is in the base's text, since the working tree has nothing to point at. */
  readonly isInBase?: boolean;
  /** It may be wider, though its direction cannot be told. */
  readonly isUndecided?: boolean;
  /** Something could not be read, so any change may hide behind it. */
  readonly isUnknown?: boolean;
}

export interface AccessChange extends Difference {
  /** With neither an agent nor a definition, the change is to the project's settings or files. */
  readonly agent?: Agent;
  readonly definition?: string;
  readonly tool?: string;
  readonly server?: string;
  /** The tool's safety class, if that is one that a reviewer must not miss. */
  readonly hazard?: string;
}

export function undecided(message: string, at: Location): Difference {
  return { direction: "other", message, at, isUndecided: true };
}

/** For two values on a scale on which a higher rank allows more. */
export function directionOf(before: number, after: number): Direction {
  return after > before ? "wider" : after < before ? "narrower" : "other";
}

export function transition(before: string | number, after: string | number): string {
  return `(${before} → ${after})`;
}

/** The items whose key only the working tree has, and those whose key only the base has. */
export function gainedAndLost<T>(
  { before, after }: Versions<readonly T[]>,
  keyOf: (item: T) => string,
): [gained: T[], lost: T[]] {
  const outside = (items: readonly T[], others: readonly T[]): T[] => {
    const seen = new Set(others.map(keyOf));
    return items.filter((item) => !seen.has(keyOf(item)) && seen.add(keyOf(item)));
  };
  return [outside(after, before), outside(before, after)];
}

export function both<T, U>({ before, after }: Versions<T>, map: (value: T) => U): Versions<U> {
  return { before: map(before), after: map(after) };
}
