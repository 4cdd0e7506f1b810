/** Tells our files from other projects' files of the same name, without loading TypeScript's parser. */
import { definitionSchema, kindSchema } from "../../schemas/definition";
import { toolsJsonSchema } from "../../schemas/tools-json";
import { isRecord } from "../base/collections";
import { RAVEL_PACKAGE } from "../platform/ravel";
import { DISTINCTIVE_KEYS } from "../platform/revoengine";
import type { DataNode } from "./data";
import { suggest } from "./validate";

export const DEPENDENCY_SECTIONS = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];
const RAVEL_IMPORT = new RegExp(`(?:\\bfrom|\\bimport|\\brequire)[ (]*["']${RAVEL_PACKAGE}["'/]`);

/** The entry of a `package.json` that depends on Ravel. */
export function ravelDependency(packageJson: DataNode): DataNode<string> | undefined {
  return DEPENDENCY_SECTIONS.map((section) => packageJson.get(section).get(RAVEL_PACKAGE).text()).find(Boolean);
}

export function importsRavel(source: string): boolean {
  return source.includes(RAVEL_PACKAGE) && RAVEL_IMPORT.test(source.replace(/^[ \t]*(?:\/\/|\/?\*).*/gm, ""));
}

export function looksLikePlugin(source: string): boolean {
  if (importsRavel(source)) return true;
  const usesAnotherDefiner = /\bdefinePlugin\b[^;'"]{0,200}\bfrom\s*["'][^.]/.test(source);
  const marks = [/\bexport default\b|\bas default\b/, /\b(?:tools|actions)\s*:/, /\bhandler\b/, /\bname\b/];
  return !usesAnotherDefiner && marks.every((mark) => mark.test(source));
}

export function hasNamedFrontmatter(markdown: string): boolean {
  return /^\s*---/.test(markdown) && /^name:/m.test(markdown);
}

/** Other agent formats have a `name` too, and list their tools beside it. */
export function looksLikeAgent(markdown: string): boolean {
  return hasNamedFrontmatter(markdown) && !/^(?:tools|description):/m.test(markdown);
}

/** Uses a key that sets Ravel's `tools.json` apart. */
export function hasPolicies(tools: DataNode): boolean {
  const hasPolicy = (grant: DataNode): boolean => grant.get("policy").text() !== undefined && grant.get("name").exists;
  return (
    tools.get("defaultPolicy").exists || tools.get("builtins").exists || tools.get("tools").items().some(hasPolicy)
  );
}

/** Valid for Ravel and not empty, though other tools could read it too. */
export function fitsToolsJson(tools: DataNode): boolean {
  return tools.entries().length > 0 && toolsJsonSchema.safeParse(tools.value).success;
}

/** A list of function or MCP tool definitions, which other projects keep under this name. */
export function isToolCatalogue(tools: DataNode): boolean {
  const definesTool = (item: DataNode): boolean =>
    ["inputSchema", "input_schema", "parameters", "function"].some((key) => item.get(key).exists);
  return !hasPolicies(tools) && (Array.isArray(tools.value) || tools.get("tools").items().some(definesTool));
}

export function isDefinition(root: DataNode): boolean {
  const hasAny = (block: string, keys: string[]): boolean => keys.some((key) => root.get(block).get(key).exists);
  return (
    isRecord(root.value) &&
    (/plugwright/i.test(root.get("$schema").text()?.value ?? "") ||
      root.get("kind").oneOf(kindSchema.options) !== undefined ||
      (hasOnlyDefinitionKeys(root) &&
        suggest(root.get("kind").text()?.value ?? "", kindSchema.options) !== undefined) ||
      DISTINCTIVE_KEYS.some((key) => root.get(key).exists) ||
      hasAny("mcpServer", ["authMode", "bearerSecretId", "manifestTtlMs"]) ||
      root.get("mcpServer").get("transport").value === "streamable_http" ||
      // Its kind may be half typed.
      (root.get("kind").exists && (hasAny("skill", ["content"]) || hasAny("package", ["content"]))) ||
      hasAny("approvalPolicy", ["safetyTier"]) ||
      hasAny("skill", ["pluginIds", "contentFile", "maxPromptTokens"]) ||
      hasAny("package", ["pluginIds", "contentFile", "externalId"]))
  );
}

/** It gives a kind, and no key that a definition cannot have. */
export function hasOnlyDefinitionKeys(root: DataNode): boolean {
  return root.get("kind").exists && root.entries().every(([key]) => Object.hasOwn(definitionSchema.shape, key));
}
