import * as vscode from "vscode";
import type { LanguageClient, Location } from "vscode-languageclient/node";
import type { ExportProblem } from "../../schemas/protocol/export";
import { plain } from "../plain";
import { openPlace } from "./open";

/** A list and not a notification, which would make a link of Markdown in a user's text. */
export async function showProblems(
  server: LanguageClient,
  title: string,
  problems: readonly ExportProblem<Location>[],
): Promise<void> {
  const items = problems.map(({ message, at }) => ({
    label: plain(`${vscode.workspace.asRelativePath(vscode.Uri.parse(at.uri))}:${at.range.start.line + 1}`),
    detail: plain(message),
    at,
  }));
  const choice = await vscode.window.showQuickPick(items, { title, placeHolder: "Choose a problem to open it." });
  if (choice) await openPlace(server, choice.at);
}
