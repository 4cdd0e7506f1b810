import type * as ts from "typescript";
import type { Location } from "../base/location";
import { DataNode, type DataPath, type Locator, UNKNOWN_DATA } from "../readers/data";
import { isUndefined, type Value } from "./evaluator/values";
import { locate } from "./locate";

/** A property of an evaluated object, and where it is written. */
export interface EvaluatedField {
  readonly value: Value;
  readonly key?: ts.Node;
  readonly site?: ts.Node;
}

/** Where each path's key and value are written. */
type Places = Map<string, Record<"key" | "value", Location>>;

/** No block that we read is deeper, and an evaluated object may hold itself. */
const DEEPEST = 3;

/**
 * Turns the field `name` into plain data, so that it is validated and read just as JSON is.
 * `keys` are those that count as unknown when the object may have more than it shows.
 */
export function toData(name: string, field: EvaluatedField, around: Location, keys: readonly string[] = []): DataNode {
  const places: Places = new Map();

  function convert({ value, key, site }: EvaluatedField, path: DataPath, outer: Location): unknown {
    const at = site ? locate(site) : outer;
    places.set(path.join("\0"), { key: key ? locate(key) : at, value: at });
    if (value.kind === "primitive") return value.value;
    if (path.length > DEEPEST) return UNKNOWN_DATA;
    if (value.kind === "array") {
      return value.items.map((item, index) =>
        convert({ value: item, site: item.kind === "primitive" ? item.site : undefined }, [...path, index], at),
      );
    }
    if (value.kind !== "object" || (value.isOpen && path.length > 1)) return UNKNOWN_DATA;
    const known = [...value.properties].filter(([, property]) => !isUndefined(property.value));
    return Object.fromEntries([
      ...(value.isOpen ? keys.map((each) => [each, UNKNOWN_DATA]) : []),
      ...known.map(([each, property]) => [each, convert(property, [...path, each], at)]),
    ]);
  }

  const data = convert(field, [name], around);
  return new DataNode(locator(places, around), { [name]: data }).get(name);
}

function locator(places: Places, around: Location): Locator {
  const find: Locator = (path, part) =>
    places.get(path.join("\0"))?.[part] ?? (path.length > 0 ? find(path.slice(0, -1), "key") : around);
  return find;
}
