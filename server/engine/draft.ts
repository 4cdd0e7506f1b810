/** Changes that are tried out before any file is written. */
import { groupBy } from "../base/collections";
import { nameOf, parentOf } from "../base/paths";
import { applyEdits, type Change } from "../edits/change";
import type { TextFile } from "../readers/document";
import { type Disk, textFile } from "../workspace/disk";
import { Engine } from ".";

export interface DraftedFile {
  readonly path: string;
  /** Undefined for a new file. */
  readonly before: TextFile | undefined;
  readonly text: string;
}

/** An engine's files with changes laid over them. */
export class Draft {
  /** It reads the changed files. */
  readonly engine: Engine;
  private texts: ReadonlyMap<string, string> = new Map();

  constructor(private readonly base: Engine) {
    const { files, host } = base;
    const disk: Disk = {
      read: (path) => {
        const [text, before] = [this.texts.get(path), files.read(path)];
        return text === undefined ? before : { ...textFile(path, text), hasByteOrderMark: !!before?.hasByteOrderMark };
      },
      list: (folder) => {
        const listing = files.list(folder);
        const added = [...this.texts.keys()].filter((path) => parentOf(path) === folder).map(nameOf);
        return { ...listing, files: [...new Set([...listing.files, ...added])].sort() };
      },
      realPath: (path) => host.disk.realPath(path),
    };
    // The engine below reports a rule that fails.
    this.engine = new Engine(base.paths, () => undefined, { ...host, disk });
  }

  apply({ edits, creates = [] }: Change): void {
    const texts = new Map(this.texts);
    for (const { path, text } of creates) texts.set(path, text);
    for (const [path, inFile] of groupBy(edits, ({ at }) => at.path))
      texts.set(path, applyEdits(this.engine.files.read(path)?.text ?? "", inFile));
    this.show(texts);
  }

  /** Takes on the changes of another draft of the same files, in place of its own. */
  copy(other: Draft): void {
    this.show(other.texts);
  }

  changedFiles(): DraftedFile[] {
    return [...this.texts]
      .map(([path, text]) => ({ path, before: this.base.files.read(path), text }))
      .filter(({ before, text }) => before?.text !== text);
  }

  private show(texts: ReadonlyMap<string, string>): void {
    const old = this.texts;
    this.texts = texts;
    this.engine.files.refresh([...old.keys(), ...texts.keys()].filter((path) => old.get(path) !== texts.get(path)));
  }
}
