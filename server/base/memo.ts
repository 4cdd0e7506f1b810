import { computed } from "@preact/signals-core";

/**
 * Caches a result until a file that it read, directly or through other memos, changes.
 * While `isSame` holds for the new result the old one is kept, so nothing that depends on it runs again.
 */
export function memo<T>(compute: () => T, isSame?: (before: T, after: T) => boolean): () => T {
  let last: { result: T } | undefined;
  const cell = computed(() => {
    const result = compute();
    if (!isSame) return result;
    if (!last || !isSame(last.result, result)) last = { result };
    return last.result;
  });
  return () => cell.value;
}

/** One memo for each key. */
export function memoByKey<T>(
  compute: (key: string) => T,
  isSame?: (before: T, after: T) => boolean,
): (key: string) => T {
  const memos = new Map<string, () => T>();
  return (key) => getOrAdd(memos, key, () => memo(() => compute(key), isSame))();
}

/** One memo for each object, dropped with it. */
export function memoByObject<K extends object, T>(
  compute: (key: K) => T,
  isSame?: (before: T, after: T) => boolean,
): (key: K) => T {
  // Kept on the object, because thousands of WeakMap entries slow every garbage collection.
  const slot = Symbol();
  return (key) => ((key as Record<symbol, (() => T) | undefined>)[slot] ??= memo(() => compute(key), isSame))();
}

/** Computes once, for a result that reads no file. */
export function once<T>(compute: () => T): () => T {
  let last: { result: T } | undefined;
  return () => (last ??= { result: compute() }).result;
}

export function sameItems<T>(before: readonly T[], after: readonly T[]): boolean {
  return before.length === after.length && before.every((item, index) => item === after[index]);
}

export function getOrAdd<K, V>(
  map: { get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  create: () => V,
): V {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = create()));
  return value;
}
