import type * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { activityVerbSchema } from "../../schemas/protocol/lifecycle";
import { command } from "../commands";
import { setActivity } from "./activity";
import { attach } from "./attach";
import { installDependencies } from "./install";
import { newPlugin } from "./new-plugin";
import { remindOfRestart } from "./restart-reminder";
import { setUp } from "./set-up";
import { UndoSaver } from "./undo";

export function registerLifecycle(server: LanguageClient, context: vscode.ExtensionContext): vscode.Disposable[] {
  const editing = { server, undo: new UndoSaver() };
  return [
    editing.undo,
    command("setUp", () => setUp(editing)),
    command("newPlugin", () => newPlugin(editing)),
    command("install", (target) => installDependencies(server, target)),
    command("attach", (target) => attach(editing, target)),
    ...activityVerbSchema.options.map((verb) =>
      command(verb, (target) => setActivity(editing, context.workspaceState, verb, target)),
    ),
    ...remindOfRestart(server),
  ];
}
