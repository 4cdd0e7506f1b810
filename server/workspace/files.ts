import { isDeepStrictEqual } from "node:util";
import { batch, type Signal, signal } from "@preact/signals-core";
import { getOrAdd, memoByKey } from "../base/memo";
import { child, isWithin, nameOf, parentOf, upward } from "../base/paths";
import type { FileStamp } from "../model/team/sources";
import type { TextFile } from "../readers/document";
import { type Disk, type FolderListing, textFile } from "./disk";

/**
 * The files as the user sees them: an unsaved buffer outranks the disk.
 * These are the engine's only inputs, so a memo that reads through here is redone exactly when it must be.
 */
export class Files {
  private readonly texts = new Map<string, Signal<TextFile | undefined>>();
  private readonly listings = new Map<string, Signal<FolderListing>>();
  private readonly stamps = new Map<string, Signal<FileStamp | undefined>>();
  private readonly linkTargets = new Map<string, Signal<string>>();
  private readonly buffers = new Map<string, { text: string; saved: TextFile | undefined }>();

  constructor(private readonly disk: Disk) {}

  readonly read = (path: string): TextFile | undefined =>
    getOrAdd(this.texts, path, () => signal(this.load(path))).value;

  /** The cached listings show which entries are links, so most paths resolve with no call to the disk. */
  readonly realPath: (path: string) => string = memoByKey((path) => {
    const [folder, name] = [parentOf(path), nameOf(path)];
    if (folder === path) return path;
    const { folders, files, links } = this.list(folder);
    const isPlain = folders.includes(name) || (files.includes(name) && !links?.includes(name));
    if (isPlain) return child(this.realPath(folder), name);
    return getOrAdd(this.linkTargets, path, () => signal(this.disk.realPath(path))).value;
  });

  /** Of the file as it is saved. */
  readonly stamp = (path: string): FileStamp | undefined =>
    getOrAdd(this.stamps, path, () => signal(this.disk.stamp?.(path))).value;

  list(folder: string): FolderListing {
    return getOrAdd(this.listings, folder, () => signal(this.disk.list(folder))).value;
  }

  setBuffer(path: string, text: string): void {
    const open = this.buffers.get(path);
    this.buffers.set(path, { text, saved: open ? open.saved : this.disk.read(path) });
    replace(this.texts.get(path), () => this.load(path));
  }

  closeBuffer(path: string): void {
    this.buffers.delete(path);
    replace(this.texts.get(path), () => this.load(path));
  }

  /** Rereads these paths and all below them, since a moved or deleted folder may come as one event. */
  refresh(reported: readonly string[]): void {
    const paths = this.withOtherNames(reported);
    const changed = new Set(paths);
    const around = new Set(paths.flatMap((path) => upward(parentOf(path))));
    const verdicts = new Map<string, boolean>();
    const isChanged = (path: string): boolean =>
      changed.has(path) ||
      getOrAdd(verdicts, parentOf(path), () => upward(parentOf(path)).some((folder) => changed.has(folder)));
    for (const [path, buffer] of this.buffers) if (isChanged(path)) buffer.saved = this.disk.read(path);
    batch(() => {
      for (const [path, text] of this.texts) if (isChanged(path)) replace(text, () => this.load(path));
      for (const [path, stamp] of this.stamps) if (isChanged(path)) replace(stamp, () => this.disk.stamp?.(path));
      for (const [path, target] of this.linkTargets) replace(target, () => this.disk.realPath(path));
      for (const [folder, listing] of this.listings) {
        if (around.has(folder) || isChanged(folder)) replace(listing, () => this.disk.list(folder));
      }
    });
  }

  /** A change is reported under one name, and a link gives the same file or folder another. */
  private withOtherNames(paths: readonly string[]): string[] {
    const links = [...this.listings].flatMap(([folder, listing]) =>
      (listing.peek().links ?? []).map((name) => [child(folder, name), this.realPath(child(folder, name))] as const),
    );
    const moved = (path: string, from: string, to: string): string[] =>
      isWithin(from, path) ? [to + path.slice(from.length)] : [];
    const real = paths.flatMap((path) => [path, ...links.flatMap(([link, target]) => moved(path, link, target))]);
    return [...real, ...real.flatMap((path) => links.flatMap(([link, target]) => moved(path, target, link)))];
  }

  /** The disk still decides whether a file exists and how it is encoded: an editor hides both. */
  private load(path: string): TextFile | undefined {
    const buffer = this.buffers.get(path);
    if (!buffer) return this.disk.read(path);
    const { text, saved } = buffer;
    if (!saved || saved.obstacle?.kind === "not-text") return saved;
    return { ...textFile(path, text), hasByteOrderMark: saved.hasByteOrderMark, isInEditor: true };
  }
}

function replace<T>(cell: Signal<T> | undefined, load: () => T): void {
  if (!cell) return;
  const next = load();
  if (!isDeepStrictEqual(cell.peek(), next)) cell.value = next;
}
