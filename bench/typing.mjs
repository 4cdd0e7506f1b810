// Plays an editor that types into a file, against the built language server.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { createProtocolConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";

const HOVER_PAUSE_MS = 5;

/** Each keystroke makes a text from the file's own and a version number. They are typed in turn. */
export async function startTyping(cli, root, file, keystrokes) {
  const args = ["--expose-gc", "--require", path.join(import.meta.dirname, "probe.cjs"), cli, "lsp", "--stdio"];
  const started = performance.now();
  const child = spawn(process.execPath, args, { stdio: ["pipe", "pipe", "inherit", "ipc"] });
  const connection = createProtocolConnection(
    new StreamMessageReader(child.stdout),
    new StreamMessageWriter(child.stdin),
  );
  const uri = pathToFileURL(path.join(root, file)).href;
  const text = readFileSync(path.join(root, file), "utf8");
  let version = 0;
  let onPublished;
  let onAny;
  connection.onNotification("textDocument/publishDiagnostics", (params) => {
    if (params.uri === uri && params.version === version) onPublished();
    onAny?.(params.diagnostics);
  });
  connection.listen();
  const sendAndWait = (method, params) =>
    new Promise((resolve) => {
      onPublished = resolve;
      connection.sendNotification(method, params);
    });

  const checked = () => connection.sendRequest("plugwright/summary");
  const change = () => {
    const contentChanges = [{ text: keystrokes[++version % keystrokes.length](text, version) }];
    return sendAndWait("textDocument/didChange", { textDocument: { uri, version }, contentChanges });
  };

  await connection.sendRequest("initialize", { processId: null, rootUri: pathToFileURL(root).href, capabilities: {} });
  await connection.sendNotification("initialized", {});
  await sendAndWait("textDocument/didOpen", { textDocument: { uri, languageId: "typescript", version, text } });
  const startup = performance.now() - started;
  await checked();

  return {
    /** The milliseconds from the start of the process to the first findings. */
    startup,
    /** Resolves with the milliseconds until both steps are done for the keystroke. */
    async type() {
      const start = performance.now();
      await change();
      await checked();
      return performance.now() - start;
    },
    /** The milliseconds until the first step, and until a finding on the tool of this name; and each hover's wait after the first step. */
    async typeAndHover(tool, hovered) {
      const start = performance.now();
      const times = { hovers: [] };
      onAny = (diagnostics) => {
        if (diagnostics.some(({ message }) => message.startsWith(`"${tool}" `)))
          times.own ??= performance.now() - start;
      };
      await change();
      times.first = performance.now() - start;
      void checked().then(() => (times.both = performance.now() - start));
      const textDocument = { uri: pathToFileURL(path.join(root, hovered.file)).href };
      while (times.both === undefined) {
        const asked = performance.now();
        const hover = await connection.sendRequest("textDocument/hover", { textDocument, position: hovered.position });
        if (!hover) throw new Error("Nothing was hovered.");
        times.hovers.push(performance.now() - asked);
        await setTimeout(HOVER_PAUSE_MS);
      }
      return times;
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
