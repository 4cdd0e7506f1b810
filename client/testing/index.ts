import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { type CallsListing, SAVED_CALLS } from "../../schemas/protocol/replay";
import { onDidCheck } from "../checked";
import { plain } from "../plain";
import { runOnEachSave, runSteps, type RunMode } from "./run";

/** The list waits for a pause in typing. */
const PAUSE_MS = 250;

/** Lists the saved calls in the Testing view. That view appears with its first controller, so none is made before there is a file. */
export function registerTesting(server: LanguageClient): vscode.Disposable[] {
  let controller: vscode.TestController | undefined;
  let shown = "[]";

  async function refresh(): Promise<void> {
    const files = await server.sendRequest(SAVED_CALLS);
    if (JSON.stringify(files) === shown) return;
    shown = JSON.stringify(files);
    const own = (controller ??= createController(server, refresh));
    own.items.replace(files.map((file) => itemOf(own, file)));
  }

  let pause: NodeJS.Timeout | undefined;
  return [
    onDidCheck(server, () => {
      clearTimeout(pause);
      // If the server dies before it answers, its next check brings another refresh.
      pause = setTimeout(() => void refresh().catch(() => undefined), PAUSE_MS);
    }),
    new vscode.Disposable(() => {
      clearTimeout(pause);
      controller?.dispose();
    }),
  ];
}

function createController(server: LanguageClient, refresh: () => Promise<void>): vscode.TestController {
  const controller = vscode.tests.createTestController("plugwright", "Plugwright saved calls");
  const handler = (mode: RunMode) => (request: vscode.TestRunRequest, token: vscode.CancellationToken) => {
    const run = (): Promise<void> => runSteps({ server, controller, refresh }, request, mode, token);
    if (!request.continuous) return run();
    runOnEachSave(run, token);
    return undefined;
  };
  const { Run, Debug } = vscode.TestRunProfileKind;
  controller.createRunProfile("Replay", Run, handler({}), true, undefined, true);
  controller.createRunProfile("Replay and Accept New Results", Run, handler({ update: true }), false);
  controller.createRunProfile("Replay with Real Files and Subprocesses", Run, handler({ allowWrites: true }), false);
  controller.createRunProfile("Debug", Debug, handler({ debug: true }), true);
  controller.refreshHandler = refresh;
  return controller;
}

/** An item that is already there is kept, so that a run in progress still finds it. A step's id is its index. */
function itemOf(controller: vscode.TestController, { uri, label, error, steps }: CallsListing): vscode.TestItem {
  const file = controller.items.get(uri) ?? controller.createTestItem(uri, plain(label), vscode.Uri.parse(uri));
  file.error = error;
  file.children.replace(
    steps.map(({ title, range: { start, end } }, index) => {
      const step = file.children.get(String(index)) ?? controller.createTestItem(String(index), "", file.uri);
      step.label = plain(title);
      step.range = new vscode.Range(start.line, start.character, end.line, end.character);
      return step;
    }),
  );
  return file;
}
