/** Announces each use of a file. A function of `node:fs` counts as a write unless it is listed here. */
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { canonical } from "../../../base/paths";
import { around, before } from "./wrap";

/** Called before the attempt with the file's real path. It throws to prevent a write. */
export type FileListener = (path: string, isWrite: boolean) => void;

const READS = /^(?:readFile|createReadStream|readdir|opendir|openAsBlob|glob)(?:Sync)?$/;
/** These only look, or work on a descriptor whose opening was judged. The classes go through `open`. */
const HARMLESS =
  /^(?:[lf]?stat|statfs|access|exists|readlink|realpath|(?:un)?watch(?:File)?|readv?|writev?|close|ftruncate|f(?:data)?sync|_toUnixTimestamp|[A-Z]\w+)(?:Sync)?$/;
const COPIES = /^(?:copyFile|cp)(?:Sync)?$/;
/** A link to a file would open a way to write to it. */
const CHANGES_BOTH = /^(?:rename|link|symlink)(?:Sync)?$/;
/** These change a file through a descriptor that was opened only to read. */
const CHANGES_DESCRIPTOR = /^f(?:chmod|chown|utimes)(?:Sync)?$/;
const { O_WRONLY, O_RDWR, O_CREAT, O_TRUNC } = fs.constants;
const MOST_LINKS = 40;

export function watchFiles(listener: FileListener): void {
  const onFile = (file: unknown, isWrite: boolean): void => {
    const name = nameOf(file);
    if (name !== undefined) listener(isWrite ? realPathOf(path.resolve(name)) : canonical(name), isWrite);
  };
  const noticeFor = (name: string): ((first: unknown, second: unknown) => void) | undefined => {
    if (HARMLESS.test(name)) return undefined;
    if (READS.test(name)) return (file, options) => onFile(file, opensToWrite(flagsIn(options)));
    if (/^open(?:Sync)?$/.test(name)) return (file, flags) => onFile(file, opensToWrite(flags));
    if (COPIES.test(name)) return (_, target) => onFile(target, true);
    if (CHANGES_BOTH.test(name)) return (...files) => files.slice(0, 2).forEach((file) => onFile(file, true));
    if (CHANGES_DESCRIPTOR.test(name)) return (descriptor) => onFile(`/dev/fd/${String(descriptor)}`, true);
    return (file) => onFile(file, true);
  };
  for (const holder of [fs, fs.promises]) {
    for (const name of Object.keys(holder)) {
      const notice = noticeFor(name);
      if (notice) before(holder, name, notice);
    }
  }
  before(process, "loadEnvFile", (file) => onFile(file ?? ".env", false));
  around(fs.promises, "open", async (proceed, args) => {
    const handle = (await proceed(...args)) as object;
    for (const name of ["chmod", "chown", "utimes"]) before(handle, name, () => onFile(args[0], true));
    return handle;
  });
}

function nameOf(file: unknown): string | undefined {
  if (file instanceof URL) return fileURLToPath(file);
  if (file instanceof Uint8Array) return Buffer.from(file).toString();
  return typeof file === "string" ? file : undefined;
}

function flagsIn(options: unknown): unknown {
  const { flag, flags } = Object(options) as { flag?: unknown; flags?: unknown };
  return flag ?? flags;
}

function opensToWrite(flags: unknown): boolean {
  if (typeof flags === "number") return (flags & (O_WRONLY | O_RDWR | O_CREAT | O_TRUNC)) !== 0;
  return typeof flags === "string" && /[wa+]/.test(flags);
}

/** Where a write would land. Unlike `realpath`, it also follows a link to a file that is not there yet. */
function realPathOf(file: string, links = 0): string {
  const parent = path.dirname(file);
  if (parent === file || links > MOST_LINKS) return canonical(file);
  const place = path.join(realPathOf(parent, links), path.basename(file));
  try {
    return realPathOf(path.resolve(path.dirname(place), fs.readlinkSync(place)), links + 1);
  } catch {
    return canonical(place);
  }
}
