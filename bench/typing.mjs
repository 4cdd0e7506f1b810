// Plays an editor that types into a file, against the built language server.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { createProtocolConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";

/** Each keystroke makes a text from the file's own and a version number. They are typed in turn. */
export async function startTyping(cli, root, file, keystrokes) {
  const args = ["--expose-gc", "--require", path.join(import.meta.dirname, "probe.cjs"), cli, "lsp", "--stdio"];
  const child = spawn(process.execPath, args, { stdio: ["pipe", "pipe", "inherit", "ipc"] });
  const connection = createProtocolConnection(
    new StreamMessageReader(child.stdout),
    new StreamMessageWriter(child.stdin),
  );
  const uri = pathToFileURL(path.join(root, file)).href;
  const text = readFileSync(path.join(root, file), "utf8");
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

  return {
    /** Resolves with the milliseconds until the findings for the keystroke arrive. */
    async type() {
      const contentChanges = [{ text: keystrokes[++version % keystrokes.length](text, version) }];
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
