import { type Node, parseTree } from "jsonc-parser";
import type { Location } from "../base/location";
import type { TextFile } from "./document";

/** As much of a JSON or TypeScript syntax tree as an edit needs, in terms that need no parser to be loaded. */
export interface Syntax extends Location {
  readonly kind:
    | "array"
    | "await"
    | "block"
    /** Its children are the callee, then the arguments. */
    | "call"
    /** An `if`, a `switch` or a `catch`. */
    | "branch"
    /** Its children are the parameters, then the body. A method is one too. */
    | "function"
    | "import"
    /** `true`, `false`, `null` or `this`. */
    | "keyword"
    /** `a.b`, whose children are `a` and `b`. */
    | "member"
    | "name"
    | "object"
    /** The braces of a destructuring. */
    | "pattern"
    /** Its one child is the value, which for `{ a }` is the key itself. */
    | "property"
    | "return"
    | "string"
    | "template"
    /** Its one child is the initial value, and its key the name. */
    | "variable"
    /** Parentheses, `as`, `satisfies` or `!` around its one child. */
    | "wrapper"
    | "other";
  readonly parent: Syntax | undefined;
  readonly children: readonly Syntax[];
  /** What a name, a keyword or a string says. */
  readonly value?: string;
  /** Of a function, from the colon on. */
  readonly returnType?: Location;
  /** Of a property, a method or a variable. For `[a]: 1`, a wrapper around `a`. */
  readonly key?: Syntax;
}

export function jsonSyntax({ path, text }: TextFile): Syntax | undefined {
  const convert = (node: Node, parent: Syntax | undefined): Syntax => ({
    path,
    start: node.offset,
    end: node.offset + node.length,
    kind: node.type === "number" || node.type === "boolean" || node.type === "null" ? "other" : node.type,
    parent,
    value: node.type === "string" ? (node.value as string) : undefined,
    get key() {
      return node.type === "property" && node.children?.[0] ? convert(node.children[0], this) : undefined;
    },
    get children() {
      return (node.children ?? []).slice(node.type === "property" ? 1 : 0).map((inner) => convert(inner, this));
    },
  });
  const root = parseTree(text);
  return root && convert(root, undefined);
}
