/** Brings a file of saved calls up to today's version of the format. */
import { CALLS_VERSION, type SavedCalls } from "../../../schemas/calls";
import { meaningOfMethod } from "../../base/http-methods";
import { plain, sentPartOf } from "./matching";

/** A value for a place in the file. The index -1 appends to a list. */
export type CallsEdit = readonly [path: (string | number)[], value: unknown];

/**
 * Version 1 loaded the plugin anew for each step, so each step has its own sign-in. Module state now lives on, and code
 * that keeps an answer does not ask for it again.
 */
export function migrationOf({ version, steps }: SavedCalls): CallsEdit[] {
  if (version === CALLS_VERSION) return [];
  const edits: CallsEdit[] = [[["version"], CALLS_VERSION]];
  const earlier = new Set<string>();
  for (const [step, { requests = [] }] of steps.entries()) {
    const keys = requests.map((request) => JSON.stringify(sentPartOf(request)));
    for (const [index, { method, status }] of requests.entries()) {
      const mayBeKept = status !== undefined && meaningOfMethod(method)?.mayRead && earlier.has(keys[index] ?? "");
      if (mayBeKept) edits.push([["steps", step, "requests", index, "optional"], true]);
    }
    for (const key of keys) earlier.add(key);
  }
  return edits;
}

export function migrated(calls: SavedCalls): SavedCalls {
  const copy = plain(calls);
  for (const [path, value] of migrationOf(calls)) {
    const holder = path.slice(0, -1).reduce<object>((each, key) => Reflect.get(each, key) as object, copy);
    Reflect.set(holder, path.at(-1) ?? "", value);
  }
  return copy;
}
