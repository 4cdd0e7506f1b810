/** Announces whatever would run, or act, where the rest of the guard cannot follow. */
import childProcess from "node:child_process";
import Module from "node:module";
import path from "node:path";
import v8 from "node:v8";
import threads from "node:worker_threads";
import { isRecord } from "../../../base/collections";
import { quote } from "../../../base/wording";
import { before } from "./wrap";

/** `attempt` completes "It tried to …". The listener throws to prevent it. */
export function watchPrograms(listener: (attempt: string) => void): void {
  const onStart = (program: unknown): void => listener(`start ${quote(String(program))}`);
  const firstWord = (line: unknown): string | undefined => /[^\s"]+/.exec(String(line))?.[0];
  before(childProcess.ChildProcess.prototype, "spawn", (options) => {
    const { file, args, shell } = isRecord(options) ? options : {};
    onStart(shell && Array.isArray(args) ? firstWord(args.at(-1)) : file);
  });
  for (const name of ["spawnSync", "execFileSync"]) before(childProcess, name, onStart);
  before(childProcess, "execSync", (line) => onStart(firstWord(line)));
  before(process, "execve", onStart);
  before(threads, "Worker", () => listener("start a worker thread"));
  before(Module, "register", () => listener("start a thread for module hooks"));
  before(process, "dlopen", (_, file) => listener(`load the native addon ${quote(path.basename(String(file)))}`));
  before(process, "kill", (id, signal) => {
    if (id !== process.pid && signal !== 0) listener(`send a signal to process ${String(id)}`);
  });
  before(v8, "writeHeapSnapshot", () => listener("write a heap snapshot"));
  before(process.report, "writeReport", () => listener("write a diagnostic report"));
  watchSqlite(listener);
}

/** Node 22 has a database of its own, which writes its files past `node:fs` and past the permission model. */
function watchSqlite(listener: (attempt: string) => void): void {
  // Even a database in memory can attach a file.
  const sqlite = Module.isBuiltin("node:sqlite") && process.getBuiltinModule("node:sqlite");
  if (sqlite) before(sqlite, "DatabaseSync", (file) => listener(`open the database ${quote(String(file))}`));
}
