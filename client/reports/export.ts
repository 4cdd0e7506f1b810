import * as vscode from "vscode";
import type { LanguageClient, Location } from "vscode-languageclient/node";
import {
  EXPORT,
  EXPORTABLE,
  type ExportParams,
  type ExportProblem,
  type ExportResult,
} from "../../schemas/protocol/export";
import { plain } from "../plain";
import { saveFiles } from "../running";
import { showProblems } from "./problems";

const TITLE = "Export for RevoEngine";
const NOTHING_LEFT = "There is nothing left to create: every definition has its UUID, or is deleted.";

/** Opens the create bodies as an untitled document. When a dependency needs a UUID, each run gives the next round. */
export async function exportDefinitions(server: LanguageClient, memory: vscode.Memento): Promise<void> {
  const project = await chooseProject(server);
  if (project === undefined) return;
  // The server does not see the unsaved text of a skill's `contentFile`.
  await saveFiles();
  let params: ExportParams | undefined = { project, isNext: false };
  while (params) {
    const { plugins, waiting, problems }: ExportResult<Location> = await server.sendRequest(EXPORT, params);
    if (problems.length === 0) {
      if (plugins.length === 0) return void vscode.window.showInformationMessage(NOTHING_LEFT);
      const content = `${JSON.stringify({ plugins, waiting }, null, 2)}\n`;
      await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language: "json", content }));
      return;
    }
    if (params.isNext || !problems.every(({ needsUuid }) => needsUuid))
      return void showProblems(server, "Nothing was exported", problems);
    params = await askForUuids(params, problems, memory);
  }
}

async function chooseProject(server: LanguageClient): Promise<string | undefined> {
  const roots = await server.sendRequest(EXPORTABLE);
  if (roots.length === 0) void vscode.window.showInformationMessage("This workspace has no RevoEngine definition.");
  return roots.length > 1
    ? vscode.window.showQuickPick(roots, { title: TITLE, placeHolder: "Which project?" })
    : roots[0];
}

async function askForUuids(
  params: ExportParams,
  problems: readonly ExportProblem<Location>[],
  memory: vscode.Memento,
): Promise<ExportParams | undefined> {
  const key = `export.ids:${params.project}`;
  const last = memory.get<string>(key);
  const next = {
    label: "Export What Can Be Created Now",
    detail: last
      ? `Leaves out the plugins whose UUIDs are in ${vscode.Uri.parse(last).fsPath}`
      : "For the first round: the definitions that depend on no other",
  };
  const browse = {
    label: "Choose the File of UUIDs…",
    detail: 'For a later round: a JSON file that lists the plugins already created, as { "id": "uuid" }',
  };
  const afresh = { label: "Start Again on Another Instance", detail: "Takes it that no plugin is created yet" };
  const choice = await vscode.window.showQuickPick([next, browse, ...(last ? [afresh] : [])], {
    title: TITLE,
    placeHolder: plain(summarize(problems)),
  });
  if (choice === afresh) await memory.update(key, undefined);
  if (choice !== browse) return choice && { ...params, ids: choice === next ? last : undefined, isNext: true };
  const defaultUri = vscode.Uri.file(params.project);
  const [file] =
    (await vscode.window.showOpenDialog({
      title: "Choose the file of UUIDs",
      defaultUri,
      filters: { JSON: ["json"] },
    })) ?? [];
  if (file) await memory.update(key, file.toString());
  return file && { ...params, ids: file.toString(), isNext: true };
}

function summarize([first, ...others]: readonly ExportProblem<Location>[]): string {
  return `${first?.message ?? ""}${others.length > 0 ? ` (And ${others.length} more.)` : ""}`;
}
