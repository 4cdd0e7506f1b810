/** Tells whether code that was followed once could now go another way, because something that it read has changed. */
import { getOrAdd } from "../../base/memo";
import type { Cell, Mutable, Narrowings, Value } from "./values";

export class ReadWatch {
  isStale = false;
  /** Those that used this one's result in place of following the code. */
  readonly borrowers = new Set<ReadWatch>();
  /** What the code wrote to, of all that it sees. */
  readonly written = new Set<Mutable>();
  /** What the code made use of, among the checks that guarded it when it started. */
  readonly usedChecks = new Map<Cell, Value>();

  /** It sees only what was made in regions up to `lastRegion`. One that `lasts` goes on from handler to handler. */
  constructor(
    readonly lastRegion: number,
    readonly checks: Narrowings,
    readonly lasts = false,
  ) {}

  /** Whether the code would go the same way again, behind these checks. */
  holdsUnder(checks: Narrowings): boolean {
    return !this.isStale && [...this.usedChecks].every(([cell, value]) => checks.get(cell) === value);
  }

  spoil(): void {
    if (this.isStale) return;
    this.isStale = true;
    for (const borrower of this.borrowers) borrower.spoil();
  }
}

/** After a write, the target holds only the new value; or that is one more possible kind of value; or it already was. */
export type Write = "replaces" | "adds" | "repeats";

/** By variable or property. Undefined stands for all of a target's. */
type Index = Map<Mutable, Map<string | undefined, Set<ReadWatch>>>;

export class Watches {
  private active: ReadWatch[] = [];
  private readonly lastingReaders: Index = new Map();
  private readonly readers: Index = new Map();
  private readonly writers: Index = new Map();

  during<T>(watch: ReadWatch, run: () => T): T {
    this.active.push(watch);
    try {
      return run();
    } finally {
      this.active.pop();
    }
  }

  /** Whether the current code may write to the target again and again. */
  isRepeatedFor({ region }: Mutable): boolean {
    return region <= (this.active.at(-1)?.lastRegion ?? -1);
  }

  borrow(lender: ReadWatch): void {
    for (const watch of this.active) lender.borrowers.add(watch);
    for (const [cell, value] of lender.usedChecks) this.reliedOn(cell, value);
    for (const target of lender.written) this.noteWrite(target);
  }

  reliedOn(cell: Cell, value: Value): void {
    for (const watch of this.active) if (watch.checks.get(cell) === value) watch.usedChecks.set(cell, value);
  }

  /** A write to any of the targets spoils the watch, though its code has read none. */
  guard(watch: ReadWatch, targets: readonly Mutable[]): void {
    for (const target of targets) watchesOf(this.readers, target, undefined).add(watch);
  }

  read(target: Mutable, key?: string): void {
    let readers: Set<ReadWatch> | undefined;
    for (const watch of this.active) {
      if (target.region > watch.lastRegion) continue;
      (watch.lasts
        ? watchesOf(this.lastingReaders, target, key)
        : (readers ??= watchesOf(this.readers, target, key))
      ).add(watch);
    }
  }

  wrote(target: Mutable, key: string | undefined, write: Write): void {
    this.noteWrite(target);
    spoil(this.lastingReaders, target, key);
    if (write !== "repeats") spoil(this.readers, target, key);
    // What code that runs later has written must be written again.
    if (write === "replaces") spoil(this.writers, target, key);
    else {
      let writers: Set<ReadWatch> | undefined;
      for (const watch of this.active)
        if (target.region <= watch.lastRegion) (writers ??= watchesOf(this.writers, target, key)).add(watch);
    }
  }

  private noteWrite(target: Mutable): void {
    for (const watch of this.active) if (target.region <= watch.lastRegion) watch.written.add(target);
  }

  /** Forgets all but the lasting ones. */
  clear(): void {
    this.active = [];
    this.readers.clear();
    this.writers.clear();
  }
}

function watchesOf(index: Index, target: Mutable, key: string | undefined): Set<ReadWatch> {
  return getOrAdd(getOrAdd(index, target, noKeys), key, noWatches);
}

const noKeys = (): Map<string | undefined, Set<ReadWatch>> => new Map();
const noWatches = (): Set<ReadWatch> => new Set();

function spoil(index: Index, target: Mutable, key: string | undefined): void {
  const byKey = index.get(target);
  if (!byKey) return;
  for (const watches of key === undefined ? byKey.values() : [byKey.get(key), byKey.get(undefined)])
    for (const watch of watches ?? []) watch.spoil();
}
