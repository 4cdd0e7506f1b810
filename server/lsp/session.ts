import {
  type CancellationToken,
  type Connection,
  ErrorCodes,
  type InitializeParams,
  type Location as LspLocation,
  ResponseError,
  type ServerCapabilities,
  type TextDocumentPositionParams,
  TextDocuments,
  type WorkspaceEdit,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import * as z from "zod";
import { type ClientOptions, clientOptionsSchema } from "../../schemas/protocol/common";
import type { ServerRequest } from "../../schemas/protocol/request";
import {
  canonical,
  type Change,
  Engine,
  groupBy,
  isWithin,
  type Location,
  messageOf,
  offsetIn,
  parentOf,
  relative,
  type TextFile,
} from "../engine";
import { BackgroundCheck } from "./background-check";
import { refusal } from "./refusal";
import { Runner } from "./runner";

/** Registers one group of handlers, and says what the server can do because of them. */
export type Service = (session: Session) => ServerCapabilities;

/** One client's engine, and the translation between its paths and offsets and the protocol's URIs and positions. */
export class Session {
  readonly engine: Engine;
  readonly checking: BackgroundCheck;
  readonly options: ClientOptions;
  readonly runner = new Runner(this);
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
    this.checking = new BackgroundCheck(this.engine, (error) => this.logFailure("The check failed", error));
    connection.onShutdown(() => this.runner.stopAll());
  }

  /** Answers one of our own requests, after checking its params. The user sees the message of what `handler` throws. */
  answer<Schema extends z.ZodType, Result>(
    request: ServerRequest<Schema, Result>,
    handler: (params: z.output<Schema>, token: CancellationToken) => NoInfer<Result> | Promise<NoInfer<Result>>,
  ): void {
    this.connection.onRequest(request.method, async (params: unknown, token: CancellationToken): Promise<unknown> => {
      const parsed = request.schema.safeParse(params);
      if (!parsed.success) throw new ResponseError(ErrorCodes.InvalidParams, z.prettifyError(parsed.error));
      try {
        return await handler(parsed.data, token);
      } catch (error) {
        throw error instanceof ResponseError ? error : refusal(messageOf(error));
      }
    });
  }

  /** `path` is the open document that changed, if that is the cause. */
  onDidChange(listener: (path?: string) => void): void {
    this.listeners.push(listener);
  }

  changed(path?: string): void {
    this.checking.restart(path);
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

  /** The same items, with each `at` as the protocol's location. */
  placed<T extends { at: Location }>(items: readonly T[]): (Omit<T, "at"> & { at: LspLocation })[] {
    return items.map((item) => ({ ...item, at: this.locationOf(item.at) }));
  }

  /** A path from its workspace folder. With several such folders, it starts with the folder's name. */
  shown(path: string): string {
    const { paths } = this.engine;
    const root = paths.find((folder) => isWithin(folder, path)) ?? parentOf(path);
    return relative(paths.length > 1 ? parentOf(root) : root, path) || ".";
  }

  cursorAt({ textDocument, position }: TextDocumentPositionParams): { file: TextFile; offset: number } | undefined {
    const path = this.pathOf(textDocument.uri);
    const file = path === undefined ? undefined : this.engine.files.read(path);
    return file && { file, offset: offsetIn(file, position) };
  }

  workspaceEdit({ edits, creates = [] }: Change, deletes: readonly string[] = []): WorkspaceEdit {
    const fills = creates.map(({ path, text }) => ({ at: { path, start: 0, end: 0 }, text }));
    const byFile = [...groupBy([...fills, ...edits], ({ at }) => at.path)].map(([path, inFile]) => ({
      textDocument: { uri: this.uriOf(path), version: this.openDocuments.get(path)?.version ?? null },
      edits: inFile.map(({ at, text }) => ({ range: this.engine.rangeOf(at), newText: text })),
    }));
    if (creates.length + deletes.length === 0 && !this.params.capabilities.workspace?.workspaceEdit?.documentChanges) {
      return { changes: Object.fromEntries(byFile.map((file) => [file.textDocument.uri, file.edits])) };
    }
    return {
      documentChanges: [
        ...creates.map(({ path }) => ({ kind: "create" as const, uri: this.uriOf(path) })),
        ...byFile,
        ...deletes.map((path) => ({ kind: "delete" as const, uri: this.uriOf(path) })),
      ],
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
