/** Edits by what the readers give: a `DataNode`, or the location of a name. */
import { stringify } from "yaml";
import { isRecord } from "../../base/collections";
import type { Location } from "../../base/location";
import type { Sources } from "../../model/team/sources";
import type { DataNode } from "../../readers/data";
import { create, type Edit, insert, replace, type Step } from "../change";
import { jsonAt } from "./editable";
import { removeValue } from "./lists";
import { type Fields, merge } from "./objects";
import { print, printKey, printString } from "./print";
import { placed, styleOf } from "./style";

/** Puts other text in place of a string of JSON, YAML or TypeScript, in the same quotes. */
export function setText(sources: Sources, at: Location, value: string): Edit[] | undefined {
  return respelled(sources, at, value, (text) => printString(value, styleOf({ path: at.path, text }).quote));
}

export function renameKey(sources: Sources, at: Location, key: string): Edit[] | undefined {
  return respelled(sources, at, key, (text) => printKey(key, styleOf({ path: at.path, text })));
}

function respelled(sources: Sources, at: Location, value: string, bare: (text: string) => string): Edit[] | undefined {
  const text = sources.text(at.path)?.text;
  if (text === undefined) return undefined;
  const quote = /^(["'`])[^]*\1$/.exec(text.slice(at.start, at.end))?.[1];
  if (!at.path.endsWith(".md")) return [replace(at, quote ? printString(value, quote) : bare(text))];
  const lineEnds = /\s*$/.exec(text.slice(at.start, at.end))?.[0] ?? "";
  return [replace(at, yamlScalar(value, quote) + lineEnds)];
}

/** On one line, and in quotes if it would otherwise be read as something else. */
export function yamlScalar(value: string, quote?: string): string {
  if (quote === '"' || /[\r\n]/.test(value)) return JSON.stringify(value);
  return stringify(value, { defaultStringType: quote ? "QUOTE_SINGLE" : "PLAIN", lineWidth: 0 }).trimEnd();
}

/** Merges fields into an object of a JSON file. */
export function mergeJson(sources: Sources, node: DataNode, fields: Fields, before?: string[]): Edit[] | undefined {
  const object = isRecord(node.value) ? jsonAt(sources, node.at) : undefined;
  return object && merge(object, fields, before);
}

/** Merges fields into the top level of a JSON file, which is created if need be. */
export function mergeJsonFile(sources: Sources, path: string, fields: Fields): Step {
  const document = sources.json(path);
  if (!document) return create(path, jsonText(fields));
  return document.isBroken ? undefined : mergeJson(sources, document.root, fields);
}

/** Removes an item of a JSON array, or a member of an object. */
export function removeJson(sources: Sources, node: DataNode): Edit[] | undefined {
  return node.exists ? removeValue(jsonAt(sources, node.at)) : undefined;
}

export function jsonText(value: unknown): string {
  return `${print(value, styleOf({ path: ".json", text: "" }), "expanded")}\n`;
}

/** Adds lines to the end of a file such as `.env`, which is created if need be. */
export function appendLines(sources: Sources, path: string, lines: readonly string[]): Step {
  const file = sources.text(path);
  const added = lines.map((line) => `${line}\n`).join("");
  if (added === "") return [];
  if (!file) return create(path, added);
  const gap = /[^\n]$/.test(file.text) ? "\n" : "";
  return file.obstacle ? undefined : [insert(path, file.text.length, placed(gap + added, styleOf(file)))];
}
