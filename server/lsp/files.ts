import { DidChangeWatchedFilesNotification, TextDocumentSyncKind } from "vscode-languageserver/node";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { isSearchedFor, isWithin, nameOf, sameItems } from "../engine";
import type { Service } from "./session";

/** Keeps the engine's view of folders, buffers and the disk current. */
export const serveFiles: Service = (session) => {
  const { connection, documents, engine, openDocuments, params } = session;
  const pathsOf = (items: readonly { uri: string }[]): string[] =>
    items.flatMap(({ uri }) => session.pathOf(uri) ?? []);
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- Some clients still send nothing else.
  let folders = pathsOf(params.workspaceFolders ?? (params.rootUri ? [{ uri: params.rootUri }] : []));

  /** A file of ours that is opened from outside the workspace is checked too. */
  function updateRoots(): void {
    const isLoose = (path: string): boolean =>
      isSearchedFor(nameOf(path)) && !folders.some((folder) => isWithin(folder, path));
    const paths = [...folders, ...[...openDocuments.keys()].filter(isLoose)];
    if (!sameItems(paths, engine.paths)) engine.paths = paths;
  }

  const onDocument =
    (handle: (path: string, document: TextDocument) => void) =>
    ({ document }: { document: TextDocument }): void => {
      const path = session.pathOf(document.uri);
      if (path === undefined) return;
      handle(path, document);
      updateRoots();
      session.changed(path);
    };
  // Not every client watches files, so opening, saving and closing look at the disk again.
  const reread = onDocument((path) => engine.files.refresh([path]));
  documents.onDidOpen(reread);
  documents.onDidSave(reread);
  documents.onDidChangeContent(
    onDocument((path, document) => {
      openDocuments.set(path, document);
      engine.files.setBuffer(path, document.getText());
    }),
  );
  documents.onDidClose(
    onDocument((path) => {
      openDocuments.delete(path);
      engine.files.closeBuffer(path);
    }),
  );
  documents.listen(connection);
  connection.onDidChangeWatchedFiles(({ changes }) => session.refresh(pathsOf(changes)));

  connection.onInitialized(() => {
    const { workspace } = params.capabilities;
    if (workspace?.didChangeWatchedFiles?.dynamicRegistration) {
      // A folder that is moved or deleted may come as one event, which a narrower pattern would miss.
      connection.client
        .register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: "**" }] })
        .catch(() => {
          connection.console.warn(
            "The editor does not watch files, so a change on disk shows once the file is opened.",
          );
        });
    }
    if (workspace?.workspaceFolders) {
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        folders = [...folders.filter((folder) => !pathsOf(removed).includes(folder)), ...pathsOf(added)];
        updateRoots();
        // While a folder was not part of the workspace, nothing watched it.
        session.refresh(pathsOf(added));
      });
    }
    session.changed();
  });

  updateRoots();
  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  };
};
