import { HOLE, optionsOf, stringOf, type Value } from "../evaluator/values";
import { effect, type Judge, type Outcome, read, textsUnder, undecided } from "./call";

/** A client's call that takes a document. */
export const sendsGraphql: Judge = (call) => {
  const batched = call.args
    .flatMap(optionsOf)
    .flatMap((arg) => (arg.kind === "array" && !isTemplate(arg.items) ? arg.items : [arg]));
  const outcomes = batched.flatMap((arg) =>
    textsUnder(call, arg, ["document", "query", "mutation"]).flatMap((text) => graphql(text) ?? []),
  );
  return outcomes.length > 0 ? outcomes : [undecided("a GraphQL document that is made at run time")];
};

function isTemplate(items: readonly Value[]): boolean {
  return items.every((item) => stringOf(item) !== undefined);
}

/** Undefined when the text is not recognisably a GraphQL document. A name picks one of its operations. */
export function graphql(document: string, name?: string): Outcome | undefined {
  const code = document.replace(/"(?:[^"\\]|\\.)*"|#.*/g, "");
  // What stands outside all braces says which operations the document holds.
  let depth = 0;
  const outline = code.replace(/[{}]|[^{}]+/g, (piece) =>
    (piece === "}" ? --depth : piece === "{" ? depth++ : depth) === 0 ? piece : "",
  );
  const starts = (keyword: string): boolean => new RegExp(`(?:^|[}${HOLE}])\\s*${keyword}`).test(outline);
  const isNamedQuery = [...outline.matchAll(/\bquery\s+(\w+)/g)].some(([, each]) => each === name);
  if (!isNamedQuery && starts("mutation\\b[^{]*\\{")) return effect("sends a GraphQL mutation", "write", "external");
  return starts("query\\b[^{]*\\{") || /^\s*\{\s*\w/.test(code) ? read("sends a GraphQL query") : undefined;
}
