import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { ATTACH_DEBUGGER } from "../../schemas/protocol/try";

const SESSION_NAME = "Plugwright";

/** Attaches VS Code's own JavaScript debugger whenever a plugin's process waits for one. */
export function attachOnRequest(server: LanguageClient, { extensionUri }: vscode.ExtensionContext): vscode.Disposable {
  return server.onRequest(ATTACH_DEBUGGER, async ({ url }) =>
    vscode.debug.startDebugging(
      undefined,
      {
        type: "node",
        request: "attach",
        name: SESSION_NAME,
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

/** Restart ends the call, and the debugger's outer session would stay open with nothing left to attach to. */
export function stopWithCall(): vscode.Disposable {
  return vscode.debug.onDidTerminateDebugSession(({ parentSession }) => {
    if (parentSession?.configuration.name === SESSION_NAME) void vscode.debug.stopDebugging(parentSession);
  });
}
