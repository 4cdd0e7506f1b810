import { isDefined } from "../../base/collections";
import { optionsOf, stringOf, type Value } from "../evaluator/values";
import { piecedTexts } from "../flows/texts";
import { operationOf } from "../requests/graphql-operation";
import { effect, type Judge, type Outcome, read, undecided, valuesUnder } from "./call";

const DOCUMENT_KEYS = ["document", "query", "mutation"];

/** A client's call that takes a document. */
export const sendsGraphql: Judge = (call) => {
  const candidates = call.args
    .flatMap(optionsOf)
    .flatMap((arg) => (arg.kind === "array" && !isTemplate(arg.items) ? arg.items : [arg]))
    .map((arg) => valuesUnder(call, arg, DOCUMENT_KEYS));
  const judged = candidates.map((values) => values.flatMap(documentsIn).map((text) => graphqlOutcome(text)));
  const outcomes = judged.flat().filter(isDefined);
  // Of a choice between documents, one that cannot be read may be a mutation.
  const isPartlyRead = call.args.some((arg) => {
    const choices = valuesUnder(call, arg, DOCUMENT_KEYS)
      .flatMap(documentsIn)
      .map((text) => graphqlOutcome(text));
    return choices.some(Boolean) && !choices.every(Boolean);
  });
  if (outcomes.length > 0 && !isPartlyRead) return outcomes;
  return [...outcomes, { ...undecided("a GraphQL document that is made at run time"), decidedBy: candidates[0] }];
};

function documentsIn(value: Value): string[] {
  if (value.kind === "array") return [value.items.map((item) => stringOf(item) ?? "").join("\0")];
  return piecedTexts(value).map(({ pattern }) => pattern);
}

function isTemplate(items: readonly Value[]): boolean {
  return items.every((item) => stringOf(item) !== undefined);
}

/** Undefined when the text is not recognisably a GraphQL document. */
export function graphqlOutcome(document: string, name?: string, target = "*"): Outcome | undefined {
  const operation = operationOf(document, name);
  const subject = { kind: "http", operation: "POST", target } as const;
  if (operation === "mutation") return effect(subject, "sends a GraphQL mutation", "write", "external");
  return operation && read(subject, "sends a GraphQL query");
}
