import { type CancellationToken, type Connection, LSPErrorCodes, ResponseError } from "vscode-languageserver/node";
import type { ClientOptions } from "../../schemas/protocol/common";
import { PROGRESS, SECRET } from "../../schemas/protocol/running";
import type { Engine, RunOptions } from "../engine";
import { refusal } from "./refusal";

/** What the runner needs of the session. */
interface RunnerHost {
  readonly connection: Connection;
  readonly engine: Engine;
  readonly options: ClientOptions;
  refresh(paths: readonly string[]): void;
}

/** The one way from a request to code that starts processes or connects, and so the one place that checks trust. */
export class Runner {
  private readonly running = new Map<AbortController, Promise<unknown>>();

  constructor(private readonly host: RunnerHost) {}

  async run<T>(
    token: CancellationToken,
    {
      timeoutMs,
      nodePath,
      progressToken,
    }: Pick<RunOptions, "timeoutMs" | "nodePath"> & { readonly progressToken?: string },
    work: (options: RunOptions) => Promise<T>,
  ): Promise<T> {
    const { connection, engine, options } = this.host;
    if (!options.isTrusted) throw refusal("This workspace is not trusted, so nothing runs or connects.");
    // A run loads the files from disk, and the watcher may not have reported the latest change yet.
    this.host.refresh(engine.paths);
    const controller = new AbortController();
    const { signal } = controller;
    token.onCancellationRequested(() => controller.abort());
    try {
      const result = work({
        signal,
        timeoutMs,
        nodePath,
        secret: async (request) => (await connection.sendRequest(SECRET, request, token)) ?? undefined,
        onProgress: (progress) => {
          if (progressToken !== undefined) void connection.sendProgress(PROGRESS, progressToken, progress);
        },
      });
      this.running.set(controller, result);
      return await result;
    } catch (error) {
      throw signal.aborted ? new ResponseError(LSPErrorCodes.RequestCancelled, "Cancelled.") : error;
    } finally {
      this.running.delete(controller);
      this.host.refresh(engine.projects().flatMap(({ lockPath, statePath }) => [lockPath, statePath]));
    }
  }

  /** No child process may outlive the server. */
  async stopAll(): Promise<void> {
    for (const controller of this.running.keys()) controller.abort();
    await Promise.allSettled(this.running.values());
  }
}
