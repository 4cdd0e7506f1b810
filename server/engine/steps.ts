/** Findings in two steps, for an editor: first those that need only declarations, then those that need handlers' code. */
import { flatMap } from "../base/collections";
import { covers, type Location } from "../base/location";
import { getOrAdd } from "../base/memo";
import { offsetAfter, spliceBetween } from "../base/splice";
import { SourceServer, sourceServersOf } from "../model/servers/source-servers";
import type { Plugin } from "../model/team/team";
import type { ActionFacts } from "../readers/facts/code";
import { eachOnce } from "../rules/support/configured";
import type { Engine, Finding } from ".";

export interface Progress {
  /** All that is to be shown for now. */
  readonly findings: readonly Finding[];
  readonly isComplete: boolean;
}

type Owner = Plugin | SourceServer;

interface Item {
  readonly owner: Owner;
  readonly facts: ActionFacts;
}

/** Beyond this many, an edit is to shared code, and no tool goes first. */
const MOST_EDITED = 10;

export class StepwiseCheck {
  /** The findings of the second step, which stay on show until newer ones replace them. */
  private ofCode: readonly Finding[] = [];
  /** The texts that `ofCode` points into, and those of the open files. */
  private texts = new Map<string, string>();
  /** By plugin or server, and name, the files whose functions a handler ran when it was last followed. */
  private readonly filesRun = new Map<string, Map<string, readonly string[]>>();
  private readonly followed = new WeakSet<object>();

  constructor(private readonly engine: Engine) {}

  /** Each `undefined` is a point at which to pause. After any change to the files, drop the run and start another. */
  *run(editedFile: string | undefined): Generator<Progress | undefined, void> {
    const { engine } = this;
    const { declarations, code } = engine.checkers;
    const declared = engine.findings(declarations.findingsIn);
    const edit = editedFile === undefined ? undefined : this.editIn(editedFile);
    const show = (ofCode: readonly Finding[], isComplete = false): Progress => {
      this.keep(ofCode, editedFile);
      return { findings: eachOnce([...declared, ...ofCode]), isComplete };
    };
    yield show(this.moved());

    const owners = flatMap(engine.projects(), (project) => [...project.plugins, ...sourceServersOf(project)]).filter(
      ({ facts }) => !facts.isBroken && !this.followed.has(facts),
    );
    const edited = edit ? flatMap(owners, itemsOf).filter((item) => this.isEdited(item, edit)) : [];
    if (edited.length > 0 && edited.length <= MOST_EDITED) {
      for (const { owner } of edited) while (owner.facts.prepareHandlers()) yield;
      const isReplaced = ({ subject, item }: Finding): boolean =>
        edited.some(({ owner, facts }) => owner.path === subject && facts.name.value === item);
      const fresh = flatMap(edited, ({ owner, facts }) => code.findingsOfItem(owner, facts.name.value));
      yield show([...this.ofCode.filter((finding) => !isReplaced(finding)), ...engine.askedAbout(fresh)]);
    }

    for (const owner of owners) yield* this.follow(owner);
    for (const project of engine.projects()) {
      for (const part of code.partsOf(project)) {
        yield;
        part();
      }
    }
    yield show(engine.findings(code.findingsIn), true);
  }

  private *follow(owner: Owner): Generator<undefined, void> {
    const filesRun = new Map<string, string[]>();
    while (owner.facts.prepareHandlers()) yield;
    for (const { facts } of itemsOf(owner)) {
      yield;
      getOrAdd(filesRun, facts.name.value, () => []).push(...(facts.handler?.functions ?? []).map(({ path }) => path));
    }
    this.filesRun.set(owner.path, filesRun);
    this.followed.add(owner.facts);
  }

  /** The edit lies in the item itself, or in another file whose functions it runs. */
  private isEdited({ owner, facts: { name, literal } }: Item, edit: Location): boolean {
    if (literal?.path === edit.path) return covers(literal, edit.path, edit.start);
    return this.filesRun.get(owner.path)?.get(name.value)?.includes(edit.path) ?? false;
  }

  private editIn(path: string): Location {
    const splice = spliceBetween(this.texts.get(path) ?? "", this.textOf(path));
    return { path, start: splice?.start ?? 0, end: splice ? splice.end + splice.shift : 0 };
  }

  /** The findings that are on show, at the places to which edits have moved their text. */
  private moved(): Finding[] {
    const splices = new Map([...this.texts].map(([path, text]) => [path, spliceBetween(text, this.textOf(path))]));
    const isMoved = ({ at }: { at: Location }): boolean => Boolean(splices.get(at.path));
    const move = <T extends { at: Location }>(placed: T): T => {
      const { path, start, end } = placed.at;
      const splice = splices.get(path);
      return splice
        ? { ...placed, at: { path, start: offsetAfter(start, splice), end: offsetAfter(end, splice) } }
        : placed;
    };
    return this.ofCode
      .filter(({ at }) => this.engine.files.read(at.path))
      .map((finding) =>
        isMoved(finding) || finding.related?.some(isMoved)
          ? { ...move(finding), related: finding.related?.map(move) }
          : finding,
      );
  }

  private keep(ofCode: readonly Finding[], editedFile: string | undefined): void {
    const paths = flatMap(ofCode, ({ at, related = [] }) => [at.path, ...related.map((note) => note.at.path)]);
    if (editedFile !== undefined) paths.push(editedFile);
    paths.push(...[...this.texts.keys()].filter((path) => this.engine.files.read(path)?.isInEditor));
    this.ofCode = ofCode;
    this.texts = new Map([...new Set(paths)].map((path) => [path, this.textOf(path)]));
  }

  private textOf(path: string): string {
    return this.engine.files.read(path)?.text ?? "";
  }
}

function itemsOf(owner: Owner): Item[] {
  const items: readonly ActionFacts[] =
    owner instanceof SourceServer ? owner.facts.tools : [...owner.facts.tools.items, ...owner.facts.actions.items];
  return items.map((facts) => ({ owner, facts }));
}
