import { chmodSync, chownSync, existsSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";

/** On Windows a rename fails with these while an editor, an indexer or a virus scanner has the file open. */
const BUSY_CODES = ["EPERM", "EACCES", "EBUSY"];
const RETRY_DELAYS_MS = [20, 50, 100, 200, 400, 800];

/**
 * Replaces a file whole or not at all. The caller must be its only writer: the temporary file has a fixed name,
 * so that the next run can remove one that a kill left behind.
 */
export function replaceFile(path: string, text: string): void {
  const target = targetOf(path);
  const temporary = temporaryFor(target);
  try {
    writeFileSync(temporary, text, { flush: true });
    if (existsSync(target)) copyPermissions(target, temporary);
    renameWhenFree(temporary, target);
  } finally {
    removeLeftover(path);
  }
}

export function removeLeftover(path: string): void {
  rmSync(temporaryFor(targetOf(path)), { force: true });
}

/** The owner too, or a run as root in a container would take the file from its user. */
function copyPermissions(from: string, to: string): void {
  const { mode, uid, gid } = statSync(from);
  try {
    chmodSync(to, mode);
    chownSync(to, uid, gid);
  } catch {
    // Not every user or disk allows it.
  }
}

function renameWhenFree(from: string, to: string): void {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (!BUSY_CODES.includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delay);
    }
  }
  renameSync(from, to);
}

/** A symbolic link is kept, and the file behind it is replaced. */
function targetOf(path: string): string {
  return existsSync(path) ? realpathSync(path) : path;
}

function temporaryFor(target: string): string {
  return `${target}.plugwright-tmp`;
}
