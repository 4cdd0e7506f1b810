import { type CompletionItem, CompletionItemKind, InsertTextFormat } from "vscode-languageserver/node";
import { INSERT_SNIPPETS, type SnippetInsertion } from "../../schemas/protocol/editing";
import { escapeSnippet, lineStart, type Query, type Suggestion } from "../engine/editing";
import { kindFor, markupFor } from "./capabilities";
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

export function completionItems(session: Session, suggestions: readonly Suggestion[]): CompletionItem[] {
  const { engine, params, options } = session;
  const { completionItem, completionItemKind } = params.capabilities.textDocument?.completion ?? {};
  const takesSnippets = completionItem?.snippetSupport === true;
  return suggestions.map((suggestion, index) => {
    const { label, kind, detail, documentation, at, snippet, filter, edits, leadsOn, linkedName, needs } = suggestion;
    const hasMoreToDo = linkedName !== undefined || (needs?.creates?.length ?? 0) + (needs?.edits.length ?? 0) > 0;
    return {
      label,
      kind: kindFor(completionItemKind?.valueSet, KINDS[kind], CompletionItemKind.Value),
      detail,
      documentation: documentation ? markupFor(completionItem?.documentationFormat, documentation) : undefined,
      filterText: filter,
      // Before TypeScript's own items, which start at "10".
      sortText: String(index).padStart(6, "0"),
      insertTextFormat: takesSnippets ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
      textEdit: { range: engine.rangeOf(at), newText: takesSnippets ? snippet : withDefaults(snippet) },
      additionalTextEdits: edits?.map((edit) => ({ range: engine.rangeOf(edit.at), newText: edit.text })),
      command:
        leadsOn && options.hasCommands ? { title: "Suggest", command: "editor.action.triggerSuggest" } : undefined,
      ...(hasMoreToDo && options.hasCommands ? insertedByClient(session, suggestion) : {}),
    };
  });
}

/** The item itself only puts back the text that it was made for, so that the places in its command still hold. */
function insertedByClient(
  session: Session,
  { at, snippet, edits = [], linkedName, needs }: Suggestion,
): Partial<CompletionItem> {
  const { engine } = session;
  const linked = (text: string): string => (linkedName ? text.replaceAll(linkedName, `\${1:${linkedName}}`) : text);
  const inFile = needs?.edits.filter((edit) => edit.at.path === at.path) ?? [];
  const elsewhere = needs?.edits.filter((edit) => edit.at.path !== at.path) ?? [];
  const insertion: SnippetInsertion = {
    uri: session.uriOf(at.path),
    snippets: [
      { range: engine.rangeOf(at), snippet: linked(snippet), isIndented: false },
      ...[...edits, ...inFile].map((edit) => ({
        range: engine.rangeOf(edit.at),
        snippet: linked(escapeSnippet(edit.text)),
        isIndented: true,
      })),
    ],
    otherFiles: session.workspaceEdit({ edits: elsewhere, creates: needs?.creates }),
  };
  return {
    insertTextFormat: InsertTextFormat.PlainText,
    textEdit: { range: engine.rangeOf(at), newText: engine.files.read(at.path)?.text.slice(at.start, at.end) ?? "" },
    additionalTextEdits: undefined,
    command: { title: "Insert", command: INSERT_SNIPPETS, arguments: [insertion] },
  };
}

/** A snippet as plain text: each placeholder's default, and each choice's first option. */
function withDefaults(snippet: string): string {
  return snippet.replace(/\\([\\$}])|\$\d|\$\{\d:([^}]*)\}|\$\{\d\|(\w+)[^}]*\}/g, "$1$2$3");
}
