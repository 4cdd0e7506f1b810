import {
  type CompletionParams,
  type Location as LspLocation,
  LSPErrorCodes,
  MessageType,
  ResponseError,
  ShowMessageNotification,
  SymbolKind,
  type TextDocumentPositionParams,
} from "vscode-languageserver/node";
import type { Location } from "../engine";
import { RULES } from "../engine/checking";
import {
  completionsAt,
  definitionsAt,
  type FeatureHost,
  hoverAt,
  type NamedSymbol,
  type Query,
  referencesAt,
  Refusal,
  renamingAt,
  skeletonSuggestions,
  symbolsMatching,
} from "../engine/editing";
import { kindFor, markupFor } from "./capabilities";
import { completionItems, isWorthAnswering, TRIGGER_CHARACTERS } from "./completion";
import { serveLenses } from "./lenses";
import type { Service } from "./session";

const SYMBOL_KINDS: Readonly<Record<NamedSymbol["kind"], SymbolKind>> = {
  tool: SymbolKind.Function,
  action: SymbolKind.Method,
  plugin: SymbolKind.Package,
  server: SymbolKind.Interface,
  agent: SymbolKind.Class,
  process: SymbolKind.Event,
};

/** Completion, hover, navigation, rename and lenses. In a file that is not ours, every answer is null. */
export const serveLanguage: Service = (session) => {
  const { connection, engine } = session;
  const { textDocument, workspace } = session.params.capabilities;
  const host: FeatureHost = {
    rules: RULES,
    parser: engine.parser,
    addressOf: (at) => ({ uri: session.uriOf(at.path), line: engine.rangeOf(at).start.line + 1 }),
  };
  const atCursor =
    <Params extends TextDocumentPositionParams, Result>(answer: (query: Query, params: Params) => Result) =>
    (params: Params): Result | null => {
      const path = session.pathOf(params.textDocument.uri);
      const place = path === undefined ? undefined : engine.placeOf(path);
      const cursor = place && session.cursorAt(params);
      return cursor ? answer({ ...place, ...cursor, host }, params) : null;
    };
  const locations = (places: readonly Location[]): LspLocation[] => places.map((at) => session.locationOf(at));

  const complete = atCursor((query, { context }: CompletionParams) =>
    isWorthAnswering(query, context?.triggerCharacter) ? completionItems(session, completionsAt(query)) : null,
  );
  connection.onCompletion(
    session.quietly((params) => {
      const cursor = session.cursorAt(params);
      if (!cursor || engine.placeOf(cursor.file.path)) return complete(params);
      const skeletons = skeletonSuggestions(cursor.file, cursor.offset, undefined);
      return skeletons.length > 0 ? completionItems(session, skeletons) : null;
    }),
  );
  connection.onHover(
    session.quietly(
      atCursor((query) => {
        const hover = hoverAt(query);
        const formats = textDocument?.hover?.contentFormat;
        return hover && { range: engine.rangeOf(hover.at), contents: markupFor(formats, hover.markdown) };
      }),
    ),
  );
  connection.onDefinition(session.quietly(atCursor((query) => locations(definitionsAt(query)))));
  connection.onReferences(atCursor((query, { context }) => locations(referencesAt(query, context.includeDeclaration))));
  connection.onWorkspaceSymbol(({ query }) =>
    symbolsMatching(engine.projects(), query).map(({ name, kind, container, at }) => ({
      name,
      kind: kindFor(workspace?.symbol?.symbolKind?.valueSet, SYMBOL_KINDS[kind], SymbolKind.Module),
      containerName: container,
      location: session.locationOf(at),
    })),
  );
  connection.onPrepareRename(
    atCursor((query) =>
      withReason(() => {
        const renaming = renamingAt(query);
        return renaming && { range: engine.rangeOf(renaming.at), placeholder: renaming.name };
      }),
    ),
  );
  connection.onRenameRequest(
    atCursor((query, { newName }) =>
      withReason(() => {
        const renaming = renamingAt(query);
        if (!renaming) return undefined;
        const edits = newName === renaming.name ? [] : renaming.editsFor(newName);
        const message = edits.length > 0 ? renaming.notice?.() : undefined;
        // VS Code cuts a message that has no button to one line.
        if (message && session.params.capabilities.window?.showMessage)
          void connection.window.showInformationMessage(message, { title: "OK" });
        else if (message)
          void connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Info, message });
        return session.workspaceEdit({ edits });
      }),
    ),
  );

  return {
    completionProvider: { triggerCharacters: TRIGGER_CHARACTERS },
    hoverProvider: true,
    definitionProvider: true,
    referencesProvider: true,
    workspaceSymbolProvider: true,
    renameProvider: textDocument?.rename?.prepareSupport ? { prepareProvider: true } : true,
    ...serveLenses(session),
  };
};

/** The editor shows an error's message as the reason. */
function withReason<Result>(answer: () => Result): Result | ResponseError {
  try {
    return answer();
  } catch (error) {
    if (error instanceof Refusal) return new ResponseError(LSPErrorCodes.RequestFailed, error.message);
    throw error;
  }
}
