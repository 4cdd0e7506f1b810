/** `flatMap`, for code that runs for every agent or handler: Node's own is some ten times slower than a loop. */
export function flatMap<T, U>(items: readonly T[], map: (item: T, index: number) => readonly U[]): U[] {
  const all: U[] = [];
  let index = 0;
  for (const item of items) for (const each of map(item, index++)) all.push(each);
  return all;
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, [T, ...T[]]> {
  const groups = new Map<K, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Indexes by key. Of two items with one key, the first stays. */
export function firstBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T> {
  const index = new Map<K, T>();
  for (const item of items) {
    const key = keyOf(item);
    if (!index.has(key)) index.set(key, item);
  }
  return index;
}

export function uniqueBy<T>(items: Iterable<T>, keyOf: (item: T) => unknown): T[] {
  return [...firstBy(items, keyOf).values()];
}

/** Adds the item, and tells whether it is new. */
export function isFirst<T>(seen: Set<T>, item: T): boolean {
  return seen.size < seen.add(item).size;
}

export function chunks<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}

/** A tree's nodes, each before its children. */
export function preorder<T extends { readonly children: readonly T[] }>(root: T, found: T[] = []): T[] {
  found.push(root);
  for (const child of root.children) preorder(child, found);
  return found;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isDefined<T>(value: T | undefined): value is T {
  return value !== undefined;
}

/** By UTF-16 code unit, as Ravel sorts, whatever the locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
