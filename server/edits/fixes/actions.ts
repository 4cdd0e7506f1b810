import { quote } from "../../base/wording";
import { actionNamed } from "../../model/team/actions";
import type { Plugin } from "../../model/team/team";
import type { ActionFacts } from "../../readers/facts/code";
import type { Syntax } from "../../readers/syntax";
import { combined, type Edit, type Fix, fix, insert, replace, safeIf, type Step, surround } from "../change";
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
import { marginAt, placed } from "../text/style";
import { changeKey, changeText } from "./values";

export function createAction(plugin: Plugin | undefined, name: string): Fix[] {
  return fix(`Create the action ${quote(name)}`, plugin && addAction(plugin, name));
}

/** Adds a placeholder that fails, in whichever dialect the plugin is written. */
export function addAction(plugin: Plugin, name: string): Step {
  const { actions, actionsMap, literal } = plugin.facts;
  const list = codeAt(plugin, actions.literal);
  const object = codeAt(plugin, literal);
  // A list in another module may serve other plugins too.
  const isOwnList = list !== undefined && (list.node.path === literal?.path || actionsMap !== undefined);
  const holder = isOwnList ? list : object;
  if (!holder) return undefined;
  const result = print({ ok: false, error: `The action ${name} is not written yet.` }, holder.style, "inline");
  const handler = new Code(`async () => {\n\treturn ${result}${holder.style.semicolon}\n}`);
  if (!isOwnList)
    return mayAdd(holder, actions.items.length) ? merge(holder, { actions: [{ name, handler }] }) : undefined;
  if (!actionsMap) return addItems(holder, [{ name, handler }]);
  return isSingleAction(holder.node)
    ? undefined
    : addPrinted(holder, [printMember(name, handler, holder.style, "fit")]);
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
