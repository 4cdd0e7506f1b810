import { canonical, isWithin, parentOf } from "../../base/paths";
import { quote } from "../../base/wording";
import { PROMPT_TOKENS } from "../../platform/revoengine";
import type { DataNode } from "../../readers/data";
import type { DefinitionDocument } from "../../readers/definition";
import type { Problem, TextFile } from "../../readers/document";
import { invalid } from "../../readers/validate";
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

/** A skill's or package's instructions, whether they are inline or in a file, and the field that gives them. */
export function contentOf(
  project: Project,
  definition: DefinitionDocument,
): { node: DataNode; text: string } | undefined {
  const inline = definition.guide?.get("content").text();
  if (inline) return { node: inline, text: inline.value };
  const content = contentFileOf(project, definition);
  return content?.file && { node: content.node, text: content.file.text };
}

/** The problems that the definition's reader cannot find, since they may take a second file. */
export function contentProblems(project: Project, definition: DefinitionDocument): Problem[] {
  const file = contentFileOf(project, definition);
  if (file?.fault) return [invalid(file.node, `The content file ${quote(file.node.value)} ${file.fault}.`)];

  const content = contentOf(project, definition);
  const stated = definition.guide?.get("maxPromptTokens");
  if (!content || !stated || definition.problems.some(({ node }) => node?.key === stated.key)) return [];
  const budget = typeof stated.value === "number" ? stated.value : PROMPT_TOKENS.implied;
  const { least, likely } = tokensIn(content.text);
  if (likely <= budget) return [];
  const limit = stated.exists ? `"maxPromptTokens" is ${budget}` : `the limit is ${budget} without "maxPromptTokens"`;
  const raise = likely <= PROMPT_TOKENS.most ? `, or raise "maxPromptTokens" (at most ${PROMPT_TOKENS.most})` : "";
  const message = `The content is about ${likely} tokens long, and ${limit}. RevoEngine will not load content over its limit. Shorten it${raise}.`;
  return [invalid(content.node, message, { at: content.node.keyAt, severity: least > budget ? "error" : "warning" })];
}

/** RevoEngine does not say how it counts. A word is at least one token, and a token is about four characters. */
function tokensIn(text: string): { least: number; likely: number } {
  const words = text.match(/\S+/g) ?? [];
  return { least: words.length, likely: Math.max(words.length, Math.ceil(words.join(" ").length / 4)) };
}
