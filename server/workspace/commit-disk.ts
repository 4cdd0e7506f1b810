/** The disk as it would be with other commits checked out. */
import { extname } from "node:path";
import { groupBy } from "../base/collections";
import type { Commit, CommittedFile } from "../base/commit";
import { getOrAdd, once } from "../base/memo";
import { canonical, child, isWithin, nameOf, parentOf, upward } from "../base/paths";
import type { TextFile } from "../readers/document";
import { type Disk, type FolderListing, sizeLimit, textFile, tooLarge } from "./disk";

/** Starting git costs as much as reading this, so each read brings the neighbouring files of its type along. */
const READ_AHEAD_BYTES = 2 * 1024 * 1024;

interface GrowingListing extends FolderListing {
  readonly folders: string[];
  readonly files: string[];
  readonly links: string[];
}

/**
 * What no commit holds is the same on both sides, and comes from `disk`: all outside the repositories, installed
 * packages, and files that git ignores, such as generated code. The last two can be read but are not listed.
 */
export function commitDisk(commits: readonly Commit[], disk: Disk): Disk {
  const trees = commits.map(treeOf).sort((a, b) => b.commit.root.length - a.commit.root.length);
  const listings = listingsOf(commits);
  const treeAround = (path: string): Tree | undefined => trees.find(({ commit }) => isWithin(commit.root, path));
  const isOnDiskOnly = (path: string): boolean => {
    const root = treeAround(path)?.commit.root;
    if (root === undefined) return true;
    const modules = /^.*?\/node_modules(?=\/|$)/.exec(path.slice(root.length))?.[0];
    return modules !== undefined && !listings.has(root + modules);
  };

  const realPaths = new Map<string, string>();
  const realPath = (path: string): string =>
    listings.has(path) || parentOf(path) === path ? path : getOrAdd(realPaths, path, follow);

  function follow(path: string): string {
    // A cycle of links meets this path again, and ends at a link that leads nowhere.
    realPaths.set(path, path);
    const placed = child(realPath(parentOf(path)), nameOf(path));
    if (isOnDiskOnly(placed)) return disk.realPath(placed);
    const target = treeAround(placed)?.linkTarget(placed);
    return target === undefined ? placed : realPath(canonical(parentOf(placed), target));
  }

  return {
    realPath,
    list(folder) {
      const real = realPath(folder);
      return listings.get(real) ?? (isOnDiskOnly(real) ? disk.list(real) : { folders: [], files: [] });
    },
    read(path) {
      const committed = treeAround(path)?.read(path, path);
      if (committed) return committed;
      const real = realPath(path);
      const tree = treeAround(real);
      if (!tree || isOnDiskOnly(real)) return at(path, disk.read(real));
      const onDisk = (): TextFile | undefined => {
        const file = disk.read(real);
        return file && upward(real).some((each) => tree.ignored().has(each)) ? file : undefined;
      };
      return tree.read(real, path) ?? at(path, onDisk());
    },
  };
}

function at(path: string, file: TextFile | undefined): TextFile | undefined {
  return file && { ...file, path };
}

interface Tree {
  readonly commit: Commit;
  readonly ignored: () => ReadonlySet<string>;
  /** The plain file at `path`, under the name by which it was asked for. */
  read(path: string, name: string): TextFile | undefined;
  linkTarget(path: string): string | undefined;
}

function treeOf(commit: Commit): Tree {
  const byPath = new Map(commit.files.map((file) => [file.path, file]));
  const batchOf = once(() => batches(commit.files));
  const contents = new Map<CommittedFile, string>();
  const contentOf = (file: CommittedFile): string => {
    if (!contents.has(file)) {
      const batch = batchOf().get(file) ?? [file];
      const texts = commit.read(batch);
      batch.forEach((each, index) => contents.set(each, texts[index] ?? ""));
    }
    return contents.get(file) ?? "";
  };
  return {
    commit,
    ignored: once(() => new Set(commit.ignoredPaths())),
    read(path, name) {
      const file = byPath.get(path);
      if (!file || file.isLink) return undefined;
      return file.size > sizeLimit(name) ? tooLarge(name) : textFile(name, contentOf(file));
    },
    linkTarget(path) {
      const file = byPath.get(path);
      return file?.isLink ? contentOf(file) : undefined;
    },
  };
}

function batches(files: readonly CommittedFile[]): Map<CommittedFile, readonly CommittedFile[]> {
  const batchOf = new Map<CommittedFile, CommittedFile[]>();
  const small = files.filter(({ size }) => size <= READ_AHEAD_BYTES);
  for (const ofType of groupBy(small, ({ path }) => extname(path)).values()) {
    let [batch, bytes]: [CommittedFile[], number] = [[], 0];
    for (const file of ofType) {
      if (bytes > READ_AHEAD_BYTES) [batch, bytes] = [[], 0];
      batch.push(file);
      bytes += file.size;
      batchOf.set(file, batch);
    }
  }
  return batchOf;
}

function listingsOf(commits: readonly Commit[]): Map<string, GrowingListing> {
  const listings = new Map<string, GrowingListing>();
  for (const { root, files, failure } of commits) {
    const listingOf = (folder: string): GrowingListing =>
      getOrAdd(listings, folder, () => {
        const isBelowRoot = commits.some((commit) => isWithin(commit.root, parentOf(folder)));
        if (isBelowRoot && folder !== parentOf(folder)) listingOf(parentOf(folder)).folders.push(nameOf(folder));
        return folder === root
          ? { folders: [".git"], files: [], links: [], failure }
          : { folders: [], files: [], links: [] };
      });
    listingOf(root);
    for (const { path, isLink } of files) {
      const listing = listingOf(parentOf(path));
      listing.files.push(nameOf(path));
      if (isLink) listing.links.push(nameOf(path));
    }
  }
  for (const { folders, files } of listings.values()) for (const names of [folders, files]) names.sort();
  return listings;
}
