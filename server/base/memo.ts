import { computed, type ReadonlySignal } from "@preact/signals-core";

type Equality<T> = (before: T, after: T) => boolean;

/**
 * Caches a result until a file that it read, directly or through other memos, changes.
 * While `isSame` holds for the new result the old one is kept, so nothing that depends on it runs again.
 */
export function memo<T>(compute: () => T, isSame?: Equality<T>): () => T {
  const cell = createCell(compute, undefined, isSame);
  return () => cell.value;
}

/** One memo for each key. */
export function memoByKey<T>(compute: (key: string) => T, isSame?: Equality<T>): (key: string) => T {
  const cells = new Map<string, ReadonlySignal<T>>();
  const create = (key: string): ReadonlySignal<T> => createCell(compute, key, isSame);
  return (key) => getOrAdd(cells, key, create).value;
}

/** One memo for each object, dropped with it. */
export function memoByObject<K extends object, T>(compute: (key: K) => T, isSame?: Equality<T>): (key: K) => T {
  // Kept on the object, because thousands of WeakMap entries slow every garbage collection.
  const slot = Symbol();
  return (key) =>
    ((key as Record<symbol, ReadonlySignal<T> | undefined>)[slot] ??= createCell(compute, key, isSame)).value;
}

function createCell<K, T>(compute: (key: K) => T, key: K, isSame?: Equality<T>): ReadonlySignal<T> {
  if (!isSame) return computed(() => compute(key));
  let last: { result: T } | undefined;
  return computed(() => {
    const result = compute(key);
    if (!last || !isSame(last.result, result)) last = { result };
    return last.result;
  });
}

/** Computes once, for a result that reads no file, and then lets go of all that `compute` holds. */
export function once<T>(compute: () => T): () => T {
  let state: { compute: () => T } | { result: T } = { compute };
  return () => ("result" in state ? state : (state = { result: state.compute() })).result;
}

export function sameItems<T>(before: readonly T[], after: readonly T[]): boolean {
  return before.length === after.length && before.every((item, index) => item === after[index]);
}

export function getOrAdd<K, V>(
  map: { get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  create: (key: K) => V,
): V {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = create(key)));
  return value;
}
