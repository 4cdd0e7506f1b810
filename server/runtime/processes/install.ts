/** Installs a package's dependencies, with the package manager that the project uses. */
import { once } from "node:events";
import type { InstallResult } from "../../../schemas/protocol/lifecycle";
import { child, upward } from "../../base/paths";
import { messageOf } from "../../base/wording";
import type { Sources } from "../../model/team/sources";
import { FILES } from "../../platform/files";
import { inheritedVariables } from "./environment";
import { Redactor } from "../masking/redactor";
import type { RunOptions } from "../run";
import { Subprocess } from "./subprocess";

const MANAGERS = [
  { name: "npm", locks: ["package-lock.json"] },
  { name: "pnpm", locks: ["pnpm-lock.yaml", FILES.pnpmWorkspace] },
  { name: "yarn", locks: ["yarn.lock"] },
  { name: "bun", locks: ["bun.lock", "bun.lockb"] },
];
const ERROR_PREFIX = /^\s*(?:npm (?:error|ERR!)(?: \d{3})?|error:?|ERR_PNPM\w*)(?:\s+|$)/;
const SHOWN_LINES = 2;

export interface Installation extends InstallResult {
  readonly output: string;
}

/** It has no timeout: a slow network is no fault, and the user can cancel. */
export async function install(sources: Sources, folder: string, { signal }: RunOptions): Promise<Installation> {
  if (!sources.text(child(folder, FILES.package))) throw new Error(`That folder has no ${FILES.package}.`);
  const manager = managerFor(sources, folder);
  const command = `${manager} install`;
  const env = { ...inheritedVariables(), NO_COLOR: "1" };
  const process = new Subprocess(manager, ["install"], { cwd: folder, env, stdio: ["ignore", "pipe", "pipe"] });
  const chunks: Buffer[] = [];
  for (const stream of [process.child.stdout, process.child.stderr])
    stream?.on("data", (chunk: Buffer) => chunks.push(chunk));
  try {
    await once(process.child, "close", { signal });
  } catch (error) {
    signal?.throwIfAborted();
    const isMissing = (error as NodeJS.ErrnoException).code === "ENOENT";
    const cause = isMissing ? `${manager} was not found. Install it, then restart the editor.` : messageOf(error);
    return { command, output: "", error: cause };
  } finally {
    await process.end();
  }
  const output = new Redactor([]).message(Buffer.concat(chunks).toString()).trim();
  const error = process.child.exitCode === 0 ? undefined : causeIn(output) || `It ${process.ending ?? "ended"}.`;
  return { command, output, error };
}

/** In a monorepo, the lock and the `packageManager` field lie further up. */
function managerFor(sources: Sources, start: string): string {
  for (const folder of upward(start)) {
    const declared = sources.json(child(folder, FILES.package))?.root.get("packageManager").text()?.value;
    const manager =
      MANAGERS.find(({ name }) => declared?.startsWith(`${name}@`)) ??
      MANAGERS.find(({ locks }) => locks.some((lock) => sources.text(child(folder, lock))));
    if (manager) return manager.name;
  }
  return "npm";
}

/** The first lines that are marked as errors, or else the last ones. */
function causeIn(output: string): string {
  const lines = output.split("\n").filter((line) => line.trim() !== "");
  const errors = lines
    .filter((line) => ERROR_PREFIX.test(line))
    .map((line) => line.replace(ERROR_PREFIX, "").trim())
    .filter((line) => line !== "" && !/^(?:code|errno|syscall|path) \S+$/.test(line));
  return (errors.length > 0 ? errors.slice(0, SHOWN_LINES) : lines.slice(-SHOWN_LINES)).join(" — ");
}
