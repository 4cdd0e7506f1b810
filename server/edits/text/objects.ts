import { isRecord } from "../../base/collections";
import type { Syntax } from "../../readers/syntax";
import { type Edit, insert, replace, surround } from "../change";
import { type Editable, isShorthand, memberNamed, textOf, unwrapped } from "./editable";
import { addItems, addPrinted } from "./lists";
import { Code, print, printMember } from "./print";
import { marginAt, placed } from "./style";

export type Fields = Readonly<Record<string, unknown>>;

/**
 * Merges fields into an object: an object merges into the one that is there, an array adds to the one that is
 * there, and any other value replaces. New members go at the end, or before the first member that `before` names.
 */
export function merge(object: Editable, fields: Fields, before: readonly string[] = []): Edit[] {
  const node = unwrapped(object.node);
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  if (node.kind !== "object") return mergeInto({ ...object, node }, fields);

  const changes = given.flatMap(([key, value]) => {
    const member = memberNamed(node, key);
    const [old] = member?.children ?? [];
    if (!member || !old) return [];
    const label = isShorthand(member) ? [insert(node.path, member.start, `${key}: `)] : [];
    return [...label, ...mergeInto({ ...object, node: old }, value)];
  });
  const layout = node.children.length > 0 && !textOf(object, node).includes("\n") ? "inline" : "fit";
  const added = given
    .filter(([key]) => !memberNamed(node, key))
    .map(([key, value]) => printMember(key, value, object.style, layout));
  return [...changes, ...addPrinted({ ...object, node }, added, placeFor(node, before))];
}

/** A member must come after every spread, which might override it. */
function placeFor(object: Syntax, before: readonly string[]): Syntax | undefined {
  const members = object.children;
  const lastSpread = members.findLastIndex(({ key }) => !key);
  return members.slice(lastSpread + 1).find(({ key }) => before.includes(key?.value ?? ""));
}

function mergeInto(old: Editable, value: unknown): Edit[] {
  const node = unwrapped(old.node);
  const isObject = isRecord(value) && !(value instanceof Code);
  if (isObject && node.kind === "object") return merge(old, value);
  if (Array.isArray(value) && node.kind === "array") return addItems({ ...old, node }, value);
  const isReference = ["name", "member", "call"].includes(node.kind) && node.value !== "undefined";
  if (!isReference || !(isObject || Array.isArray(value))) return [setValue({ ...old, node }, value)];

  // Other code may share what the name stands for, so it is extended here and not changed there.
  const printed = placed(print(value, old.style), old.style, marginAt(old.text, node.start));
  const [opening = ""] = /^.\s*/.exec(printed) ?? [];
  const gap = opening.slice(1) || " ";
  return surround(old.node, `${opening}...`, `,${gap}${printed.slice(opening.length)}`);
}

export function setValue({ node, text, style }: Editable, value: unknown): Edit {
  const quote = node.kind === "string" ? text.charAt(node.start) : style.quote;
  return replace(node, placed(print(value, { ...style, quote }), style, marginAt(text, node.start)));
}
