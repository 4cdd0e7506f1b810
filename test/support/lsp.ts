import { spawn } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { onTestFinished } from "vitest";
import {
  createClientPipeTransport,
  createProtocolConnection,
  generateRandomPipeName,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import { CLI, needsOwnProcess, runInWarmProcess } from "./cli";
import { folderWith, writeFiles } from "./files";

const LANGUAGES = { ".ts": "typescript", ".json": "json", ".md": "markdown" };

const CAPABILITIES = {
  workspace: {
    workspaceFolders: true,
    symbol: { symbolKind: { valueSet: [] } },
    didChangeWatchedFiles: { dynamicRegistration: true },
    workspaceEdit: { documentChanges: true, resourceOperations: ["create"] },
  },
  textDocument: {
    completion: {
      completionItemKind: { valueSet: [] },
      completionItem: { snippetSupport: true, documentationFormat: ["markdown"] },
    },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } } },
    publishDiagnostics: { relatedInformation: true, versionSupport: true, codeDescriptionSupport: true },
    hover: { contentFormat: ["markdown"] },
    rename: { prepareSupport: true },
  },
};

function overStdio(env) {
  const child = spawn(process.execPath, [CLI, "lsp", "--stdio"], {
    env: { ...process.env, ...env },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const connection = createProtocolConnection(child.stdout, child.stdin);
  onTestFinished(() => {
    connection.dispose();
    child.kill();
  });
  return { connection, child };
}

async function overPipe(env) {
  const pipe = generateRandomPipeName();
  const transport = await createClientPipeTransport(pipe);
  const ended = runInWarmProcess(process.cwd(), ["lsp", `--pipe=${pipe}`], env);
  const connection = createProtocolConnection(...(await transport.onConnected()));
  onTestFinished(async () => {
    await connection.sendRequest("shutdown");
    // This waits for the last check, which would otherwise publish into a closed pipe.
    await connection.sendRequest("plugwright/summary");
    connection.end();
    connection.dispose();
    await ended;
  });
  return { connection };
}

/**
 * Starts the built server on a new folder and plays the editor. Files are named by their path in that folder.
 * `options` are the initialization options; `folders` are the workspace folders; `editor` is what the client can do.
 */
export async function startServer(
  files,
  { options, folders = ["."], env = {}, editor = CAPABILITIES, root = folderWith(files) } = {},
) {
  const { connection, child } = await (needsOwnProcess(env) ? overStdio(env) : overPipe(env));

  const uri = (name) => URI.file(path.resolve(root, name)).toString();
  const nameOf = (address) => path.relative(root, URI.parse(address).fsPath).replaceAll(path.sep, "/");
  const buffers = new Map();
  const published = new Map();
  const log = [];
  const notices = [];
  const notify = (method, params) => connection.sendNotification(method, params);
  const request = (method, params) => connection.sendRequest(method, params);
  connection.onNotification(
    "textDocument/publishDiagnostics",
    (params) => void published.set(nameOf(params.uri), params.diagnostics),
  );
  connection.onNotification("window/logMessage", ({ message }) => void log.push(message));
  connection.onNotification("window/showMessage", ({ message }) => void notices.push(message));
  connection.onRequest(() => null);
  connection.listen();

  const workspaceFolders = folders.map((name) => ({ name, uri: uri(name) }));
  const { capabilities } = await request("initialize", {
    processId: null,
    rootUri: null,
    capabilities: editor,
    workspaceFolders,
    initializationOptions: options,
  });
  await notify("initialized", {});

  const server = {
    ...{ root, child, connection, capabilities, log, notices, published, uri, nameOf, notify, request },
    text: (name) => buffers.get(name)?.text ?? readFileSync(path.join(root, name), "utf8"),
    document: (name) => TextDocument.create(uri(name), "", 0, server.text(name)),

    open(name, text = server.text(name)) {
      buffers.set(name, { text, version: 1 });
      return notify("textDocument/didOpen", {
        textDocument: { uri: uri(name), languageId: LANGUAGES[path.extname(name)] ?? "plaintext", version: 1, text },
      });
    },
    /** Replaces the text of a buffer, without saving it. */
    async type(name, text) {
      if (!buffers.has(name)) await server.open(name);
      const version = buffers.get(name).version + 1;
      buffers.set(name, { text, version });
      await notify("textDocument/didChange", { textDocument: { uri: uri(name), version }, contentChanges: [{ text }] });
    },
    close(name) {
      buffers.delete(name);
      return notify("textDocument/didClose", { textDocument: { uri: uri(name) } });
    },
    /** Tells the server of files or folders that changed on disk. */
    touched: (...names) =>
      notify("workspace/didChangeWatchedFiles", { changes: names.map((name) => ({ uri: uri(name), type: 2 })) }),
    write(changed) {
      writeFiles(root, changed);
      return server.touched(...Object.keys(changed));
    },
    remove(name) {
      rmSync(path.join(root, name), { recursive: true, force: true });
      return server.touched(name);
    },

    /** All that is published once the server has caught up, each with its `file`. */
    async diagnostics() {
      await request("plugwright/summary");
      return [...published]
        .sort()
        .flatMap(([file, diagnostics]) => diagnostics.map((diagnostic) => ({ ...diagnostic, file })));
    },
    /** The errors and warnings, each as "code file text". */
    async faults() {
      const serious = (await server.diagnostics()).filter(({ severity }) => severity <= 2);
      return serious.map(({ code, file, range }) => `${code} ${file} ${server.document(file).getText(range)}`.trim());
    },
  };
  return server;
}
