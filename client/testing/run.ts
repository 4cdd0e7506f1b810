import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { REPLAY, STEP_REPLAYED } from "../../schemas/protocol/replay";
import type { StepReplay } from "../../schemas/replay";
import { requireTrust, runSettings, saveFiles } from "../running";

const CONTEXT_LINES = 2;

export interface RunMode {
  readonly update?: boolean;
  readonly allowWrites?: boolean;
  readonly debug?: boolean;
}

interface Testing {
  readonly server: LanguageClient;
  readonly controller: vscode.TestController;
  /** Brings the items up to date with the files. */
  refresh(): Promise<void>;
}

export async function runSteps(
  testing: Testing,
  request: vscode.TestRunRequest,
  mode: RunMode,
  token: vscode.CancellationToken,
): Promise<void> {
  const { server, controller } = testing;
  requireTrust();
  // A continuous run follows a save, and must not save what is still being typed elsewhere.
  if (!request.continuous) await saveFiles();
  await testing.refresh();
  const chosen = chosenSteps(controller, request);
  const run = controller.createTestRun(request);
  const cancellation = new vscode.CancellationTokenSource();
  const waiting = new Set([...chosen].flatMap(([file, steps]) => (steps.length > 0 ? steps : file)));
  for (const item of waiting) run.enqueued(item);
  const finish = (uri: string, step: StepReplay): void => {
    const item = controller.items.get(uri)?.children.get(String(step.index));
    if (item && waiting.delete(item)) report(run, item, step);
  };
  const stepToken = randomUUID();
  const listeners = [
    server.onProgress(STEP_REPLAYED, stepToken, ({ uri, step }) => finish(uri, step)),
    ...[token, run.token].map((each) => each.onCancellationRequested(() => cancellation.cancel())),
  ];
  try {
    const files = [...chosen].map(([{ id }, steps]) => ({ uri: id, steps: steps.map((step) => Number(step.id)) }));
    const replays = await server.sendRequest(
      REPLAY,
      { target: {}, files, ...mode, stepToken, ...runSettings() },
      cancellation.token,
    );
    for (const { file, error, steps } of replays) {
      for (const step of steps) finish(file, step);
      const item = controller.items.get(file);
      if (item && error !== undefined) run.errored(item, new vscode.TestMessage(error));
    }
  } catch (error) {
    const message = new vscode.TestMessage(error instanceof Error ? error.message : String(error));
    if (!cancellation.token.isCancellationRequested) for (const item of waiting) run.errored(item, message);
  } finally {
    for (const listener of [...listeners, cancellation]) listener.dispose();
    run.end();
  }
}

/** Runs after each save until cancelled, one run at a time. */
export function runOnEachSave(run: () => Promise<void>, token: vscode.CancellationToken): void {
  let [queue, isQueued] = [Promise.resolve(), false];
  const listener = vscode.workspace.onDidSaveTextDocument(() => {
    if (isQueued) return;
    isQueued = true;
    const next = (): Promise<void> | undefined => {
      isQueued = false;
      return token.isCancellationRequested ? undefined : run();
    };
    queue = queue.then(next, next);
  });
  token.onCancellationRequested(() => void listener.dispose());
}

/** By file. A file with no steps is there only if it is broken, so that the run says so. */
function chosenSteps(
  controller: vscode.TestController,
  { include, exclude = [] }: vscode.TestRunRequest,
): Map<vscode.TestItem, vscode.TestItem[]> {
  const isAmong = (item: vscode.TestItem, items: readonly vscode.TestItem[]): boolean =>
    items.some((other) => other === item || other === item.parent);
  const isChosen = (item: vscode.TestItem): boolean => (!include || isAmong(item, include)) && !isAmong(item, exclude);
  const chosen = new Map<vscode.TestItem, vscode.TestItem[]>();
  for (const [, file] of controller.items) {
    const steps = [...file.children].map(([, step]) => step).filter(isChosen);
    if (steps.length > 0 || (file.error !== undefined && isChosen(file))) chosen.set(file, steps);
  }
  return chosen;
}

function report(run: vscode.TestRun, item: vscode.TestItem, step: StepReplay): void {
  const { status, problems, expected, actual, stack, notes, durationMs } = step;
  const remarks = status === "updated" ? [`Updated. ${problems.join(" ")}`, ...notes] : notes;
  for (const remark of remarks) run.appendOutput(`${item.label}: ${remark}\r\n`, undefined, item);
  if (status !== "failed") {
    run.passed(item, durationMs);
    return;
  }

  const text = problems.join("\n");
  const message =
    expected === undefined || actual === undefined
      ? new vscode.TestMessage(text)
      : vscode.TestMessage.diff(text, ...fromFirstDifference(expected, actual));
  message.location = item.uri && item.range && new vscode.Location(item.uri, item.range.start);
  message.stackTrace = stack?.map(
    ({ function: name = "(anonymous)", file, line, column }) =>
      new vscode.TestMessageStackFrame(name, vscode.Uri.file(file), new vscode.Position(line - 1, column - 1)),
  );
  run.failed(item, message, durationMs);
}

/** The editor opens a diff at its top, and shows only a few lines of it. */
function fromFirstDifference(expected: string, actual: string): [string, string] {
  const [ours, theirs] = [expected.split("\n"), actual.split("\n")];
  const start = ours.findIndex((line, index) => line !== theirs[index]) - CONTEXT_LINES;
  const cut = (lines: readonly string[]): string => (start > 1 ? ["…", ...lines.slice(start)] : lines).join("\n");
  return [cut(ours), cut(theirs)];
}
