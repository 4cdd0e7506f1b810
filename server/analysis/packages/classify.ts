import { getOrAdd } from "../../base/memo";
import { chainOf, type External } from "../evaluator/values";
import { namesIn } from "./call-path";
import { packageFileFor, rowFor } from "./lookup";
import type { PackageFile, PackageRow } from "./package-file";

/** What the package files say about calling one path. */
export interface KnownCall {
  readonly names: readonly string[];
  readonly file: PackageFile | undefined;
  readonly row: PackageRow | undefined;
}

/** An editor sees ever more paths as code is typed, so the cache starts afresh at this size. */
const MOST_CACHED = 20_000;

const cache = new Map<string, KnownCall>();

export function classify(callee: External): KnownCall {
  if (cache.size > MOST_CACHED) cache.clear();
  // A function that has a module to itself, as `lodash/debounce` has, goes by that module's name.
  const entry = callee.path.startsWith(".") ? undefined : chainOf(callee).at(-1)?.entry;
  return getOrAdd(cache, `${callee.module} ${entry ?? ""} ${callee.path}`, () => {
    const file = packageFileFor(callee.module);
    const names = namesIn(callee.path);
    const ownName = entry?.replace(/^.*\/|\.\w+$/g, "");
    const named = file && ownName ? rowFor(file, [ownName, ...names.slice(1)]) : undefined;
    return { names, file, row: named ?? (file && rowFor(file, names)) };
  });
}

/** The call computes a result from its arguments, and neither changes them nor passes them outside. */
export function isPure(callee: External): boolean {
  return classify(callee).row?.isPure === true;
}

/** The calls on the way to a value, the nearest first, each with what was called. */
export function callsBefore(value: External | undefined): { readonly result: External; readonly callee: External }[] {
  return chainOf(value).flatMap((result) => (result.args && result.parent ? [{ result, callee: result.parent }] : []));
}
