import { type CompletionItem, CompletionItemKind, InsertTextFormat, MarkupKind } from "vscode-languageserver/node";
import { lineStart, type Query, type Suggestion } from "../engine/editing";
import type { Session } from "./session";

/** Each character that may open the list, and what the line must then end with. */
const TRIGGERS: Readonly<Record<string, RegExp>> = {
  '"': /"$/,
  "'": /'$/,
  $: /\$$/,
  "{": /\$\{$/,
  ".": /\benv\??\.$/,
  " ": /^\s*(?:["\w]+:|-) $/,
};

export const TRIGGER_CHARACTERS = Object.keys(TRIGGERS);

/** Most spaces, dots and braces call for no list. In code, a space never does. */
export function isWorthAnswering({ file, offset, role }: Query, trigger: string | undefined): boolean {
  if (trigger === undefined) return true;
  const line = file.text.slice(lineStart(file.text, offset), offset);
  return !(trigger === " " && role.kind === "source") && (TRIGGERS[trigger]?.test(line) ?? false);
}

const KINDS: Readonly<Record<Suggestion["kind"], CompletionItemKind>> = {
  key: CompletionItemKind.Property,
  value: CompletionItemKind.EnumMember,
  tool: CompletionItemKind.Function,
  variable: CompletionItemKind.Variable,
  plugin: CompletionItemKind.Module,
  agent: CompletionItemKind.Class,
  snippet: CompletionItemKind.Snippet,
};

export function completionItems(
  { engine, params, options }: Session,
  suggestions: readonly Suggestion[],
): CompletionItem[] {
  const takesSnippets = params.capabilities.textDocument?.completion?.completionItem?.snippetSupport === true;
  return suggestions.map(({ label, kind, detail, documentation, at, snippet, filter, edits, leadsOn }, index) => ({
    label,
    kind: KINDS[kind],
    detail,
    documentation: documentation ? { kind: MarkupKind.Markdown, value: documentation } : undefined,
    filterText: filter,
    // Before TypeScript's own items, which start at "10".
    sortText: String(index).padStart(6, "0"),
    insertTextFormat: takesSnippets ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
    textEdit: { range: engine.rangeOf(at), newText: takesSnippets ? snippet : withDefaults(snippet) },
    additionalTextEdits: edits?.map((edit) => ({ range: engine.rangeOf(edit.at), newText: edit.text })),
    command: leadsOn && options.hasCommands ? { title: "Suggest", command: "editor.action.triggerSuggest" } : undefined,
  }));
}

/** A snippet as plain text: each placeholder's default, and each choice's first option. */
function withDefaults(snippet: string): string {
  return snippet.replace(/\\([\\$}])|\$\d|\$\{\d:([^}]*)\}|\$\{\d\|(\w+)[^}]*\}/g, "$1$2$3");
}
