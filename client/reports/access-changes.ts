/** Show Access Changes: the workspace, with its unsaved edits, against a commit. */
import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import {
  ACCESS_CHANGES,
  ACCESS_CHANGES_MARKDOWN,
  BASE_SCHEME,
  BASE_TEXT,
  BRANCHES,
} from "../../schemas/protocol/access";
import { answered, command } from "../commands";
import { plain } from "../plain";
import { requireTrust } from "../running";
import { accessPage } from "./access-page";
import { copyReport, ReportPanel } from "./panel";

const BASE_KEY = "accessChangesBase";
const HEAD = "HEAD";

export function registerAccessChanges(server: LanguageClient, context: vscode.ExtensionContext): vscode.Disposable[] {
  const base = (): string => context.workspaceState.get(BASE_KEY, HEAD);
  const panel = new ReportPanel(server, context, {
    id: "plugwright.accessChanges",
    title: "Access Changes",
    placeholder: "Filter by agent, tool or file",
    render: async (filter, link) =>
      accessPage(await server.sendRequest(ACCESS_CHANGES, { base: base(), filter }), link),
    buttons: {
      "Compare With…": () => vscode.commands.executeCommand("plugwright.showAccessChanges"),
      "Copy as Markdown": async () => copyReport(await server.sendRequest(ACCESS_CHANGES_MARKDOWN, { base: base() })),
    },
  });
  return [
    panel,
    vscode.workspace.registerTextDocumentContentProvider(BASE_SCHEME, {
      provideTextDocumentContent: (uri) => server.sendRequest(BASE_TEXT, { uri: uri.toString() }),
    }),
    command("showAccessChanges", async () => {
      requireTrust();
      await context.workspaceState.update(BASE_KEY, await chooseBase(await server.sendRequest(BRANCHES, {})));
      panel.show();
    }),
  ];
}

async function chooseBase(branches: readonly string[]): Promise<string> {
  const items = [
    { ref: HEAD, label: HEAD, description: "what is not committed yet", iconPath: new vscode.ThemeIcon("git-commit") },
    ...branches.map((ref) => ({ ref, label: plain(ref), iconPath: new vscode.ThemeIcon("git-branch") })),
  ];
  const placeHolder = "A branch shows what a pull request into it would change";
  return answered(await vscode.window.showQuickPick(items, { title: "Show access changes since", placeHolder })).ref;
}
