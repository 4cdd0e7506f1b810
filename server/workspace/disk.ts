import { closeSync, existsSync, openSync, readdirSync, readFileSync, readSync, realpathSync, statSync } from "node:fs";
import { LIMITS } from "../base/limits";
import { canonical } from "../base/paths";
import type { FileStamp } from "../model/team/sources";
import { FILES } from "../platform/files";
import type { Obstacle, TextFile } from "../readers/document";

export interface FolderListing {
  /** Real folders. A symbolic link to a folder counts among the files. */
  readonly folders: readonly string[];
  readonly files: readonly string[];
  /** Those of `files` that are symbolic links. */
  readonly links?: readonly string[];
  /** Why the folder could not be listed. */
  readonly failure?: string;
}

/** The engine's only access to the file system. */
export interface Disk {
  /** Undefined when there is no such file. */
  read(path: string): TextFile | undefined;
  list(folder: string): FolderListing;
  realPath(path: string): string;
  /** Only the files of a running Ravel need these two, so a commit or a draft has neither. */
  stamp?(path: string): FileStamp | undefined;
  readBytes?(path: string, start: number, end: number): Buffer | undefined;
}

export const realDisk: Disk = {
  read(path) {
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (!stats?.isFile()) return undefined;
      return stats.size > sizeLimit(path) ? tooLarge(path) : textFile(path, readFileSync(path, { encoding: "utf8" }));
    } catch (error) {
      return isAbsence(error) ? undefined : obstructed(path, { kind: "unreadable", reason: reasonOf(error) });
    }
  },
  stamp: (path) =>
    unlessFailing(() => {
      const stats = statSync(path);
      return stats.isFile() ? { size: stats.size, modified: Math.floor(stats.mtimeMs) } : undefined;
    }),
  readBytes: (path, start, end) =>
    unlessFailing(() => {
      const [file, bytes] = [openSync(path, "r"), Buffer.alloc(end - start)];
      try {
        return bytes.subarray(0, readSync(file, bytes, { position: start }));
      } finally {
        closeSync(file);
      }
    }),
  realPath: (path) => (existsSync(path) ? canonical(realpathSync(path)) : path),
  list(folder) {
    try {
      const [folders, files, links]: [string[], string[], string[]] = [[], [], []];
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        (entry.isDirectory() ? folders : files).push(entry.name);
        if (entry.isSymbolicLink()) links.push(entry.name);
      }
      return { folders: folders.sort(), files: files.sort(), ...(links.length > 0 ? { links: links.sort() } : {}) };
    } catch (error) {
      return { folders: [], files: [], ...(isAbsence(error) ? {} : { failure: reasonOf(error) }) };
    }
  },
};

export function textFile(path: string, content: string): TextFile {
  if (content.length > sizeLimit(path)) return tooLarge(path);
  if (content.slice(0, 16).includes("\0")) return obstructed(path, { kind: "not-text" });
  const hasByteOrderMark = content.startsWith("\ufeff");
  return { path, text: hasByteOrderMark ? content.slice(1) : content, hasByteOrderMark };
}

/** The lock, the sync state and Ravel's proposals may be far larger than a file that people write. */
export function sizeLimit(path: string): number {
  const isState = [FILES.stateFolder, FILES.ravelState].some((folder) => path.includes(`/${folder}/`));
  if (isState || path.endsWith(`/${FILES.lock}`)) return LIMITS.lockBytes;
  return /\.[cm]?js$/.test(path) ? LIMITS.bundleBytes : LIMITS.fileBytes;
}

export function tooLarge(path: string): TextFile {
  return obstructed(path, { kind: "too-large", limit: sizeLimit(path) });
}

function obstructed(path: string, obstacle: Obstacle): TextFile {
  return { path, text: "", hasByteOrderMark: false, obstacle };
}

function unlessFailing<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

function isAbsence(error: unknown): boolean {
  return ["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "");
}

function reasonOf(error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  return code === "EACCES" || code === "EPERM" ? "permission denied" : (code ?? "unknown error");
}
