/** What an editor that says little about itself gets in place of a newer feature of the protocol. */
import { type MarkupContent, MarkupKind } from "vscode-languageserver/node";
import { withoutMarkup } from "../engine/editing";

/** Every editor knows the kinds of symbols and of completions up to this number. */
const LAST_ORIGINAL_KIND = 18;

export function markupFor(formats: readonly MarkupKind[] | undefined, markdown: string): MarkupContent | string {
  if (formats?.includes(MarkupKind.Markdown)) return { kind: MarkupKind.Markdown, value: markdown };
  return formats ? { kind: MarkupKind.PlainText, value: withoutMarkup(markdown) } : withoutMarkup(markdown);
}

/** An editor that lists the kinds it knows also promises to cope with any other. */
export function kindFor<Kind extends number>(known: readonly Kind[] | undefined, wanted: Kind, older: Kind): Kind {
  return known || wanted <= LAST_ORIGINAL_KIND ? wanted : older;
}
