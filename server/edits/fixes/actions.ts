import { list, quote } from "../../base/wording";
import type { ToolAccess } from "../../model/access/access";
import { usesOf } from "../../model/access/uses";
import { actionNamed } from "../../model/team/actions";
import { actionsOf } from "../../model/team/catalog";
import { overridingEntry } from "../../model/team/env";
import { isIdle } from "../../model/team/handlers";
import type { Plugin } from "../../model/team/team";
import type { ActionFacts } from "../../readers/facts/code";
import type { Syntax } from "../../readers/syntax";
import {
  type Change,
  combined,
  type Edit,
  type Fix,
  fix,
  insert,
  preferred,
  replace,
  safeIf,
  type Step,
  surround,
} from "../change";
import { indentLines } from "../text/code";
import {
  codeAt,
  descendants,
  type Editable,
  holds,
  isShorthand,
  memberNamed,
  textOf,
  unwrapped,
} from "../text/editable";
import { addItems, addPrinted } from "../text/lists";
import { merge } from "../text/objects";
import { Code, print, printMember, printString } from "../text/print";
import { marginAt, placed, type Style } from "../text/style";
import { actionMaker } from "./handler-action";
import { changeKey, changeText } from "./values";

export function createAction(plugin: Plugin | undefined, name: string): Fix[] {
  const added = plugin && addActions(plugin, [name]);
  const title = `Create the action ${quote(name)}`;
  return added?.isStub
    ? fix(`${title} as a stub, which fails until you write it`, added)
    : preferred(fix(`${title}, which runs the tool's handler on approval${envCaveat(added?.lostVariables)}`, added));
}

export interface AddedActions extends Change {
  readonly isStub: boolean;
}

/** Adds actions that run their tools' handlers, or else stubs, in whichever dialect the plugin is written. */
export function addActions(
  plugin: Plugin,
  names: readonly string[],
  gated: readonly ToolAccess[] = [],
): AddedActions | undefined {
  const { actions, actionsMap, literal } = plugin.facts;
  const written = codeAt(plugin, actions.literal);
  // A list in another module may serve other plugins too.
  const isOwnList = written !== undefined && (written.node.path === literal?.path || actionsMap !== undefined);
  const holder = isOwnList ? written : codeAt(plugin, literal);
  if (!holder || (isOwnList ? actionsMap && isSingleAction(holder.node) : !mayAdd(holder, actions.items.length)))
    return undefined;

  const { style } = holder;
  const maker = holder.node.path === literal?.path ? actionMaker(plugin, names) : undefined;
  const added = names.map((name) => {
    const handler = maker ? new Code(`${maker.call(name)}.handler`) : stubFor(name, style);
    return { name, handler, item: maker ? new Code(maker.call(name)) : { name, handler } };
  });
  const items = added.map(({ item }) => item);
  const members = added.map(({ name, handler }) => printMember(name, handler, style, "fit"));
  const listing = !isOwnList
    ? merge(holder, { actions: items })
    : actionsMap
      ? addPrinted(holder, members)
      : addItems(holder, items);
  const cursor = { path: holder.node.path, before: stubResult(names[0] ?? "", style) };
  return {
    edits: [...listing, ...(maker?.edits ?? [])],
    ...(maker
      ? { isStub: false, runsOnApproval: names, lostVariables: lostVariables(plugin, names, gated) }
      : { isStub: true, cursor }),
  };
}

/** What the handlers may read of an agent's own `.env`, which an action does not get. `gated` are about to be `ask`. */
function lostVariables(plugin: Plugin, names: readonly string[], gated: readonly ToolAccess[] = []): string[] {
  const asked = names.flatMap((name) => usesOf(plugin).get(name) ?? []).filter(({ policy }) => policy === "ask");
  const mayLose = ({ agent, facts }: ToolAccess, key: string): boolean =>
    overridingEntry(agent, key) !== undefined &&
    (facts?.handler?.mayReadAnyEnv !== false ||
      facts.handler.envReads.some((read) => read.key === key && read.source === "ctx"));
  return plugin.facts.env.items
    .map(({ value }) => value)
    .filter((key) => [...asked, ...gated].some((use) => mayLose(use, key)));
}

/** Ends a fix's title. */
export function envCaveat(lost: readonly string[] = []): string {
  return lost.length > 0
    ? ` (${list(lost.map((key) => quote(key)))} will come from the root .env, not the agent's own)`
    : "";
}

export function stubFor(name: string, style: Style): Code {
  return new Code(`async () => {\n\t${stubResult(name, style)}${style.semicolon}\n}`);
}

export function stubResult(name: string, style: Style): string {
  return `return ${print({ ok: false, error: `The action ${name} is not written yet.` }, style, "inline")}`;
}

/** For an action that does nothing, of a tool whose handler does the work. */
export function runHandlerInAction(plugin: Plugin, name: string): Fix[] {
  const action = actionsOf(plugin).byName.get(name);
  if (!action?.handler || !isIdle(action.handler) || action.handler.changesModuleState) return [];
  const item = codeAt(plugin, action.literal)?.node;
  const isOwnItem = item?.parent?.kind === "array" && item.path === plugin.facts.literal?.path;
  const maker = isOwnItem && holds(item, action.name.at) ? actionMaker(plugin, [name]) : undefined;
  if (!item || !maker) return [];
  const title = `Make the action ${quote(name)} run the tool's handler${envCaveat(lostVariables(plugin, [name]))}`;
  return fix(title, [replace(item, maker.call(name))], maker.edits);
}

/** Actions that come in by a spread would be hidden by a new member. */
function mayAdd({ node }: Editable, existing: number): boolean {
  return existing === 0 || memberNamed(node, "actions") !== undefined;
}

/** Turns the website's `{ name: handler }` into `[{ name, handler }]`. */
export function actionsToArray(plugin: Plugin): Fix[] {
  const key = codeAt(plugin, plugin.facts.actionsMap);
  const member = key?.node.parent;
  const map = codeAt(plugin, plugin.facts.actions.literal);
  const [value] = member?.kind === "property" ? member.children : [];
  if (!key || !member || !value || !map) return [];

  // A handler that calls another through `this` needs the map.
  const isSafe = !descendants(map.node).some(({ kind, value }) => kind === "keyword" && value === "this");
  const title = `Convert "actions" to an array${isSafe ? "" : ', which breaks its uses of "this"'}`;
  const label = isShorthand(member) ? [insert(member.path, member.start, "actions: ")] : [];
  if (isSingleAction(map.node)) return safeIf(isSafe, fix(title, label, surround(value, "[", "]")));
  const inPlace = holds(value, map.node) && unwrapped(value).kind === "object" ? convertMap(map, value) : undefined;
  const item = map.node.children.some(holdsObject)
    ? "[name, action]) => ({ name, ...action }"
    : "[name, handler]) => ({ name, handler }";
  return safeIf(isSafe, fix(title, inPlace ?? [...label, ...surround(value, "Object.entries(", `).map((${item}))`)]));
}

function isSingleAction(object: Syntax): boolean {
  return (
    memberNamed(object, "name")?.children[0]?.kind !== "function" &&
    ["name", "handler"].every((key) => memberNamed(object, key))
  );
}

function holdsObject(member: Syntax): boolean {
  return member.kind === "property" && member.children.some((value) => unwrapped(value).kind === "object");
}

/** `value` is the map with any `as` or `satisfies`, whose type no longer fits. */
function convertMap(map: Editable, value: Syntax): Step {
  const { path, start, end, children } = map.node;
  const brackets = [
    replace({ path, start: value.start, end: start + 1 }, "["),
    replace({ path, start: end - 1, end: value.end }, "]"),
  ];
  return combined([brackets, ...children.map((node) => convertMember({ ...map, node }))]);
}

function convertMember(member: Editable): Edit[] | undefined {
  const { node, text, style } = member;
  const { key, children } = node;
  const [value] = children;
  if (!key) return undefined;
  const name = key.value === undefined ? textOf(member, key.children[0] ?? key) : printString(key.value, style.quote);
  if (value && holdsObject(node)) {
    const object = unwrapped(value);
    const named = memberNamed(object, "name") ? [] : [`name: ${name}`];
    return [
      replace({ ...key, end: value.start }, ""),
      ...addPrinted({ ...member, node: object }, named, object.children[0]),
    ];
  }

  const margin = marginAt(text, node.start);
  const isStacked = textOf(member, node).includes("\n");
  const opening = isStacked ? placed(`{\nname: ${name},\n`, style, margin + style.indent) : `{ name: ${name}, `;
  const closing = isStacked ? placed(`${style.lastComma}\n}`, style, margin) : " }";
  return [
    insert(node.path, node.start, opening),
    replace(key, isShorthand(node) ? `handler: ${textOf(member, key)}` : "handler"),
    ...indentLines(member),
    insert(node.path, node.end, closing),
  ];
}

/** Not offered when another action has the name already. */
export function renameAction({ team, facts }: Plugin, { spelling }: ActionFacts, meant: string | undefined): Fix[] {
  if (!spelling || meant === undefined || actionNamed(team, meant).kind !== "none") return [];
  return (facts.actionsMap ? changeKey : changeText)(team.project.sources, spelling, meant);
}
