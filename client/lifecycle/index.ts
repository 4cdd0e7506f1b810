import type * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { activityVerbSchema } from "../../schemas/protocol/lifecycle";
import { command } from "../commands";
import { setActivity } from "./activity";
import { attach } from "./attach";
import { newPlugin } from "./new-plugin";
import { remindOfRestart } from "./restart-reminder";

export function registerLifecycle(server: LanguageClient, context: vscode.ExtensionContext): vscode.Disposable[] {
  return [
    command("newPlugin", () => newPlugin(server)),
    command("attach", (target) => attach(server, target)),
    ...activityVerbSchema.options.map((verb) =>
      command(verb, (target) => setActivity(server, context.workspaceState, verb, target)),
    ),
    ...remindOfRestart(server),
  ];
}
