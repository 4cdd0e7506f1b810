import {
  type Connection,
  type InitializeParams,
  type Location as LspLocation,
  type ServerCapabilities,
  type TextDocumentPositionParams,
  TextDocuments,
  type WorkspaceEdit,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import { type ClientOptions, clientOptionsSchema } from "../../schemas/messages";
import { groupBy } from "../base/collections";
import type { Location } from "../base/location";
import { canonical } from "../base/paths";
import { messageOf } from "../base/wording";
import type { Change } from "../edits/change";
import { Engine } from "../engine";
import type { TextFile } from "../readers/document";
import { offsetIn } from "../workspace/positions";

/** Registers one group of handlers, and says what the server can do because of them. */
export type Service = (session: Session) => ServerCapabilities;

/** One client's engine, and the translation between its paths and offsets and the protocol's URIs and positions. */
export class Session {
  readonly engine: Engine;
  readonly options: ClientOptions;
  readonly documents = new TextDocuments(TextDocument);
  /** The open documents by path. Their URIs keep the client's own spelling. */
  readonly openDocuments = new Map<string, TextDocument>();
  private readonly listeners: ((path?: string) => void)[] = [];

  constructor(
    readonly connection: Connection,
    readonly params: InitializeParams,
  ) {
    this.options = clientOptionsSchema.safeParse(params.initializationOptions).data ?? clientOptionsSchema.parse({});
    this.engine = new Engine([], (code, subject, error) =>
      this.logFailure(`The rule ${code} failed on ${subject}`, error),
    );
  }

  /** `path` is the open document that changed, if that is the cause. */
  onDidChange(listener: (path?: string) => void): void {
    this.listeners.push(listener);
  }

  changed(path?: string): void {
    for (const listener of this.listeners) listener(path);
  }

  /** Rereads files or folders that changed on disk. */
  refresh(paths: readonly string[]): void {
    this.engine.files.refresh(paths);
    this.changed();
  }

  /** Undefined for a document that is not a file. */
  pathOf(uri: string): string | undefined {
    const parsed = URI.parse(uri);
    return parsed.scheme === "file" ? canonical(parsed.fsPath) : undefined;
  }

  uriOf(path: string): string {
    return this.openDocuments.get(path)?.uri ?? URI.file(path).toString();
  }

  locationOf(at: Location): LspLocation {
    return { uri: this.uriOf(at.path), range: this.engine.rangeOf(at) };
  }

  cursorAt({ textDocument, position }: TextDocumentPositionParams): { file: TextFile; offset: number } | undefined {
    const path = this.pathOf(textDocument.uri);
    const file = path === undefined ? undefined : this.engine.files.read(path);
    return file && { file, offset: offsetIn(file, position) };
  }

  workspaceEdit({ edits, creates = [] }: Change): WorkspaceEdit {
    const fills = creates.map(({ path, text }) => ({ at: { path, start: 0, end: 0 }, text }));
    const byFile = [...groupBy([...fills, ...edits], ({ at }) => at.path)].map(([path, inFile]) => ({
      textDocument: { uri: this.uriOf(path), version: this.openDocuments.get(path)?.version ?? null },
      edits: inFile.map(({ at, text }) => ({ range: this.engine.rangeOf(at), newText: text })),
    }));
    if (creates.length === 0 && !this.params.capabilities.workspace?.workspaceEdit?.documentChanges) {
      return { changes: Object.fromEntries(byFile.map((file) => [file.textDocument.uri, file.edits])) };
    }
    return {
      documentChanges: [...creates.map(({ path }) => ({ kind: "create" as const, uri: this.uriOf(path) })), ...byFile],
    };
  }

  /** For handlers that the editor calls unasked: a failure is logged, and the user is not interrupted. */
  quietly<Params, Result>(handler: (params: Params) => Result): (params: Params) => Result | undefined {
    return (params) => {
      try {
        return handler(params);
      } catch (error) {
        this.logFailure("A request failed", error);
        return undefined;
      }
    };
  }

  private logFailure(what: string, error: unknown): void {
    this.connection.console.error(`${what}: ${(error instanceof Error && error.stack) || messageOf(error)}`);
  }
}
