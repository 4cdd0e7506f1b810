/** Fixes for how a handler uses its `ctx`. */
import type { Located, Location } from "../../base/location";
import { nearMiss, quote } from "../../base/wording";
import type { Plugin } from "../../model/team/team";
import { CONTEXT_MEMBERS, type HandlerRole, WEBSITE_MEMORY_METHODS } from "../../platform/ravel";
import type { MemoryFault } from "../../readers/facts/code";
import type { Syntax } from "../../readers/syntax";
import { type Edit, type Fix, fix, preferred, replace, surround } from "../change";
import { enclosingFunction, makeAsync } from "../text/code";
import { ancestry, codeAt, descendants, type Editable, memberNamed, textOf } from "../text/editable";
import { addPrinted } from "../text/lists";
import { merge } from "../text/objects";
import { Code, print, printString } from "../text/print";
import { marginAt, placed } from "../text/style";

export function correctMember(plugin: Plugin, { value: member, at }: Located<string>, role: HandlerRole): Fix[] {
  const code = codeAt(plugin, at);
  if (!code) return [];
  if (WEBSITE_MEMORY_METHODS.some((method) => member === `memory.${method}`)) return appendWithSet(code, role);
  if (member === "env")
    return code.node.kind === "member"
      ? preferred(fix("Use process.env instead", [replace(code.node, "process.env")]))
      : [];
  return respellMember(plugin, at, nearMiss(member, CONTEXT_MEMBERS[role]));
}

/** Changes the last name of `a.b`. */
export function respellMember(plugin: Plugin, at: Location, meant: string | undefined): Fix[] {
  const node = codeAt(plugin, at)?.node;
  const name = node?.kind === "member" ? node.children[1] : undefined;
  return name && meant && /^[A-Za-z_$][\w$]*$/.test(meant)
    ? preferred(fix(`Change to ${quote(meant)}`, [replace(name, meant)]))
    : [];
}

function appendWithSet(method: Editable, role: HandlerRole): Fix[] {
  const { node, text, style } = method;
  const call = node.parent;
  const [memory] = node.children;
  const [, scope, key, entry, ...options] = call?.kind === "call" ? call.children : [];
  const handler = enclosingFunction(node);
  if (!call || !memory || !scope || !key || !entry || !handler) return [];
  // The key is written twice, so it must be the same both times.
  if (descendants(key).some(({ kind }) => kind === "call") || makeAsync(method, handler).length > 0) return [];
  // Appends that run side by side would overwrite each other.
  if (ancestry(node).some(isIteration)) return [];
  const place =
    scope.value === undefined || scope.kind === "name"
      ? { text: textOf(method, scope), edits: [] }
      : scopeObject({ ...method, node: scope }, role);
  if (!place) return [];

  const [store, name] = [textOf(method, memory), textOf(method, key)];
  const isText = entry.kind === "string" || entry.kind === "template";
  const entries = `[await ${store}.get(${place.text}, ${name}), ${textOf(method, entry)}]`;
  const line = isText
    ? ""
    : `.map((entry) => (typeof entry === ${printString("string", style.quote)} ? entry : JSON.stringify(entry)))`;
  const joined = `${entries}.filter((entry) => entry !== null)${line}.join(${printString("\n", style.quote)})`;
  const flags =
    options.length === 0 && scope.value === "org"
      ? ["{ allowOrgWrite: true }"]
      : options.map((option) => textOf(method, option));
  const margin = marginAt(text, call.start);
  const lineBreak = placed("\n", style, margin + style.indent);
  const args = [place.text, name, joined, ...flags].map((argument) => lineBreak + argument).join(",");
  const rewritten = `${store}.set(${args}${style.lastComma}${placed("\n)", style, margin)}`;
  return preferred(fix("Replace append with get, then set", place.edits, [replace(call, rewritten)]));
}

function isIteration({ kind, children: [callee] }: Syntax): boolean {
  return kind === "call" && ["map", "forEach"].includes(callee?.children[1]?.value ?? "");
}

export function correctMemoryArgument(plugin: Plugin, fault: MemoryFault, role: HandlerRole): Fix[] {
  const { kind, at, call } = fault;
  const argument = codeAt(plugin, at);

  if (argument?.node.parent?.kind !== "call" || at.start === call.start) return [];
  if (kind === "non-text")
    return preferred(fix("Wrap the value in JSON.stringify", surround(at, "JSON.stringify(", ")")));
  const scope = argument.node.kind === "name" ? undefined : scopeObject(argument, role);
  if (!scope) return [];
  const isOrgWrite = argument.node.value === "org" && fault.method === "set";
  const [flag] = isOrgWrite ? allowOrgWrite(plugin, call, fault.method) : [];
  const title = `Change to ${scope.text}${flag ? ", and allow the write" : ""}`;
  return preferred(fix(title, scope.edits, [replace(at, scope.text)], flag ?? []), !flag);
}

export function allowOrgWrite(plugin: Plugin, at: Location, method: string): Fix[] {
  const call = codeAt(plugin, at);
  if (call?.node.kind !== "call" || method === "queueClear") return [];
  const [options, ...more] = call.node.children.slice(method === "set" ? 4 : 5);
  const flag = { allowOrgWrite: true };
  if (more.length > 0) return [];
  const edits = options ? merge({ ...call, node: options }, flag) : addPrinted(call, [print(flag, call.style)]);
  return fix("Allow this write to org memory", edits);
}

interface Expression {
  readonly text: string;
  /** What brings its names into scope. */
  readonly edits: readonly Edit[];
}

/** The scope that a string argument such as `"team"` stands for. */
function scopeObject(argument: Editable, role: HandlerRole): Expression | undefined {
  const { node, style } = argument;
  if (node.value === "org") return { text: print({ kind: "org" }, style), edits: [] };
  if (node.value === "team") {
    const scope = contextMember(argument, "teamScope");
    // Ravel's types make it optional in an action.
    return scope && { ...scope, text: scope.text + (role === "action" ? "!" : "") };
  }
  const id = node.value === "agent" ? contextMember(argument, "nodeId") : undefined;
  return id && { ...id, text: print({ kind: "agent", nodeId: new Code(id.text) }, style) };
}

/** Reaches a member of `ctx` in the way that the call around this argument reaches `memory`. */
function contextMember(argument: Editable, name: string): Expression | undefined {
  const memory = (argument.node.parent ? descendants(argument.node.parent) : []).find(
    ({ kind, value }) => kind === "name" && value === "memory",
  );
  const [owner] = memory?.parent?.kind === "member" ? memory.parent.children : [];
  if (owner && owner.start !== memory?.start) return { text: `${textOf(argument, owner)}.${name}`, edits: [] };
  const pattern = ancestry(argument.node)
    .flatMap((node) =>
      node.kind === "function"
        ? node.children
        : node.kind === "block"
          ? descendants(node).flatMap(({ key }) => key ?? [])
          : [],
    )
    .find((node) => node.kind === "pattern" && memberNamed(node, "memory"));
  if (!pattern) return undefined;
  const bound = memberNamed(pattern, name)?.children[0];
  if (bound) return { text: textOf(argument, bound), edits: [] };
  return { text: name, edits: addPrinted({ ...argument, node: pattern }, [name], memberNamed(pattern, "memory")) };
}
