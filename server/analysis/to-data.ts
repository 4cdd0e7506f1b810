import type * as ts from "typescript";
import type { Location } from "../base/location";
import { DataNode, type Locator, UNKNOWN_DATA } from "../readers/data";
import { isUndefined, type Value } from "./evaluator/values";
import { locate } from "./locate";

/** A property of an evaluated object, and where it is written. */
export interface EvaluatedField {
  readonly value: Value;
  readonly key?: ts.Node;
  readonly site?: ts.Node;
}

/** Where a key and its value are written, and the same for what the value holds. */
interface WrittenField {
  readonly name: string | number;
  readonly key: Location;
  readonly value: Location;
  readonly inner: WrittenField[];
}

/** No block that we read is deeper, and an evaluated object may hold itself. */
const DEEPEST = 3;

/**
 * Turns the field `name` into plain data, so that it is validated and read just as JSON is.
 * `keys` are those that count as unknown when the object may have more than it shows.
 */
export function toData(name: string, field: EvaluatedField, around: Location, keys: readonly string[] = []): DataNode {
  function convert(
    label: string | number,
    { value, key, site }: EvaluatedField,
    outer: WrittenField,
    depth: number,
  ): unknown {
    const at = site ? locate(site) : outer.value;
    const place: WrittenField = { name: label, key: key ? locate(key) : at, value: at, inner: [] };
    outer.inner.push(place);
    if (value.kind === "primitive") return value.value;
    if (depth > DEEPEST) return UNKNOWN_DATA;
    if (value.kind === "array") {
      return value.items.map((item, index) =>
        convert(index, { value: item, site: item.kind === "primitive" ? item.site : undefined }, place, depth + 1),
      );
    }
    if (value.kind !== "object" || (value.isOpen && depth > 1)) return UNKNOWN_DATA;
    const data: Record<string, unknown> = {};
    if (value.isOpen) for (const each of keys) data[each] = UNKNOWN_DATA;
    for (const [each, property] of value.properties)
      if (!isUndefined(property.value)) data[each] = convert(each, property, place, depth + 1);
    return data;
  }

  const root: WrittenField = { name: "", key: around, value: around, inner: [] };
  const data = convert(name, field, root, 1);
  return new DataNode(locator(root), { [name]: data }).get(name);
}

function locator(root: WrittenField): Locator {
  return (path, part) => {
    let place = root;
    for (const step of path) {
      const inner = place.inner.find(({ name }) => name === step);
      if (!inner) return place.key;
      place = inner;
    }
    return place[part];
  };
}
