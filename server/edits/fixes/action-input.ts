/** Makes an action parse its input with its tool's schema. */
import { locationKey } from "../../base/location";
import { capitalize } from "../../base/wording";
import { handlersOf } from "../../model/team/handlers";
import type { Plugin } from "../../model/team/team";
import type { ActionFacts, ToolFacts } from "../../readers/facts/code";
import type { Syntax } from "../../readers/syntax";
import { type Edit, type Fix, fix, insert, preferred, replace } from "../change";
import { enclosingFunction, indentLines, makeAsync, namesIn, outdented, unusedName, zodNameIn } from "../text/code";
import { ancestry, codeAt, descendants, type Editable, holds, textOf, unwrapped } from "../text/editable";
import { marginAt, placed, startsLine } from "../text/style";

export function parseActionInput(plugin: Plugin, tool: ToolFacts, action: ActionFacts): Fix[] {
  const schema = tool.schema.form === "shape" ? codeAt(plugin, tool.schema.at) : undefined;
  const handler = ownFunction(plugin, action);
  // What a factory's schema refers to is out of the action's reach.
  if (!schema || handler?.node.path !== schema.node.path || enclosingFunction(schema.node)) return [];
  const file = ancestry(schema.node).at(-1) ?? schema.node;
  const zod = zodNameIn({ ...schema, node: file });
  const shape = shapeReference(schema, tool.name.value, namesIn(file));
  const raw = action.handler?.rawInput;
  // Parsing drops each field that the schema lacks.
  const losesField = raw !== "all" && raw?.some((field) => !tool.schema.parameters.some(({ name }) => name === field));
  if (zod === undefined || !shape || losesField || [zod, shape.root].some((name) => shadows(handler.node, name)))
    return [];

  const isAsync = /\basync\b/.test(textOf(schema, schema.node));
  const parsed = (input: string): string =>
    `${isAsync ? "await " : ""}${zod}.object(${shape.text}).${isAsync ? "parseAsync" : "parse"}(${input})`;
  return preferred(
    fix(
      "Parse the input with the tool's schema",
      shape.edits,
      isAsync ? makeAsync(handler, handler.node) : [],
      rebindInput(handler, parsed),
    ),
  );
}

/** The action's function, unless other code runs it too and would have its input parsed by the wrong schema. */
function ownFunction(plugin: Plugin, { handler, literal, name }: ActionFacts): Editable | undefined {
  const code = codeAt(plugin, handler?.at);
  const node = ancestry(code?.node).find(({ kind }) => kind === "function");
  if (!handler || !code || !node || !literal || !holds(literal, name.at)) return undefined;
  const place = locationKey(handler.at);
  if (handlersOf(plugin).filter(({ at }) => locationKey(at) === place).length > 1) return undefined;
  if (holds(literal, node)) return node.parent?.kind === "call" ? undefined : { ...code, node };

  const label = node.parent?.key?.value ?? /^(?:async\s+)?function\s+([\w$]+)/.exec(textOf(code, node))?.[1];
  const file = ancestry(node).at(-1) ?? node;
  const uses = descendants(file).filter(({ kind, value }) => kind === "name" && value === label);
  return uses.length === 1 && uses[0] && holds(literal, uses[0]) ? { ...code, node } : undefined;
}

interface ShapeReference {
  readonly text: string;
  /** The name that the text starts with. */
  readonly root: string;
  readonly edits: readonly Edit[];
}

/** A shape that is written in the tool moves to a constant, above the statement that holds the tool. */
function shapeReference(schema: Editable, tool: string, taken: ReadonlySet<string>): ShapeReference | undefined {
  const { node, text, style } = schema;
  const written = textOf(schema, unwrapped(node));
  const root = /^([\w$]+)(?:\.[\w$]+)*$/.exec(written)?.[1];
  if (root !== undefined) return { text: written, root, edits: [] };

  const [statement, file] = ancestry(node).slice(-2);
  const previous = statement && file?.children.findLast(({ end }) => end <= statement.start);
  if (!previous || node.parent?.kind !== "property") return undefined;
  const words = tool.match(/[A-Za-z][A-Za-z\d]*/g) ?? ["input"];
  const name = unusedName(`${words.map((word, index) => (index > 0 ? capitalize(word) : word)).join("")}Shape`, taken);
  const comment = /^[ \t]*\/\/.*/.exec(text.slice(previous.end))?.[0] ?? "";
  const constant = `${style.eol.repeat(2)}const ${name} = ${outdented(schema)}${style.semicolon}`;
  return {
    text: name,
    root: name,
    edits: [insert(node.path, previous.end + comment.length, constant), replace(node, name)],
  };
}

/** The first parameter gets a new name, and what stood there is bound to the parsed input. */
function rebindInput(handler: Editable, parsed: (input: string) => string): Edit[] | undefined {
  const { node, text, style } = handler;
  const [parameter, body] = [node.children[0], node.children.at(-1)];
  if (!parameter || !body || parameter === body || text.slice(0, parameter.start).endsWith("...")) return undefined;
  const raw = unusedName(parameter.kind === "name" ? "rawInput" : "input", namesIn(node));
  const isReassigned = [...namesIn(parameter)].some((name) => isAssigned(handler, body, name));
  const binding = `${isReassigned ? "let" : "const"} ${textOf(handler, parameter)} = ${parsed(raw)}`;
  const renaming = replace(parameter, raw);
  const margin = marginAt(text, node.start);
  const inner = margin + style.indent;

  if (body.kind !== "block") {
    const arrowEnd = text.lastIndexOf("=>", body.start) + 2;
    const opening = placed(` {\n${binding}${style.semicolon}\nreturn `, style, inner);
    if (text.slice(arrowEnd, body.start).trim() !== "") return undefined;
    return [
      renaming,
      replace({ ...body, start: arrowEnd, end: body.start }, opening),
      ...(startsLine(text, body.start) ? [] : indentLines({ ...handler, node: body })),
      insert(node.path, body.end, placed(`${style.semicolon}\n}`, style, margin)),
    ];
  }
  const [first] = body.children;
  const line =
    first && startsLine(text, first.start)
      ? placed(`\n${binding}${style.semicolon}`, style, marginAt(text, first.start))
      : ` ${binding};`;
  return [renaming, insert(node.path, body.start + 1, line)];
}

function isAssigned(code: Editable, body: Syntax, name: string): boolean {
  return descendants(body).some(
    ({ kind, value, parent, start, end }) =>
      kind === "name" &&
      value === name &&
      parent?.kind === "other" &&
      (/^\s*(?:[-+*/%|&?]{0,2}=(?![=>])|\+\+|--)/.test(code.text.slice(end, parent.end)) ||
        /^(?:\+\+|--)$/.test(code.text.slice(parent.start, start))),
  );
}

/** Whether the name means something else inside the function than at the top of the file. */
function shadows(handler: Syntax, name: string): boolean {
  const functions = ancestry(handler).filter(({ kind }) => kind === "function");
  const parameters = functions.flatMap(({ children }) => children.slice(0, -1));
  const variables = descendants(functions.at(-1) ?? handler).flatMap(({ kind, key }) =>
    kind === "variable" && key ? [key] : [],
  );
  return [...parameters, ...variables].some((binding) => namesIn(binding).has(name));
}
