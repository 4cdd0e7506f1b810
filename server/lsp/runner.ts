import { type CancellationToken, LSPErrorCodes, ResponseError } from "vscode-languageserver/node";
import { SECRET } from "../../schemas/messages";
import { messageOf } from "../base/wording";
import type * as providers from "../runtime";
import type { Session } from "./session";

type Work<T> = (library: typeof providers, options: providers.RunOptions) => Promise<T>;

/** The one way from a request to code that starts processes or connects. */
export type Runner = <T>(token: CancellationToken, timeoutMs: number | undefined, work: Work<T>) => Promise<T>;

export function createRunner(session: Session): Runner {
  const { connection, engine } = session;
  const running = new Map<AbortController, Promise<unknown>>();

  // No child process may outlive the server.
  connection.onShutdown(async () => {
    for (const controller of running.keys()) controller.abort();
    await Promise.allSettled(running.values());
  });

  return async (token, timeoutMs, work) => {
    if (!session.options.isTrusted) throw refusal("This workspace is not trusted, so nothing runs or connects.");
    const controller = new AbortController();
    const { signal } = controller;
    token.onCancellationRequested(() => controller.abort());
    const options: providers.RunOptions = {
      signal,
      timeoutMs,
      findingsIn: engine.findingsIn,
      secret: async (request) => (await connection.sendRequest<string | null>(SECRET, request, token)) ?? undefined,
    };
    // Loaded on first use, since checking needs none of it.
    const result = import("../runtime").then((library) => work(library, options));
    running.set(controller, result);
    try {
      return await result;
    } catch (error) {
      throw signal.aborted
        ? new ResponseError(LSPErrorCodes.RequestCancelled, "Cancelled.")
        : refusal(messageOf(error));
    } finally {
      running.delete(controller);
      session.refresh(engine.projects().flatMap(({ lockPath, statePath }) => [lockPath, statePath]));
    }
  };
}

/** An error whose message reaches the user as it is. */
export function refusal(message: string): ResponseError {
  return new ResponseError(LSPErrorCodes.RequestFailed, message);
}
