import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { ATTACH_DEBUGGER } from "../../schemas/protocol/try";

/** Attaches VS Code's own JavaScript debugger whenever a plugin's process waits for one. */
export function attachOnRequest(server: LanguageClient, { extensionUri }: vscode.ExtensionContext): vscode.Disposable {
  return server.onRequest(ATTACH_DEBUGGER, async ({ url }) =>
    vscode.debug.startDebugging(
      undefined,
      {
        type: "node",
        request: "attach",
        name: "Plugwright",
        websocketAddress: url,
        // TypeScript is compiled as it loads, so each source map has to be read before its module runs.
        pauseForSourceMap: true,
        resolveSourceMapLocations: null,
        outFiles: [],
        autoAttachChildProcesses: false,
        skipFiles: ["<node_internals>/**", `${extensionUri.fsPath.replaceAll("\\", "/")}/dist/**`],
      },
      { suppressSaveBeforeStart: true },
    ),
  );
}
