// Plays an editor that types into a plugin, against the built language server.
import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { createProtocolConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { pluginSource } from "./team.mjs";

export async function startTyping(cli, root) {
  const args = ["--expose-gc", "--require", path.join(import.meta.dirname, "probe.cjs"), cli, "lsp", "--stdio"];
  const child = spawn(process.execPath, args, { stdio: ["pipe", "pipe", "inherit", "ipc"] });
  const connection = createProtocolConnection(
    new StreamMessageReader(child.stdout),
    new StreamMessageWriter(child.stdin),
  );
  const uri = pathToFileURL(path.join(root, "shelf0/plugin.ts")).href;
  const text = pluginSource(0);
  let version = 0;
  let onPublished;
  connection.onNotification("textDocument/publishDiagnostics", (params) => {
    if (params.uri === uri && params.version === version) onPublished();
  });
  connection.listen();
  const sendAndWait = (method, params) =>
    new Promise((resolve) => {
      onPublished = resolve;
      connection.sendNotification(method, params);
    });

  await connection.sendRequest("initialize", { processId: null, rootUri: pathToFileURL(root).href, capabilities: {} });
  await connection.sendNotification("initialized", {});
  await sendAndWait("textDocument/didOpen", { textDocument: { uri, languageId: "typescript", version, text } });

  // Keystrokes in a description, in an action's name (which makes findings in closed files), and one that breaks the syntax.
  const keystrokes = [
    () => text.replace("Find stock", `Find ${version} stock`),
    () => text.replace(/(actions:[^"]*"\w+)/, `$1_${version}`),
    () => text,
    () => text.replace("return stock.filter(", "return stock.filter(("),
  ];
  return {
    /** Resolves with the milliseconds until the findings for the keystroke arrive. */
    async type() {
      const contentChanges = [{ text: keystrokes[++version % keystrokes.length]() }];
      const start = performance.now();
      await sendAndWait("textDocument/didChange", { textDocument: { uri, version }, contentChanges });
      return performance.now() - start;
    },
    async heapMb() {
      child.send("report");
      return (await once(child, "message"))[0].heapMb;
    },
    stop() {
      connection.dispose();
      child.kill();
    },
  };
}
