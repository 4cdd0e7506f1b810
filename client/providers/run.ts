import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import type { Target } from "../../schemas/protocol/common";
import { PROVIDERS, RUN, type RunKind } from "../../schemas/protocol/sync";
import type { SecretRequest, SourcePlace } from "../../schemas/runs";
import { choose, notify } from "../commands";
import { type Credentials, UNAUTHORIZED } from "./credentials";
import { requestWithProgress, requireTrust, saveFiles } from "../running";

const DOING = { test: "Testing", sync: "Syncing" };

export async function runOne(
  server: LanguageClient,
  credentials: Credentials,
  kind: RunKind,
  given: Target,
): Promise<void> {
  requireTrust();
  const providers = await server.sendRequest(PROVIDERS, given);
  const live = providers.filter(({ state }) => state !== "deleted");
  const whenNone = `There is no MCP server, plugin or definition to ${kind}.`;
  const target = await choose(live, `Choose a provider to ${kind}`, whenNone);
  await run(server, credentials, kind, target);
}

export async function runAll(server: LanguageClient, credentials: Credentials, kind: RunKind): Promise<void> {
  requireTrust();
  await run(server, credentials, kind, {});
}

async function run(server: LanguageClient, credentials: Credentials, kind: RunKind, target: Target): Promise<void> {
  await saveFiles();
  const sent: SecretRequest[] = [];
  const listener = credentials.onDidGive((request) => sent.push(request));
  const title = `${DOING[kind]} ${target.provider ?? "all providers"}`;
  const { summary, results } = await requestWithProgress(server, title, RUN, { kind, target }).finally(() => {
    listener.dispose();
  });

  const hasFailed = results.some(({ status }) => status === "failed");
  const hasDrifted = results.some(({ status }) => status === "drifted");
  const hasWarnings = results.some(({ warnings }) => warnings.length > 0);
  const refused = sent.filter(({ providerId }) =>
    results.some(({ id, httpStatus }) => id === providerId && httpStatus === UNAUTHORIZED),
  );
  const retry = async (): Promise<void> => {
    await credentials.replace(refused);
    await run(server, credentials, kind, target);
  };
  const place = results.find(({ location }) => location)?.location;
  const { showErrorMessage, showWarningMessage, showInformationMessage } = vscode.window;
  notify(hasFailed ? showErrorMessage : hasDrifted ? showWarningMessage : showInformationMessage, summary, {
    "Enter New Credential": refused.length > 0 && retry,
    "Review Changes": hasDrifted && ["plugwright.review", target],
    "Go to Error": place && ["vscode.open", vscode.Uri.file(place.file), { selection: cursorAt(place) }],
    "Show Log": (hasFailed || hasWarnings) && ["plugwright.showLog"],
  });
}

function cursorAt({ line, column }: SourcePlace): vscode.Range {
  return new vscode.Range(line - 1, column - 1, line - 1, column - 1);
}
