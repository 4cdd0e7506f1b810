/** The tools that the instructions of a skill or package speak of, and the names that they could mean. */
import type { Located, Location } from "../../base/location";
import { memoByObject } from "../../base/memo";
import { RUNTIME_TOOLS, sanitizeName } from "../../platform/ravel";
import { BUILTIN_TOOL_NAMES } from "../../platform/revoengine/builtin-tools";
import type { DefinitionDocument } from "../../readers/definition";
import { guardTargetsOf } from "../access/guard-targets";
import { currentContract, definitionProvider, lockEntryOf } from "../contracts/providers";
import { toolsOf } from "../team/catalog";
import type { Project } from "../team/project";
import { contentFileOf } from "./content";
import { dependencyGraph, liveEdges, type PluginNode, targetsOf } from "./dependencies";

export interface ToolMention extends Located<string> {
  /** "Call x" and "the x tool" are `certain`. After "use" or "with" it may be a parameter too, so it is `likely`. */
  readonly isTool: "certain" | "likely" | "possible";
  /** It stands in backticks. */
  readonly isCode: boolean;
  /** One plain word is more often a value, a person or a command, unless the wording calls it a tool. */
  readonly isPlainWord: boolean;
}

/** A fenced block, which is skipped; a name in backticks; or a name in snake case that is no part of a path. */
const NAME =
  /^ *```[^]*?(?:^ *```|$(?![^]))|`([A-Za-z][\w-]{2,127})(\((?:\{[^`\n]*\})?\))?`|(?<![\w`/.@${-])([a-z][a-z\d]*(?:_+[a-z\d]+)+)(?![\w/@-]|\.\w)/gm;
const CALL_BEFORE = /\b(?:call(?:s|ing)?|invok(?:e|es|ing))[\s*_"']+$/i;
const TOOL_BEFORE = /\btool[\s*_"']+$/i;
const TOOL_AFTER = /^[\s*_"']+tool\b/i;
const USE_BEFORE = /\b(?:us(?:e|es|ing)|run(?:s|ning)?|with|via|through)[\s*_"']+$/i;

export function toolMentions(project: Project, definition: DefinitionDocument): ToolMention[] {
  const source = writtenContent(project, definition);
  return source ? mentionsIn(source).filter(({ isPlainWord }) => !isPlainWord) : [];
}

/** `text` begins at `start` of the file. */
export function mentionsIn({ path, start, text }: Omit<Location, "end"> & { text: string }): ToolMention[] {
  return [...text.matchAll(NAME)].flatMap(({ 0: whole, 1: quoted, 2: args = "", 3: plain, index }) => {
    const value = quoted ?? plain;
    if (value === undefined) return [];
    const end = index + whole.length;
    const [before, after] = [text.slice(Math.max(index - 20, 0), index), text.slice(end, end + 20)];
    const isNamedTool = TOOL_BEFORE.test(before) || TOOL_AFTER.test(after);
    const isPlainWord = !isNamedTool && !/[_-]|[a-z][A-Z]/.test(value);
    const isCalled = isNamedTool || CALL_BEFORE.test(before) || args.includes("{");
    const offset = start + index + whole.indexOf(value);
    const at = { path, start: offset, end: offset + value.length };
    const isTool = isCalled ? "certain" : USE_BEFORE.test(before) ? "likely" : "possible";
    return { value, at, isTool, isCode: quoted !== undefined, isPlainWord };
  });
}

/** JSON's escapes give way to text of the same length, so that offsets stay those of the file. */
function writtenContent(project: Project, definition: DefinitionDocument): (Location & { text: string }) | undefined {
  const inline = definition.guide?.get("content").text()?.at;
  if (inline) {
    const written = project.sources.text(inline.path)?.text.slice(inline.start + 1, inline.end - 1) ?? "";
    const unescaped = (escape: string): string => (escape === "\\n" ? " \n" : " ".repeat(escape.length));
    return { ...inline, start: inline.start + 1, text: written.replace(/\\(?:u.{4}|.)/g, unescaped) };
  }
  const file = contentFileOf(project, definition)?.file;
  return file && { path: file.path, start: 0, end: file.text.length, text: file.text };
}

export interface Vocabulary {
  /** Each name under which a model may see a tool of the project or of a platform. */
  readonly tools: ReadonlySet<string>;
  /** The ids of plugins, and the words in the tools' schemas, which instructions name too. */
  readonly otherWords: ReadonlySet<string>;
}

export const vocabularyOf = memoByObject((project: Project): Vocabulary => {
  const definitions = project.definitions();
  const contracts = [...(project.lock?.entries.values() ?? [])].flatMap(({ contract }) => contract.tools);
  const schemas = [
    ...contracts,
    ...definitions
      .flatMap(({ root, operations }) => [root, ...operations.map(({ node }) => node)])
      .map((node) => ({
        inputSchema: node.get("inputSchema").value,
        outputSchema: node.get("outputSchema").value,
      })),
  ].map(({ inputSchema, outputSchema }) => JSON.stringify([inputSchema, outputSchema]));
  return {
    tools: new Set([
      ...definitions.flatMap((definition) => toolNamesIn(project, definition)),
      ...guardTargetsOf(project).tools.flatMap(({ name, call }) => [name, call]),
      ...RUNTIME_TOOLS.map(({ name }) => name),
      ...BUILTIN_TOOL_NAMES,
    ]),
    otherWords: new Set([
      ...dependencyGraph(project).nodes.map(({ id }) => id.value),
      ...schemas.flatMap((schema) => schema.match(/[\w-]+/g) ?? []),
      ...project.plugins.flatMap(({ facts }) =>
        facts.tools.items.flatMap(({ schema }) =>
          schema.parameters.flatMap(({ name, type }) => [name, ...(type.match(/[\w-]+/g) ?? [])]),
        ),
      ),
    ]),
  };
});

/** RevoEngine does not say how it joins a prefix to a name, or spells an id as a name, so each likely way counts. */
function toolNamesIn(project: Project, definition: DefinitionDocument): string[] {
  const { root, operations } = definition;
  const synced = lockEntryOf(definitionProvider(project, definition))?.contract.tools ?? [];
  const names = [...operations, ...synced].flatMap(({ name }) => [name, sanitizeName(name).replaceAll("-", "_")]);
  const prefix = root.descend(["mcpServer", "toolNamePrefix"]).text()?.value;
  const prefixes = prefix === undefined ? [] : ["_", "__", "-", ""].map((separator) => prefix + separator);
  return [
    ...[root, ...operations.map(({ node }) => node)].flatMap((node) => node.get("alias").text()?.value ?? []),
    ...["", ...prefixes].flatMap((start) => names.map((name) => start + name)),
  ];
}

/** What the definition's dependencies, direct or not, give it: no tools, tools that are all known, or maybe more. */
export function toolsBehind(project: Project, definition: DefinitionDocument): "none" | "known" | "unknown" {
  const { nodes, isComplete } = dependencyGraph(project);
  const reached = new Set(nodes.filter((node) => node.definition === definition));
  for (const node of reached) for (const target of targetsOf(node)) reached.add(target);
  const mayHideTools = (node: PluginNode): boolean =>
    liveEdges(node).some(({ to }) => !to) ||
    (node.plugin !== undefined && !toolsOf(node.plugin).isComplete) ||
    (node.definition?.kind === "mcp_server" && !currentContract(definitionProvider(project, node.definition)));
  if (!isComplete || [...reached].some(mayHideTools)) return "unknown";
  return [...reached].some(({ kind }) => kind !== "skill" && kind !== "package") ? "known" : "none";
}
