/** A commit's files, as `runtime/git.ts` reads them and `workspace/commit-disk.ts` serves them. */
export interface Commit {
  /** The real path of the repository's working tree. */
  readonly root: string;
  readonly id: string;
  readonly files: readonly CommittedFile[];
  /** Why the files are not known, as for a submodule that lacks this commit. */
  readonly failure?: string;
  /** The contents of these files, in their order. */
  read(files: readonly CommittedFile[]): string[];
  /** The files and folders of the working tree that git ignores. */
  ignoredPaths(): string[];
}

export interface CommittedFile {
  readonly path: string;
  readonly id: string;
  readonly size: number;
  /** A symbolic link, whose content is its target. */
  readonly isLink: boolean;
}
