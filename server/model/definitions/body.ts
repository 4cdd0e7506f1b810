/** A definition as the body of RevoEngine's create request. Export prints it, and publish sends it. */
import { isRecord } from "../../base/collections";
import { isRegistryId, READ_ONLY_IN_PACKAGE } from "../../platform/revoengine";
import type { DefinitionDocument } from "../../readers/definition";
import type { Project } from "../team/project";
import { contentFileOf } from "./content";

export type Body = Readonly<Record<string, unknown>>;

/** The UUID that one RevoEngine instance gave to each definition, by the definition's `id`. */
export type Ids = ReadonlyMap<string, string>;

/** Top-level keys that only Plugwright reads. */
export const AUTHORING_KEYS: readonly string[] = ["$schema", "deletedAt", "componentSource"];

/** Its dependencies are still named as in the file: `withUuids` resolves them. */
export function bodyOf(project: Project, definition: DefinitionDocument): Body {
  const { root, guide } = definition;
  const content = contentFileOf(project, definition)?.file?.text.replaceAll("\r\n", "\n");
  const guideFields = (guide?.entries() ?? [])
    .filter(([key]) => guide?.key !== "package" || key !== READ_ONLY_IN_PACKAGE)
    .map(([key, { value }]): [string, unknown] => (key === "contentFile" ? ["content", content] : [key, value]));
  return Object.fromEntries(
    root
      .entries()
      .filter(([key]) => !AUTHORING_KEYS.includes(key))
      .map(([key, { value }]) => [key, key === guide?.key ? Object.fromEntries(guideFields) : value]),
  );
}

/** An id that has no UUID yet stays as it is. */
export function withUuids(body: Body, ids: Ids): Body {
  return renameDependencies(body, (id) => uuidOf(id, ids) ?? id);
}

export function renameDependencies(body: Body, rename: (id: string) => string): Body {
  const renamed = ["skill", "package"].flatMap((key): [string, unknown][] => {
    const guide = body[key];
    if (!isRecord(guide) || !Array.isArray(guide.pluginIds)) return [];
    return [[key, { ...guide, pluginIds: [...new Set(guide.pluginIds.map(String).map(rename))] }]];
  });
  return { ...body, ...Object.fromEntries(renamed) };
}

export function uuidOf(id: string, ids: Ids): string | undefined {
  return ids.get(id) ?? (isRegistryId(id) ? id : undefined);
}
