import type { Location } from "../../base/location";
import { quote } from "../../base/wording";
import type { Dependency } from "../../model/definitions/dependencies";
import type { Project } from "../../model/team/project";
import type { Sources } from "../../model/team/sources";
import type { DataNode } from "../../readers/data";
import { type Fix, fix, preferred } from "../change";
import { mergeJson, renameKey, setText } from "../text/data";
import { codeAt, jsonAt } from "../text/editable";
import { removeValue } from "../text/lists";

export function changeText(sources: Sources, at: Location, meant: string | undefined): Fix[] {
  return meant === undefined ? [] : preferred(fix(`Change to ${quote(meant)}`, setText(sources, at, meant)));
}

export function changeKey(sources: Sources, at: Location, meant: string | undefined): Fix[] {
  return meant === undefined ? [] : preferred(fix(`Change to ${quote(meant)}`, renameKey(sources, at, meant)));
}

export function removeDependency({ sources }: Project, { from, id }: Pick<Dependency, "from" | "id">): Fix[] {
  const item = from.plugin ? codeAt(from.plugin, id.at) : jsonAt(sources, id.at);
  const removal = item?.node.parent?.kind === "array" ? removeValue(item) : undefined;
  return fix(`Remove the dependency on ${quote(id.value)}`, removal);
}

/** Sets one member of an object of a JSON file. */
export function setField(sources: Sources, object: DataNode, key: string, value: string | boolean): Fix[] {
  return fix(`Set "${key}" to ${JSON.stringify(value)}`, mergeJson(sources, object, { [key]: value }));
}
