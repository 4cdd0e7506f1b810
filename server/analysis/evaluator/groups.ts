/** `Object.groupBy`. */
import { getOrAdd } from "../../base/memo";
import { callBack, mapItems } from "./arrays";
import { itemsOf, itemsToVisit } from "./items";
import { addUnlisted, setMember } from "./member-writes";
import type { Implementation } from "./reflection";
import { join, keyOf, native, optionsOf, UNDEFINED, UNKNOWN, type Value } from "./values";

interface Group {
  readonly certain: Value[];
  readonly possible: Value[];
}

export const groupBy: Implementation = (machine, [source = UNDEFINED, callback = UNDEFINED], site) => {
  const list = itemsToVisit(machine, itemsOf(machine, source));
  const groups = new Map<string, Group>();
  /** Their key is not known, so they may be in any group. */
  const strays: Value[] = [];
  // The certain items are visited first.
  let certainLeft = list.items.length;
  const place = native(([item = UNKNOWN, index = UNKNOWN]) => {
    const keys = new Set(optionsOf(callBack(machine, callback, [item, index], site)).map(keyOf));
    const isCertain = certainLeft-- > 0 && keys.size === 1;
    for (const key of keys) {
      if (key === undefined) strays.push(item);
      else getOrAdd(groups, key, () => ({ certain: [], possible: [] }))[isCertain ? "certain" : "possible"].push(item);
    }
    return UNDEFINED;
  });
  mapItems(machine, list, place, site);

  const object = machine.object();
  for (const [key, { certain, possible }] of groups) {
    const rest = [...possible, ...strays];
    const group = machine.array(certain, rest.length > 0 ? join(rest) : undefined);
    setMember(machine, object, key, { value: certain.length > 0 ? group : join([group, UNDEFINED]) });
  }
  if (strays.length > 0) addUnlisted(machine, object, { ...machine.array([], join(strays)), standsForMany: true });
  return object;
};
