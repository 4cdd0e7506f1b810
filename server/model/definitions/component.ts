/** Finds the source of the component that runs a definition's tools. */
import { memoByKey, memoByObject } from "../../base/memo";
import { canonical, child, isWithin, parentOf, upward } from "../../base/paths";
import { quote } from "../../base/wording";
import type { DefinitionDocument } from "../../readers/definition";
import type { UnreadCode } from "../../readers/facts/code";
import type { Project } from "../team/project";

/** The source files in the order in which they run, or why there are none. */
export type ComponentSource =
  | { readonly elements: readonly string[]; readonly missing?: undefined }
  | { readonly elements?: undefined; readonly missing: UnreadCode };

/** The layout of a workspace that RevoEngine's CLI pulls: `Components/<category>/<name>-<id>/elements/1_logic.ts`. */
const COMPONENTS_FOLDER = "Components";
const ELEMENTS_FOLDER = "elements";
const DATA_FILE = /^\.|\.(?:json|md|txt|html?|css|csv|xml|d\.ts)$/i;

export function componentSourceOf(project: Project, definition: DefinitionDocument): ComponentSource {
  const { root } = definition;
  const named = root.get("componentSource").text();
  const id = root.get("componentId").text();
  const missing = (why: string, advice: string): ComponentSource => ({
    missing: { at: (named ?? id ?? definition.id ?? root).at, message: `the component, ${why}`, advice },
  });
  const path = named && canonical(parentOf(definition.path), named.value.replaceAll("\\", "/"));
  const [place, another] = path === undefined ? pulledFolders(project, definition, id?.value) : [path];
  if (place === undefined) {
    const advice = 'Pull it with RevoEngine\'s CLI, or name its file or folder in "componentSource".';
    return missing("whose source is not in the project", advice);
  }
  if (another !== undefined)
    return missing("of which the project has several copies", 'Name the right folder in "componentSource".');

  const { sources } = project;
  const realRoot = sources.realPath(project.root);
  const isInProject = (each: string): boolean => isWithin(realRoot, sources.realPath(each));
  const elements = isInProject(place) ? elementsAt(project, place) : undefined;
  if (!elements?.every(isInProject))
    return missing("whose source lies outside the project", "Move the source into the project.");
  if (elements.length > 0) return { elements };
  return named
    ? missing(`since there is no source at ${quote(named.value)}`, "Give a path relative to this definition.")
    : missing("whose folder holds no source", "Pull it again with RevoEngine's CLI.");
}

function elementsAt({ sources }: Project, place: string): string[] {
  if (sources.text(place)) return [place];
  const folder = sources.list(place).folders.includes(ELEMENTS_FOLDER) ? child(place, ELEMENTS_FOLDER) : place;
  return sources
    .list(folder)
    .files.filter((name) => !DATA_FILE.test(name))
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
    .map((name) => child(folder, name));
}

/** A workspace is the definition's folder, one above it, or a direct subfolder of those. The nearest match wins. */
function pulledFolders(project: Project, { path }: DefinitionDocument, id: string | undefined): string[] {
  if (!id) return [];
  for (const folder of upward(parentOf(path)).filter((each) => isWithin(project.root, each))) {
    const matches = componentsNear(project)(folder).filter((component) => component.endsWith(`-${id}`));
    if (matches.length > 0) return matches;
  }
  return [];
}

const componentsNear = memoByObject(({ sources }: Project) => {
  const subfolders = (folder: string): string[] => sources.list(folder).folders.map((name) => child(folder, name));
  return memoByKey((folder) =>
    [folder, ...subfolders(folder).filter((each) => !/\/(?:node_modules|\.git)$/.test(each))]
      .filter((workspace) => sources.list(workspace).folders.includes(COMPONENTS_FOLDER))
      .flatMap((workspace) => subfolders(child(workspace, COMPONENTS_FOLDER)).flatMap(subfolders)),
  );
});
