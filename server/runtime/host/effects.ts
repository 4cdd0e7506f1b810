/** Notices what a plugin does past `fetch` and `node:http(s)`. None of it can be recorded or stood in for. */
import childProcess from "node:child_process";
import dgram from "node:dgram";
import { subscribe } from "node:diagnostics_channel";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import net from "node:net";
import path from "node:path";
import { fileURLToPath } from "node:url";
import threads from "node:worker_threads";
import type { SeenRequest } from "../../../schemas/try";
import { isRecord } from "../../base/collections";
import { canonical } from "../../base/paths";
import { quote } from "../../base/wording";
import { isSending } from "./interception";

/** Each method is called before the deed, and throws to prevent it. */
export interface EffectListener {
  onConnection(address: string): void;
  /** The undici package goes past `fetch`, but announces a request's method and address. */
  onUndiciRequest(request: SeenRequest): void;
  onFile(path: string, isWrite: boolean): void;
  /** `deed` completes "It tried to …". */
  onProgram(deed: string): void;
}

const FILE_WRITERS = ["writeFile", "appendFile", "createWriteStream", "truncate", "rm", "rmdir", "unlink", "mkdir"];
const FILE_CHANGERS = ["mkdtemp", "rename", "chmod", "chown", "utimes"];
const FILE_COPIERS = ["copyFile", "cp", "link", "symlink"];
const FILE_READERS = ["readFile", "createReadStream", "readdir", "opendir"];

export function watchEffects(listener: () => EffectListener): void {
  watchConnections(listener);
  watchFiles(listener);
  const onStart = (command: unknown): void => listener().onProgram(`start ${quote(String(command))}`);
  before(childProcess.ChildProcess.prototype, "spawn", (options) => onStart(isRecord(options) && options.file));
  for (const name of ["spawnSync", "execFileSync"]) before(childProcess, name, onStart);
  before(childProcess, "execSync", (line) => onStart(String(line).split(" ")[0]));
  before(threads, "Worker", () => listener().onProgram("start a worker thread"));
  before(process, "dlopen", (_, file) =>
    listener().onProgram(`load the native addon ${quote(path.basename(String(file)))}`),
  );
  // Node 22 has a database of its own, which writes its files past `node:fs`.
  const sqlite = process.getBuiltinModule("node:module").isBuiltin("node:sqlite") && quietly("node:sqlite");
  if (sqlite)
    before(sqlite, "DatabaseSync", (file) => listener().onProgram(`open the database ${quote(String(file))}`));
  syncBuiltinESMExports();
}

/** Without the warning that the module is experimental. */
function quietly(name: string): object | undefined {
  const emitWarning = Reflect.get(process, "emitWarning");
  process.emitWarning = () => undefined;
  const module = process.getBuiltinModule(name);
  process.emitWarning = emitWarning;
  return module;
}

function watchConnections(listener: () => EffectListener): void {
  before(net.Socket.prototype, "connect", (...args) => {
    if (isSending()) return;
    const [first, second] = args.flat();
    const { host, port, path: socket } = isRecord(first) ? first : { port: first, host: second, path: undefined };
    const name = typeof host === "string" ? host : "localhost";
    listener().onConnection(
      typeof socket === "string" ? socket : Number(port) ? `${name}:${Number(port)}` : String(port),
    );
  });
  before(dgram.Socket.prototype, "send", () => listener().onConnection("a UDP address"));
  subscribe("undici:request:create", (message) => {
    if (isSending()) return;
    const { request } = message as { request: UndiciRequest };
    const { method, origin, path: route } = request;
    // Through a proxy the path is a whole address.
    const address = /^https?:\/\//.test(route) ? route : String(origin).replace(/\/$/, "") + route;
    try {
      listener().onUndiciRequest({ method, url: address.replace(/\?.*/s, "") });
    } catch (error) {
      (request.onError ?? request.onResponseError)?.call(request, error);
      // With an undici that cannot be told to drop the request, only this keeps it from being sent.
      if (!request.aborted) process.exit(1);
    }
  });
}

interface UndiciRequest {
  readonly method: string;
  readonly origin: string | URL;
  readonly path: string;
  readonly aborted: boolean;
  readonly onError?: (error: unknown) => void;
  /** The name of `onError` since undici 8. */
  readonly onResponseError?: (error: unknown) => void;
}

function watchFiles(listener: () => EffectListener): void {
  const onFile = (file: unknown, isWrite: boolean): void => {
    const name = file instanceof URL ? fileURLToPath(file) : Buffer.isBuffer(file) ? file.toString() : file;
    if (typeof name === "string") listener().onFile(canonical(name), isWrite);
  };
  const opensToWrite = (flags: unknown): boolean =>
    typeof flags === "number"
      ? (flags & (fs.constants.O_WRONLY | fs.constants.O_RDWR)) !== 0
      : typeof flags === "string" && /[wa+]/.test(flags);
  const watch = (name: string, notice: (...args: unknown[]) => void): void => {
    for (const holder of [fs, fs.promises]) for (const each of [name, `${name}Sync`]) before(holder, each, notice);
  };
  for (const name of [...FILE_WRITERS, ...FILE_CHANGERS]) watch(name, (file) => onFile(file, true));
  for (const name of FILE_COPIERS) watch(name, (_, target) => onFile(target, true));
  for (const name of FILE_READERS) watch(name, (file) => onFile(file, false));
  watch("open", (file, flags) => onFile(file, opensToWrite(flags)));
}

/** Calls `notice` ahead of a function or a constructor, if the holder has one of that name. */
function before(holder: object, name: string, notice: (...args: unknown[]) => void): void {
  const original: unknown = Reflect.get(holder, name);
  if (typeof original !== "function") return;
  const noticed = new Proxy(original, {
    apply: (target, self, args: unknown[]) => (notice(...args), Reflect.apply(target, self, args) as unknown),
    construct: (target, args: unknown[], newTarget) => (
      notice(...args),
      Reflect.construct(target, args, newTarget) as object
    ),
  });
  Reflect.set(holder, name, noticed);
}
