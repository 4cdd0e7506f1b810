import { canonical, isWithin, parentOf } from "../../base/paths";
import type { DataNode } from "../../readers/data";
import type { DefinitionDocument } from "../../readers/definition";
import type { TextFile } from "../../readers/document";
import type { Project } from "../team/project";

export type ContentFile = { readonly node: DataNode<string>; readonly path: string } & (
  | { readonly file: TextFile; readonly fault?: undefined }
  /** `fault` completes "The content file …". */
  | { readonly file?: undefined; readonly fault: string }
);

const OBSTACLES = { "not-text": "is not UTF-8 text", "too-large": "is too large", unreadable: "cannot be read" };

/** The Markdown file that a skill or package names in place of `content`. One outside the project is never read. */
export function contentFileOf(project: Project, definition: DefinitionDocument): ContentFile | undefined {
  const node = definition.guide?.get("contentFile").text();
  if (!node?.value) return undefined;
  const path = canonical(parentOf(definition.path), node.value.replaceAll("\\", "/"));
  const refuse = (fault: string): ContentFile => ({ node, path, fault });
  if (!isWithin(project.root, path)) return refuse("lies outside the project");
  if (!/\.(?:md|markdown)$/i.test(path)) return refuse("must be Markdown, with a name that ends in .md");
  const file = project.sources.text(path);
  if (!file) return refuse("does not exist");
  if (!isWithin(project.sources.realPath(project.root), project.sources.realPath(path)))
    return refuse("is a link to a file outside the project");
  if (file.obstacle) return refuse(OBSTACLES[file.obstacle.kind]);
  return file.text.trim() === "" ? refuse("is empty") : { node, path, file };
}
