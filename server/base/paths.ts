import path from "node:path";

/**
 * The one spelling of a path inside the engine: absolute, forward slashes, a lower-case drive letter.
 * Front ends call this once, on entry.
 */
export function canonical(...segments: string[]): string {
  return respell(path.resolve(...segments), path.sep);
}

export function respell(absolute: string, separator: string): string {
  if (separator === "/") return absolute;
  return absolute.replaceAll(separator, "/").replace(/^[A-Z]:/, (drive) => drive.toLowerCase());
}

export function child(folder: string, name: string): string {
  return folder.endsWith("/") ? folder + name : `${folder}/${name}`;
}

/** At the top of the file system, the path itself. */
export function parentOf(file: string): string {
  return path.dirname(file);
}

export function nameOf(file: string): string {
  return file.slice(file.lastIndexOf("/") + 1);
}

/** The folder itself, then each one above it. */
export function upward(folder: string): string[] {
  const parent = parentOf(folder);
  return parent === folder ? [folder] : [folder, ...upward(parent)];
}

/** True for the folder itself too. */
export function isWithin(folder: string, file: string): boolean {
  return file === folder || file.startsWith(child(folder, ""));
}

export function relative(from: string, to: string): string {
  const inside = child(from, "");
  return to.startsWith(inside) ? to.slice(inside.length) : path.relative(from, to).replaceAll(path.sep, "/");
}

/** Drops the paths that lie within another one. */
export function outermost(paths: readonly string[]): string[] {
  const unique = [...new Set(paths)];
  return unique.filter((inner) => !unique.some((outer) => outer !== inner && isWithin(outer, inner)));
}
