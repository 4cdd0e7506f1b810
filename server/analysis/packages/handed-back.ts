/** A harmless function may hand back any part of what it was given, as `new WeakRef(client).deref()` does. */
import { flatMap } from "../../base/collections";
import { chainOf, type External, GLOBAL, type Value } from "../evaluator/values";
import { classify } from "./classify";
import { contentsOf } from "./kept";

/** The keys under which the language puts things by itself. */
const ANY_PART = /^(?:\d+|value|get|set|<item>)$/;

/** The objects and functions of the code's own that `owner[key]` may be. With no key, that is any of them. */
export function handedBack(owner: External, key: string | undefined): Value[] {
  if (owner.module !== GLOBAL) return [];
  return flatMap(chainOf(owner), ({ args, parent }) => {
    if (
      !args?.some(({ kind }) => kind === "object" || kind === "array" || kind === "union") &&
      parent?.path !== ".Array"
    )
      return [];
    if (!args || !parent || !HOLDING.test(parent.path) || classify(parent).row?.does !== "harmless") return [];
    return flatMap(contentsOf(args), ([name, value]) =>
      key === undefined || name === key || ANY_PART.test(key) ? [value] : [],
    );
  });
}

const HOLDING = /^\.(?:Object|Array|WeakRef|Promise|\w*Error|Reflect|Iterator|Map)\b/;
