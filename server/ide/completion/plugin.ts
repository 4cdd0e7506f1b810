/** Names and snippets for the tools and actions of a `plugin.ts`. */
import type { Edit } from "../../edits/change";
import { addDeclaration } from "../../edits/declaration";
import { codeAt } from "../../edits/text/editable";
import { addItems } from "../../edits/text/lists";
import { merge } from "../../edits/text/objects";
import { Code } from "../../edits/text/print";
import { styleOf } from "../../edits/text/style";
import { accessOf, type Tool } from "../../model/access/access";
import { actionNamed } from "../../model/team/actions";
import type { Plugin } from "../../model/team/team";
import { bareName } from "../../platform/ravel";
import { describeTool, pluginTool } from "../hover/tools";
import { type Choice, type Context, literal, quoteOf } from "./choice";
import { block } from "./snippets";

/** The tools that have no action yet, those that some agent is granted with `ask` first. */
export function missingActions(context: Context): Choice[] {
  const { source, slot } = context.position;
  if (!source) return [];
  const { plugin, facts } = source;
  const gated = plugin.users.flatMap((agent) => agent.config?.grants ?? []).filter(({ policy }) => policy === "ask");
  const gatedNames = new Set(gated.map(({ name }) => bareName(name.value)));
  const others = plugin.users
    .flatMap((agent) => accessOf(agent).tools)
    .filter(({ family, grant }) => family !== "plugin" && grant?.policy === "ask");
  const isGated = ({ call }: Tool): boolean => gatedNames.has(bareName(call));
  const lacksAction = ({ call }: Tool): boolean => {
    const backing = actionNamed(plugin.team, bareName(call));
    const isElsewhere = backing.kind === "office" || (backing.kind === "plugin" && backing.plugin !== plugin);
    return !isElsewhere && !facts.actions.items.some(({ name }) => name.value === bareName(call));
  };
  return [...facts.tools.items.map(pluginTool), ...others]
    .filter(lacksAction)
    .sort((a, b) => Number(isGated(b)) - Number(isGated(a)))
    .map((tool) => ({
      label: bareName(tool.call),
      kind: "tool",
      detail: isGated(tool) ? "granted ask, and has no action" : "has no action",
      documentation: describeTool(tool),
      value: slot === "key" ? actionHandler(context, "$0") : undefined,
    }));
}

export function wholeActions(context: Context): Choice[] {
  return missingActions(context).map((choice) => ({
    ...choice,
    value: action(context, literal(context, choice.label)),
  }));
}

/** Names that an agent is granted and that no tool has. */
export function missingTools({ position: { source } }: Context): Choice[] {
  return (source?.plugin.users ?? [])
    .flatMap((agent) => accessOf(agent).grants)
    .filter(({ outcome, grant }) => outcome.kind === "unknown" && !grant.name.value.includes("__"))
    .filter(({ grant }) => !source?.facts.tools.items.some(({ name }) => name.value === grant.name.value))
    .map(({ grant }) => ({ label: grant.name.value, kind: "tool", detail: "granted, and not defined" }));
}

const GATED = { label: "gated tool", kind: "snippet", detail: "with its action" } as const;
const GATING = "A tool to grant with `ask`, and the action that runs on approval.";

export function toolSnippets(context: Context): Choice[] {
  const { source } = context.position;
  const needs = source && addDeclaration(source.plugin);
  const plain: Choice = {
    needs,
    label: "tool",
    kind: "snippet",
    documentation: "A tool that only reads, to grant with `auto`.",
    value: tool(context, inStyle(context, '"${1:new_tool}"'), READS),
  };
  // The protocol cannot link placeholders across two places, so in other editors the name is fixed until it is renamed.
  const name = source && freeName(source.plugin);
  const edits = name && addAction(context, source.plugin, name);
  if (!edits) return [plain];
  const value = tool(context, literal(context, name), WRITES);
  return [plain, { ...GATED, documentation: GATING, value, edits, linkedName: name, needs }];
}

/** For a plugin that has neither list yet. */
export function listSnippets(context: Context): Choice[] {
  const { node, next, source } = context.position;
  if (next === "colon" || ["tools", "actions"].some((key) => node.parent?.get(key).exists)) return [];
  const name = inStyle(context, '"${1:new_tool}"');
  const list = (item: string): string => block([item], ["[", "]"], styleOf(context.file).lastComma);
  const members = `tools: ${list(tool(context, name, WRITES))},\nactions: ${list(action(context, name))}`;
  return [{ ...GATED, documentation: GATING, members, needs: source && addDeclaration(source.plugin) }];
}

const READS = ['safety: { mutationIntent: "read" }', "handler: async (input, ctx) => {\n\t$0return {};\n}"];
const WRITES = [
  'safety: { mutationIntent: "${4|write,destructive,external|}", approvalPolicy: { mode: "always" } }',
  'handler: async () => ({ error: "This tool needs approval: grant it with ask." })',
];

function tool(context: Context, name: string, members: readonly string[]): string {
  const rest = ['description: "${2:What it does.}"', "schema: {$3}", ...members].map((line) => inStyle(context, line));
  return block([`name: ${name}`, ...rest], undefined, styleOf(context.file).lastComma);
}

function action(context: Context, name: string): string {
  return block(
    [`name: ${name}`, `handler: ${actionHandler(context, "$0")}`],
    undefined,
    styleOf(context.file).lastComma,
  );
}

/** Until it is written, an action must not pretend that it worked. */
function actionHandler(context: Context, stop = ""): string {
  return inStyle(context, `async (input, ctx) => {\n\t${stop}return { ok: false, error: "Not implemented." };\n}`);
}

function inStyle(context: Context, snippet: string): string {
  return snippet.replaceAll('"', quoteOf(context)).replaceAll(";", styleOf(context.file).semicolon);
}

function freeName(plugin: Plugin, attempt = 1): string {
  const name = attempt === 1 ? "new_tool" : `new_tool_${attempt}`;
  const isTaken = (other: Plugin): boolean =>
    [...other.facts.tools.items, ...other.facts.actions.items].some((item) => item.name.value === name);
  return plugin.team.plugins.some(isTaken) ? freeName(plugin, attempt + 1) : name;
}

/** Undefined unless the action can go in this file, since a completion can edit no other. */
function addAction(context: Context, plugin: Plugin, name: string): Edit[] | undefined {
  const { actions, literal: whole } = plugin.facts;
  const handler = new Code(actionHandler(context));
  const holder = codeAt(plugin, actions.literal ?? (actions.isComplete ? whole : undefined));
  if (holder?.node.path !== context.file.path) return undefined;
  if (!actions.literal) return merge(holder, { actions: [{ name, handler }] });
  return holder.node.kind === "array" ? addItems(holder, [{ name, handler }]) : merge(holder, { [name]: handler });
}
