import { existsSync } from "node:fs";
import { chmod, chown, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";

/** On Windows a rename fails with these while an editor, an indexer or a virus scanner has the file open. */
const BUSY_CODES = ["EPERM", "EACCES", "EBUSY"];
const RETRY_DELAYS_MS = [20, 50, 100, 200, 400, 800];

/**
 * Replaces a file whole or not at all. The caller must be its only writer: the temporary file has a fixed name,
 * so that the next run can remove one that a kill left behind.
 */
export async function replaceFile(path: string, text: string): Promise<void> {
  const target = await targetOf(path);
  const temporary = temporaryFor(target);
  try {
    await writeFile(temporary, text, { flush: true });
    if (existsSync(target)) await copyPermissions(target, temporary);
    await renameWhenFree(temporary, target);
  } finally {
    await removeLeftover(path);
  }
}

export async function removeLeftover(path: string): Promise<void> {
  await rm(temporaryFor(await targetOf(path)), { force: true });
}

/** The owner too, or a run as root in a container would take the file from its user. Not every user or disk allows it. */
async function copyPermissions(from: string, to: string): Promise<void> {
  const { mode, uid, gid } = await stat(from);
  await Promise.allSettled([chmod(to, mode), chown(to, uid, gid)]);
}

async function renameWhenFree(from: string, to: string): Promise<void> {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      await rename(from, to);
      return;
    } catch (error) {
      if (!BUSY_CODES.includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
      await setTimeout(delay);
    }
  }
  await rename(from, to);
}

/** A symbolic link stays one. */
async function targetOf(path: string): Promise<string> {
  return existsSync(path) ? realpath(path) : path;
}

function temporaryFor(target: string): string {
  return `${target}.plugwright-tmp`;
}
