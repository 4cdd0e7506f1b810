/**
 * Writes an action that runs its tool's handler. The action finds the tool by its name in the plugin, so no code moves,
 * and it does not matter where or how the tool is made.
 */
import { locationKey } from "../../base/location";
import { askedTools } from "../../model/access/uses";
import { toolsOf } from "../../model/team/catalog";
import { isIdle } from "../../model/team/handlers";
import { nearestPackage } from "../../model/team/runtime";
import type { Plugin } from "../../model/team/team";
import type { ToolFacts } from "../../readers/facts/code";
import { DEPENDENCY_SECTIONS } from "../../readers/recognition";
import type { Syntax } from "../../readers/syntax";
import { type Edit, insert, replace } from "../change";
import { enclosingFunction, functionText, namesIn, unusedName, zodNameIn } from "../text/code";
import { ancestry, codeAt, type Editable, textOf, unwrapped } from "../text/editable";
import { Code, print, printString } from "../text/print";
import { placed, type Style } from "../text/style";
import { unwrapSchema } from "./schema";

const MAKER = "actionFor";
/** The names inside that function, which would hide a plugin of the same name. */
const LOCALS = "name handler input ctx owner tool args env result ok isError error".split(" ");

/** What a handler that only stands in for an action tends to answer. */
const PLACEHOLDER_WORDS = /propos|pending|queued|approv|not (?:written|implemented)/i;

export interface ActionMaker {
  /** An expression for the action of this tool. */
  call(tool: string): string;
  /** They write the function that it calls, unless the file has it. */
  readonly edits: readonly Edit[];
}

/** Undefined when to run the handler would not do the work that a person approves. */
export function actionMaker(plugin: Plugin, names: readonly string[]): ActionMaker | undefined {
  const literal = codeAt(plugin, plugin.facts.literal);
  const root = ancestry(literal?.node).at(-1);
  if (!literal || !root || !/\.m?ts$/.test(root.path) || !names.every((name) => canRunHandler(plugin, name)))
    return undefined;
  const file = { ...literal, node: root };
  const taken = namesIn(root);
  const binding = (root.path === plugin.path && defaultExport(file, taken)) || variableOf(literal.node);
  if (!binding || LOCALS.includes(binding.name)) return undefined;

  const textFor = (name: string): string => makerText(name, binding.name, zodNameIn(file), file.style);
  const written = root.children.flatMap((node) => {
    const name = /^function (\w+)/.exec(textOf(file, node))?.[1];
    return name !== undefined && tokensOf(textOf(file, node)) === tokensOf(textFor(name)) ? [name] : [];
  });
  const name = written[0] ?? unusedName(MAKER, taken);
  const added = insert(root.path, file.text.trimEnd().length, placed(`\n\n${textFor(name)}`, file.style));
  // The action parses with a shape, as Ravel does.
  const shapes = names
    .flatMap((each) => toolsOf(plugin).byName.get(each)?.schema ?? [])
    .filter(({ form }) => form === "zod-object")
    .map(({ at }) => unwrapSchema(plugin, at).find(({ isSafe }) => isSafe));
  if (shapes.includes(undefined)) return undefined;
  return {
    call: (tool) => `${name}(${printString(tool, file.style.quote)})`,
    edits: [
      ...shapes.flatMap((each) => each?.edits ?? []),
      ...(written.length > 0 ? [] : nodeTypes(plugin, file)),
      ...binding.edits,
      ...(written.length > 0 ? [] : [added]),
    ],
  };
}

/** For `process`. TypeScript 6 no longer takes in each package of types that is installed. */
function nodeTypes({ team, owner }: Plugin, { node, text, style }: Editable): Edit[] {
  const manifest = nearestPackage(team.project.sources, owner.folder)?.root;
  const isListed = DEPENDENCY_SECTIONS.some((section) => manifest?.get(section).get("@types/node").exists);
  const reference = `/// <reference types=${printString("node", style.quote)} />${style.eol}`;
  return isListed && !/\bprocess\.|types=["']node|^#!/.test(text) ? [insert(node.path, 0, reference)] : [];
}

function canRunHandler(plugin: Plugin, name: string): boolean {
  const { byName } = toolsOf(plugin);
  const tool = byName.get(name);
  if (!byName.has(name) || isProposedByNamesake(plugin, name, tool)) return false;
  return !tool || (["shape", "zod-object", "unknown"].includes(tool.schema.form) && !isPlaceholder(plugin, tool));
}

/** A team has one action of each name, so it would run this handler for the other tool's proposals too. */
function isProposedByNamesake(plugin: Plugin, name: string, tool: ToolFacts | undefined): boolean {
  const placeOf = (facts: ToolFacts | undefined): string | undefined => facts && locationKey(facts.name.at);
  return askedTools(plugin.team, name).some(
    ({ family, facts }) => family !== "plugin" || placeOf(facts) !== placeOf(tool),
  );
}

function isPlaceholder(plugin: Plugin, { handler, safety }: ToolFacts): boolean {
  if (!handler || !isIdle(handler) || handler.changesModuleState) return false;
  const intent = safety.mutationIntent?.value ?? "read";
  return intent !== "read" || PLACEHOLDER_WORDS.test(functionText(plugin, handler.at));
}

/** A name for the plugin at the top of its file, and the edits that give it one. */
interface Binding {
  readonly name: string;
  readonly edits: readonly Edit[];
}

function defaultExport(file: Editable, taken: ReadonlySet<string>): Binding | undefined {
  const statement = file.node.children.find((node) => /^export\s+default\b/.test(textOf(file, node)));
  const value = statement?.children.at(-1);
  if (!statement || !value) return undefined;
  const { kind, value: written } = unwrapped(value);
  if (kind === "name" && written !== undefined) return { name: written, edits: [] };
  const name = unusedName("plugin", taken);
  const exported = placed(`\n\nexport default ${name}${file.style.semicolon}`, file.style);
  return {
    name,
    edits: [
      replace({ ...statement, end: value.start }, `const ${name} = `),
      insert(statement.path, statement.end, exported),
    ],
  };
}

function variableOf(literal: Syntax): Binding | undefined {
  const holder = ancestry(literal.parent).find(({ kind }) => kind !== "wrapper" && kind !== "call");
  const name = holder?.kind === "variable" && !enclosingFunction(holder) ? holder.key?.value : undefined;
  return name === undefined ? undefined : { name, edits: [] };
}

/** It names none of Ravel's types, since a plugin need not import Ravel. Without `zod`, each field parses itself. */
function makerText(name: string, plugin: string, zod: string | undefined, style: Style): string {
  const parsing = zod
    ? `const args = await ${zod}.object(tool.schema as ${zod}.ZodRawShape).parseAsync(input);`
    : `const args: Record<string, unknown> = {};
		for (const [key, field] of Object.entries(tool.schema)) {
			const value = await field.parseAsync((input as typeof args)[key]);
			if (value !== undefined) args[key] = value;
		}`;
  const text = `/** Approval runs a tool's action and not its handler, so this action runs the handler. */
function ${name}(name: string) {
	type Tool = { name: string; schema: object; handler(input: object, ctx: object): unknown };
	type Outcome = { ok: boolean; result?: unknown; error?: string };
	const handler = async (input: unknown, ctx: object): Promise<Outcome> => {
		const owner: { tools?: readonly Tool[]; env?: readonly string[] } = ${plugin};
		const tool = owner.tools?.find((each) => each.name === name);
		if (!tool) return { ok: false, error: \`There is no tool \${name}.\` };
		// An action gets the input unchecked, and only the variables of the root .env.
		${parsing}
		const env = Object.fromEntries((owner.env ?? []).map((key) => [key, process.env[key]]));
		const result = await tool.handler(args, { ...ctx, env });
		const { ok, isError, error } = Object(result);
		if (ok === false || isError || error) return { ok: false, error: JSON.stringify(result) };
		return { ok: true, result };
	};
	return { name, handler };
}`;
  return print(new Code(text.replace(/;$/gm, style.semicolon)), style);
}

/** Without comments, and without what a formatter may change. */
function tokensOf(code: string): string {
  return code.replace(/\/\/.*|\/\*.*?\*\/|[\s;,()]/g, "");
}
