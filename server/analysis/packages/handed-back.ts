/** A harmless function may hand back any part of what it was given, as `new WeakRef(client).deref()` does. */
import { flatMap } from "../../base/collections";
import { chainOf, type External, GLOBAL, type Value } from "../evaluator/values";
import { contentsOf } from "./kept";

/** The built-in functions that keep what they are given. */
const HOLDING = /^\.(?:Object|Array|WeakRef|Promise|\w*Error|\w*Event|Reflect|Iterator|Map)\b/;
/** The keys under which the language puts things by itself. */
const ANY_PART = /^(?:\d+|value|get|set)$/;

/** The objects and functions of the code's own that `owner[key]` may be. With no key, that is any of them. */
export function handedBack(owner: External, key: string | undefined): Value[] {
  if (owner.module !== GLOBAL || !HOLDING.test(owner.path)) return [];
  const parts = contentsOf(flatMap(chainOf(owner), ({ args = [] }) => args));
  return parts.filter(([name]) => key === undefined || name === key || ANY_PART.test(key)).map(([, value]) => value);
}
