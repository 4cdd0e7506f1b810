/** What every command that runs code or connects does first, and while it waits. */
import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import type * as z from "zod";
import type { ServerRequest } from "../schemas/protocol/request";
import { PROGRESS, type runningSchema } from "../schemas/protocol/running";
import { notify } from "./commands";
import { plain } from "./plain";

export function requireTrust(): void {
  if (vscode.workspace.isTrusted) return;
  notify(
    vscode.window.showWarningMessage,
    "This command needs a trusted workspace. In Restricted Mode, Plugwright runs no code and connects to no server.",
    { "Manage Workspace Trust": ["workbench.trust.manage"] },
  );
  throw new vscode.CancellationError();
}

/** A run reads the disk, so what the user sees is saved first. */
export async function saveFiles(): Promise<void> {
  if (!(await vscode.workspace.saveAll())) throw new Error("Nothing was run, because a file could not be saved.");
}

export function runSettings(): { timeoutMs: number; nodePath: string } {
  const settings = vscode.workspace.getConfiguration("plugwright");
  return { timeoutMs: settings.get("timeoutSeconds", 60) * 1000, nodePath: settings.get("nodePath", "") };
}

/** The requests that are under way, with their params. */
const underWay = new Set<string>();

/**
 * Sends a request under a notification that shows its progress and can cancel it.
 * The same request again, as from a double click, cancels its own command and leaves the first one running.
 */
export async function requestWithProgress<Schema extends typeof runningSchema, Result>(
  server: LanguageClient,
  title: string,
  request: ServerRequest<Schema, Result>,
  params: z.input<Schema>,
): Promise<Result> {
  const key = JSON.stringify([request.method, params]);
  if (underWay.has(key)) throw new vscode.CancellationError();
  underWay.add(key);
  const options = { title: plain(title), location: vscode.ProgressLocation.Notification, cancellable: true };
  return vscode.window.withProgress(options, async (progress, token) => {
    token.onCancellationRequested(() => underWay.delete(key));
    const progressToken = randomUUID();
    let shown = 0;
    const listener = server.onProgress(PROGRESS, progressToken, ({ done, total, waitingFor }) => {
      const message = plain(`${done} of ${total} done${waitingFor && `, waiting for ${waitingFor}`}`);
      if (total > 1) progress.report({ message, increment: ((done - shown) * 100) / total });
      shown = done;
    });
    try {
      return await server.sendRequest<Result>(request.method, { ...params, progressToken, ...runSettings() }, token);
    } catch (error) {
      throw token.isCancellationRequested ? new vscode.CancellationError() : error;
    } finally {
      listener.dispose();
      if (!token.isCancellationRequested) underWay.delete(key);
    }
  });
}
