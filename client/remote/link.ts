import * as vscode from "vscode";
import { type LanguageClient, ResponseError } from "vscode-languageclient/node";
import type { Target } from "../../schemas/protocol/common";
import {
  INSTANCE_AGENTS,
  INSTANCE_ORIGIN,
  KEY_REFUSED,
  REMOTE,
  type RemoteOperation,
  type RemoteOutcome,
  URL_SETTING,
} from "../../schemas/protocol/remote";
import { type AgentSummary, keyRequest } from "../../schemas/remote";
import { answered, notify } from "../commands";
import type { ReadOnlyDocuments } from "../documents";
import { plain } from "../plain";
import type { Credentials } from "../providers/credentials";
import { requestWithProgress, requireTrust } from "../running";

const PUBLIC_API = "https://api.revoengine.com";

/** The user's instance, and the requests that reach it through the language server. */
export class InstanceLink {
  constructor(
    readonly server: LanguageClient,
    readonly documents: ReadOnlyDocuments,
    private readonly credentials: Credentials,
  ) {}

  /** Escape at either question changes nothing. */
  async setUp(): Promise<void> {
    const origin = await this.askForOrigin();
    await this.credentials.replace([keyRequest(origin)]);
    await saveAddress(origin);
    notify(vscode.window.showInformationMessage, `Saved the API key for ${origin}. Nothing has been sent yet.`, {
      "Compare with Instance": ["plugwright.remoteStatus"],
    });
  }

  run(title: string, target: Target, operation: RemoteOperation): Promise<RemoteOutcome> {
    return this.connecting((url) => requestWithProgress(this.server, title, REMOTE, { url, target, operation }));
  }

  agents(): Promise<AgentSummary[]> {
    const title = "Reading the instance's Agents";
    return this.connecting((url) => requestWithProgress(this.server, title, INSTANCE_AGENTS, { url, target: {} }));
  }

  /** The button for a key that the instance has refused. */
  keyOffer(): Record<string, () => Promise<unknown>> {
    return { "Enter New API Key": () => this.credentials.replace([keyRequest(new URL(savedAddress()).origin)]) };
  }

  private async connecting<T>(send: (url: string) => Thenable<T>): Promise<T> {
    requireTrust();
    const url = savedAddress() || (await saveAddress(await this.askForOrigin()));
    try {
      return await send(url);
    } catch (error) {
      if (!(error instanceof ResponseError && error.code === KEY_REFUSED)) throw error;
      notify(vscode.window.showErrorMessage, error.message, this.keyOffer());
      throw new vscode.CancellationError();
    }
  }

  private async askForOrigin(): Promise<string> {
    const originOf = (url: string): Promise<string> => this.server.sendRequest(INSTANCE_ORIGIN, { url });
    const address = await vscode.window.showInputBox({
      title: "RevoEngine instance",
      prompt: "Enter the address of RevoEngine's API. Your API key decides which instance it reaches.",
      value: savedAddress() || PUBLIC_API,
      ignoreFocusOut: true,
      validateInput: (url) =>
        originOf(url).then(
          () => undefined,
          (error: unknown) => plain((error as Error).message),
        ),
    });
    return originOf(answered(address));
  }
}

/** The setting's scope is `machine`, so a workspace's files cannot choose where the key goes. */
function savedAddress(): string {
  return vscode.workspace.getConfiguration().get(URL_SETTING, "").trim();
}

async function saveAddress(origin: string): Promise<string> {
  await vscode.workspace.getConfiguration().update(URL_SETTING, origin, vscode.ConfigurationTarget.Global);
  return origin;
}
