/** What the working tree lets agents do that a commit did not. Git is imported on first use, like all of the runtime. */
import type { AccessTable } from "../../schemas/access-table";
import { isDefined } from "../base/collections";
import { isWithin, upward } from "../base/paths";
import { quote } from "../base/wording";
import { compareAccess } from "../reports/changes";
import type { AccessChange, Revision } from "../reports/changes/change";
import { type CausePlace, changeSummary, changeTables } from "../reports/changes/table";
import { RULE_GROUPS } from "../rules";
import { commitDisk } from "../workspace/commit-disk";
import { isGitRoot } from "../workspace/survey";
import { Engine } from ".";
import { foldersAskedAbout } from "./access";

export { changesMarkdown } from "../reports/changes/table";
export type { AccessChange, CausePlace };

/** The same paths as a commit had them. */
export interface Base {
  /** As the user wrote it. */
  readonly ref: string;
  /** The id of its merge base with HEAD, for each repository. */
  readonly commits: readonly string[];
  readonly engine: Engine;
}

export interface AccessChanges {
  readonly changes: readonly AccessChange[];
  readonly tables: readonly AccessTable<CausePlace>[];
  readonly summary: string;
  /** Neither revision has a team or a definition in the paths that were asked for. */
  readonly isEmpty: boolean;
  readonly lineOf: (place: CausePlace) => number;
}

/** The editor compares after each edit, and a commit never changes. */
const lastBases = new WeakMap<Engine, { readonly key: string; readonly engine: Engine }>();

export async function openBase(engine: Engine, ref: string): Promise<Base> {
  const git = await import("../runtime/processes/git");
  const roots = repositoriesOf(engine);
  const commits = roots.map((root) => git.mergeBase(root, ref));
  const key = JSON.stringify([roots, commits, engine.paths]);
  let last = lastBases.get(engine);
  if (last?.key !== key) {
    const read = roots.flatMap((root, index) => git.readCommits(root, commits[index] ?? ""));
    const host = { ...engine.host, disk: commitDisk(read, engine.host.disk) };
    // With the roots among its paths, a team is found also where it was before a move. No rule runs on it.
    lastBases.set(engine, (last = { key, engine: new Engine([...roots, ...engine.paths], () => undefined, host) }));
  }
  return { ref, commits, engine: last.engine };
}

export async function branchesOf(engine: Engine): Promise<string[]> {
  const git = await import("../runtime/processes/git");
  return [...new Set(repositoriesOf(engine).flatMap(git.branches))];
}

/** Found by `.git`, which no commit can hold. Git's own search would also accept a folder that imitates a repository. */
function repositoriesOf(engine: Engine): string[] {
  const { files } = engine;
  const around = (path: string): string | undefined =>
    upward(files.realPath(path)).find((folder) => isGitRoot(files, folder));
  const roots = engine.paths.flatMap((path) => {
    const root = around(path);
    if (root !== undefined) return [root];
    const inner = engine.projects().filter((project) => isWithin(path, project.root));
    const loose = inner.find((project) => around(project.root) === undefined);
    if (loose) throw notInGit(loose.root);
    return inner.map((project) => around(project.root)).filter(isDefined);
  });
  if (roots.length === 0) throw notInGit(engine.paths[0] ?? ".");
  return [...new Set(roots)];
}

function notInGit(path: string): Error {
  return new Error(`${quote(path)} is not in a git repository, so there is no earlier version to compare with.`);
}

const SAFETY_GROUPS = ["Safety", "Grants", "Actions and approval"];
const SAFETY_CODES = ["inline-secret", "contract-drift", "never-synced", "private-url", "loose-schema"];
const SAFETY_RULES = new Map(
  RULE_GROUPS.flatMap(({ title, rules }) =>
    rules.filter(({ code }) => SAFETY_GROUPS.includes(title) || SAFETY_CODES.includes(code)),
  ).map(({ code, severity }) => [code, severity]),
);

/** `shown` shortens a path as the front end's user would write it. */
export function accessChanges(engine: Engine, base: Base, shown: (path: string) => string): AccessChanges {
  const revisionOf = ({ projects, sources }: Engine): Revision => ({ projects: projects(), sources });
  const revisions = { before: revisionOf(base.engine), after: revisionOf(engine) };
  const { changes, hasAnything } = compareAccess(revisions, foldersAskedAbout(engine), SAFETY_RULES);
  const lineOf = ({ at, isInBase }: CausePlace): number => (isInBase ? base.engine : engine).rangeOf(at).start.line + 1;
  const tables = changeTables(changes, { path: shown, line: lineOf });
  const name = `${base.ref} (${base.commits.map((id) => id.slice(0, 7)).join(", ")})`;
  const isEmpty = changes.length === 0 && !hasAnything.before && !hasAnything.after;
  const isAllNew = hasAnything.after && !hasAnything.before && !changes.some(({ isUnknown }) => isUnknown);
  return { changes, tables, summary: changeSummary(tables, name, isAllNew), isEmpty, lineOf };
}
