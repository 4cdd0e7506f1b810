import { mapItems } from "./arrays";
import { itemsOf } from "./items";
import type { Machine } from "./machine";
import { addUnlisted, setMember } from "./member-writes";
import { entriesOf, getMember, mayBeAbsent } from "./members";
import {
  type ArrayValue,
  isKnown,
  isNullish,
  join,
  keyOf,
  native,
  primitive,
  UNDEFINED,
  UNKNOWN,
  type Value,
} from "./values";
import type * as ts from "typescript";

/** A Map or a Set, followed exactly while its keys are strings. */
export function collection(machine: Machine, type: "Map" | "Set", initial: Value, site: ts.Node): Value {
  const store = machine.object();
  /** The keys of a Map that are objects or functions. */
  const keys = machine.object();
  const stringKey = (key: Value): string | undefined =>
    key.kind === "primitive" && typeof key.value === "string" ? keyOf(key) : undefined;
  // Handlers share a module-level collection, so what it lacks now it may hold by then. A filled Set is a fixed list.
  const isFixedList = type === "Set" && initial.kind === "array" && initial.items.length > 0;
  const isShared = (): boolean => store.isOpen || (machine.outlivesHandler(store) && !isFixedList);
  // Only code that is not seen can have filled it.
  const declared = (): Value[] => {
    const value = isShared() && !store.others && store.properties.size === 0 ? store.declared?.() : undefined;
    return value ? [value] : [];
  };
  const put = (key: Value, value: Value): Value => {
    const name = stringKey(key);
    if (type === "Map" && key.kind !== "primitive" && key.kind !== "unknown") addUnlisted(machine, keys, key);
    if (name === undefined && !isKnown(key) && type === "Map") setMember(machine, store, name, { value });
    else if (name === undefined) addUnlisted(machine, store, value);
    else setMember(machine, store, name, { value, key: key.kind === "primitive" ? key.spelling : undefined });
    return self;
  };
  const view = (pick: (entry: readonly [Value, Value]) => Value): ArrayValue => {
    machine.watches.read(store);
    return store.properties.size === 0 && !store.isOpen && isShared()
      ? machine.array([], pick([UNKNOWN, join([UNKNOWN, ...declared()])]))
      : entriesOf(machine, store, site, ([key, value]) =>
          pick([type === "Set" ? value : key.kind === "primitive" ? key : join([key, keys.others ?? key]), value]),
        );
  };
  const entries = (): ArrayValue => view((pair) => machine.array(pair));
  const values = (): ArrayValue => view(([, value]) => value);
  const lookUp = (key: Value, whenAbsent: Value, whenPresent: (value: Value) => Value): Value => {
    const name = stringKey(key);
    machine.watches.read(store, name);
    if (name === undefined) return whenPresent(join([getMember(machine, store, undefined, site), ...declared()]));
    const value = store.properties.get(name)?.value;
    return value
      ? whenPresent(value)
      : isShared()
        ? whenPresent(join([UNKNOWN, store.others ?? UNKNOWN, ...declared(), UNDEFINED]))
        : whenAbsent;
  };

  const self: Value = machine.object(
    {
      set: native(([key = UNDEFINED, value = UNDEFINED]) => put(key, value)),
      add: native(([key = UNDEFINED]) => put(key, key)),
      get: native(([key = UNDEFINED]) => lookUp(key, UNDEFINED, (value) => value)),
      has: native(([key = UNDEFINED]) => {
        // One that starts empty and outlasts the call is a cache, and no list of what is allowed.
        const isCache = isNullish(initial) && store.properties.size === 0 && machine.outlivesHandler(store);
        if (!isCache) machine.observer?.calledMethod(self, "has", [key]);
        return lookUp(key, primitive(false), (value) =>
          stringKey(key) === undefined || mayBeAbsent(value) ? UNKNOWN : primitive(true),
        );
      }),
      delete: native(([key = UNDEFINED]) => {
        const name = stringKey(key);
        for (const each of name === undefined ? [...store.properties.keys()] : [name]) {
          if (name === undefined) machine.perhaps(() => machine.setProperty(store, each, undefined));
          else machine.setProperty(store, each, undefined);
        }
        return UNKNOWN;
      }),
      clear: native(() => {
        for (const key of [...store.properties.keys()]) machine.setProperty(store, key, undefined);
        return UNDEFINED;
      }),
      forEach: native(([callback = UNDEFINED], at) => {
        const visit = native(([pair = UNKNOWN]) =>
          machine.call(callback, [getMember(machine, pair, "1", at), getMember(machine, pair, "0", at)], at),
        );
        mapItems(machine, entries(), visit, at);
        return UNDEFINED;
      }),
      keys: native(() => view(([key]) => key)),
      values: native(values),
      entries: native(entries),
    },
    {
      isOpen: true,
      onRead: (key) => {
        if (key === "size") machine.watches.read(store);
      },
      backing: store,
      contents: type === "Map" ? entries : values,
    },
  );

  const seed = native(([item = UNKNOWN]) =>
    type === "Set" ? put(item, item) : put(getMember(machine, item, "0", site), getMember(machine, item, "1", site)),
  );
  if (!isNullish(initial)) mapItems(machine, itemsOf(machine, initial), seed, site);
  return self;
}
