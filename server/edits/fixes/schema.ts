import type { Location } from "../../base/location";
import type { Plugin } from "../../model/team/team";
import type { Syntax } from "../../readers/syntax";
import { type Fix, fix, insert, preferred, replace, safeIf } from "../change";
import { ancestry, codeAt, descendants, type Editable, isShorthand, unwrapped } from "../text/editable";

/** These say what becomes of unknown keys, or describe the object. Its shape keeps every check of a field. */
const HARMLESS = ["strict", "strip", "passthrough", "describe"];
/** In zod 3, what these return has no shape. */
const EFFECTS = ["refine", "superRefine", "transform", "pipe", "optional", "nullable", "default"];

/** Gives the shape of a `z.object(…)` in its place. */
export function unwrapSchema(plugin: Plugin, at: Location): Fix[] {
  const code = codeAt(plugin, at);
  const member = code?.node.parent;
  if (!code || member?.kind !== "property") return [];
  const { node } = code;
  const chain = chainOf(unwrapped(node));
  const [shape] = /^(?:object|strictObject|looseObject)$/.test(chain[0]?.name ?? "") ? (chain[0]?.args ?? []) : [];
  const later = chain.slice(1).map(({ name }) => name);
  const hasEffects = (calls: readonly ChainedCall[]): boolean => calls.some(({ name }) => EFFECTS.includes(name));
  // Code may call the schema's own methods, or rely on what it does with unknown keys.
  const isSafe = !/\.schema\b|\b(?:strict|passthrough|strictObject|looseObject)\(/.test(code.text);
  const caution = /\.schema\.\w+\(/.test(code.text) ? ", which breaks calls on .schema" : "";
  if (shape && later.every((name) => HARMLESS.includes(name) || EFFECTS.includes(name))) {
    const cuts = [replace({ ...at, end: shape.start }, ""), replace({ ...at, start: shape.end }, "")];
    const title = hasEffects(chain) ? "Use the shape, without the checks on the whole object" : "Remove z.object(…)";
    return safeIf(isSafe && !hasEffects(chain), preferred(fix(title + caution, cuts), !caution && !hasEffects(chain)));
  }

  const declared = node.kind === "name" ? declarationOf(code) : node;
  if (declared && hasEffects(chainOf(unwrapped(declared)))) return [];
  const label = isShorthand(member) ? [insert(at.path, at.start, "schema: ")] : [];
  const isPlain = ["name", "member", "call"].includes(node.kind);
  return isPlain
    ? safeIf(
        isSafe && declared !== undefined,
        preferred(fix(`Use its .shape${caution}`, label, [insert(at.path, at.end, ".shape")]), !caution),
      )
    : [];
}

interface ChainedCall {
  readonly name: string;
  readonly args: readonly Syntax[];
}

/** The calls of `z.object(…).strict()`, first to last. */
function chainOf(node: Syntax): ChainedCall[] {
  const [callee, ...args] = node.kind === "call" ? node.children : [];
  if (!callee) return [];
  const [owner, name = callee] = callee.kind === "member" ? callee.children : [];
  return [...(owner ? chainOf(owner) : []), { name: name.value ?? "", args }];
}

function declarationOf({ node }: Editable): Syntax | undefined {
  const file = ancestry(node).at(-1) ?? node;
  const [only, other] = descendants(file).filter(({ kind, key }) => kind === "variable" && key?.value === node.value);
  return other ? undefined : only?.children[0];
}
