import { preorder } from "../../base/collections";
import type { Location } from "../../base/location";
import { getOrAdd } from "../../base/memo";
import type { SourceServer } from "../../model/servers/source-servers";
import type { Sources } from "../../model/team/sources";
import type { Plugin } from "../../model/team/team";
import type { TextFile } from "../../readers/document";
import { jsonSyntax, type Syntax } from "../../readers/syntax";
import { type Style, styleOf } from "./style";

/** A piece of syntax, with the text and the style of its file. */
export interface Editable {
  readonly node: Syntax;
  readonly text: string;
  readonly style: Style;
}

/** The JSON value at a location; without one, the file's top level. */
export function jsonAt(sources: Sources, at: Location | string): Editable | undefined {
  const root = opened(sources.text(typeof at === "string" ? at : at.path), jsonSyntax);
  return typeof at === "string" ? root : root && narrowed(root, at);
}

/** The smallest piece of a plugin's or a server's code that holds a location. */
export function codeAt(owner: Plugin | SourceServer, at: Location | undefined): Editable | undefined {
  const { sources } = "team" in owner ? owner.team.project : owner.project;
  const root = at && opened(sources.text(at.path), owner.facts.outline);
  return root && narrowed(root, at);
}

const roots = new WeakMap<TextFile, Editable | undefined>();

function opened(file: TextFile | undefined, parse: (file: TextFile) => Syntax | undefined): Editable | undefined {
  if (!file || file.obstacle) return undefined;
  return getOrAdd(roots, file, () => {
    const node = parse(file);
    return node && { node, text: file.text, style: styleOf(file) };
  });
}

function narrowed(root: Editable, at: Location): Editable {
  const descend = (node: Syntax): Syntax => {
    const inner = [...node.children, node.key].find((part) => part && holds(part, at));
    return inner ? descend(inner) : node;
  };
  return { ...root, node: descend(root.node) };
}

export function holds(outer: Location, inner: Location): boolean {
  return outer.path === inner.path && outer.start <= inner.start && inner.end <= outer.end;
}

export function textOf({ text }: Pick<Editable, "text">, { start, end }: Location): string {
  return text.slice(start, end);
}

/** The node itself, then each one around it. */
export function ancestry(node: Syntax | undefined): Syntax[] {
  return node ? [node, ...ancestry(node.parent)] : [];
}

export function descendants(node: Syntax): Syntax[] {
  return preorder(node);
}

export function unwrapped(node: Syntax): Syntax {
  return node.kind === "wrapper" && node.children[0] ? unwrapped(node.children[0]) : node;
}

/** Of two equal keys the last counts. */
export function memberNamed(object: Syntax, key: string): Syntax | undefined {
  return object.children.findLast((member) => member.key?.value === key);
}

export function isShorthand(member: Syntax): boolean {
  return member.kind === "property" && member.children[0]?.start === member.start;
}
