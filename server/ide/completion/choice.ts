import { type Change, type Edit, insert } from "../../edits/change";
import { yamlScalar } from "../../edits/text/data";
import { printKey, printString } from "../../edits/text/print";
import { styleOf } from "../../edits/text/style";
import type { Position } from "../position";
import type { Query } from "../query";

export interface Context extends Query {
  readonly position: Position;
}

/** Something that may be written at the cursor, apart from the punctuation that it needs there. */
export interface Choice {
  readonly label: string;
  readonly kind: "key" | "value" | "tool" | "variable" | "plugin" | "agent" | "snippet";
  readonly detail?: string;
  /** Markdown. */
  readonly documentation?: string;
  /** A snippet for the value: the one after the key in a key's place, and otherwise in place of the quoted label. */
  readonly value?: string;
  /** A snippet for one or more whole members, in a key's place. */
  readonly members?: string;
  /** The value is chosen from a further list. */
  readonly leadsOn?: boolean;
  /** Changes elsewhere in the file. */
  readonly edits?: readonly Edit[];
  /** For an editor that can do more than the protocol's completion: a name to make one tab stop wherever it stands. */
  readonly linkedName?: string;
  /** The same, for files that the inserted code needs. */
  readonly needs?: Change;
}

/** A choice, ready to replace a stretch of one line. */
export interface Suggestion extends Omit<Choice, "value" | "members"> {
  readonly at: Position["token"]["at"];
  readonly snippet: string;
  /** What the editor compares with the text from the start of `at`. */
  readonly filter: string;
}

export function suggestion(context: Context, choice: Choice): Suggestion {
  const { token, slot, next, missingComma, syntax } = context.position;
  const isBareKey = slot === "key" && next === "colon";
  const comma = next === "item" || (syntax === "typescript" && endsStackedList(context)) ? "," : "";
  const separator = missingComma === undefined ? [] : [insert(token.at.path, missingComma, ",")];
  const touchesToken = missingComma === token.at.start;
  // YAML takes `key:value` for one word.
  const gap = syntax === "yaml" && context.file.text.charAt(token.at.start - 1) === ":" ? " " : "";
  return {
    ...choice,
    at: token.at,
    snippet: (touchesToken ? ", " : gap) + body(context, choice) + (isBareKey ? "" : comma),
    filter: token.quote + choice.label + token.quote,
    leadsOn: choice.leadsOn && !isBareKey,
    edits: [...(touchesToken ? [] : separator), ...(choice.edits ?? [])],
  };
}

function body(context: Context, { label, value, members }: Choice): string {
  const { slot, next, syntax, token } = context.position;
  if (slot === "member") return escapeSnippet(label);
  if (slot === "value") return value ?? literal(context, label);
  if (members !== undefined) return members;
  const key =
    syntax === "yaml" || token.quote ? literal(context, label) : escapeSnippet(printKey(label, styleOf(context.file)));
  return next === "colon" ? key : `${key}:${value?.startsWith("\n") ? "" : " "}${value ?? "$1"}`;
}

/** The last item of a list with one item to a line gets a comma if the file's other lists have one. */
function endsStackedList({ file, position: { token, next, slot, node } }: Context): boolean {
  const isInList = slot !== "member" && node.parent !== undefined;
  return (
    isInList &&
    next === "end" &&
    /^[ \t]*\r?\n\s*[\]}]/.test(file.text.slice(token.at.end)) &&
    styleOf(file).lastComma !== ""
  );
}

/** The quote that the author has begun, else the one that the file uses. */
export function quoteOf({ file, position: { syntax, token } }: Context): string {
  return syntax === "json" ? '"' : token.quote || (syntax === "yaml" ? "" : styleOf(file).quote);
}

/** A string as the file would have it, as part of a snippet. */
export function literal(context: Context, text: string): string {
  const quote = quoteOf(context);
  return escapeSnippet(context.position.syntax === "yaml" ? yamlScalar(text, quote) : printString(text, quote));
}

export function escapeSnippet(text: string): string {
  return text.replace(/[\\$}]/g, "\\$&");
}
