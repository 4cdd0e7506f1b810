/** Applies fixes with nobody to choose among them. */
import { nameOf } from "../base/paths";
import { findSecrets } from "../base/secrets";
import { type Change, combined, type Fix, pathsOf } from "../edits/change";
import { compatible, settle } from "../edits/settle";
import { FILES } from "../platform/files";
import { compareAccess } from "../reports/changes";
import type { Revision } from "../reports/changes/change";
import type { Engine, Finding } from ".";
import { Draft } from "./draft";

export { joined } from "../edits/change";
export { type Fix, pathsOf };
export type { DraftedFile } from "./draft";
export { replaceFile } from "../runtime/storage/replace-file";

export interface DraftedFixes {
  readonly draft: Draft;
  readonly applied: readonly Fix[];
  /** The preferred fixes that may widen access. */
  readonly withheld: readonly Fix[];
}

/** Drafts the safe fixes until none is left, and if asked each finding's preferred one too. */
export function draftFixes(engine: Engine, withUnsafe: boolean, mayEdit: (path: string) => boolean): DraftedFixes {
  const draft = new Draft(engine);
  const offers = (): Fix[][] =>
    draft.engine.findings().map((finding) => finding.fixes?.().filter((fix) => pathsOf(fix).every(mayEdit)) ?? []);
  const applySafe = (): Fix[] => settle(() => offers().flat(), draft.apply.bind(draft));
  const applied = applySafe();
  const withheld: Fix[] = [];
  const trial = withUnsafe ? new Draft(engine) : undefined;
  // A fix that does not clear its finding is offered again, with the same edits.
  const tried = new Set<string>();
  while (trial) {
    const batch = compatible(
      offers()
        .flatMap(preferredAmong)
        .filter((fix) => !tried.has(identityOf(fix))),
    );
    if (batch.length === 0) break;
    const accepted = largestHarmless(batch, (fixes) => !mayWiden(draft, trial, fixes));
    const refused = accepted.length > 0 ? [] : batch.slice(0, 1);
    for (const fix of [...accepted, ...refused]) tried.add(identityOf(fix));
    draft.apply(combined(accepted) ?? { edits: [] });
    withheld.push(...refused);
    applied.push(...accepted, ...(accepted.length > 0 ? applySafe() : []));
  }
  return { draft, applied, withheld };
}

/** The settings can silence a rule and record a call as reading, so no such fix touches them. */
function preferredAmong(fixes: readonly Fix[]): Fix[] {
  const preferred = fixes.filter((fix) => fix.isPreferred && !pathsOf(fix).map(nameOf).includes(FILES.settings));
  return preferred.length === 1 ? preferred : [];
}

function identityOf({ title, edits }: Fix): string {
  return JSON.stringify([title, edits.map(({ at, text }) => [at.path, at.start, text])]);
}

/** The first half, quarter and so on of the fixes that is harmless. Empty when even the first one is not. */
function largestHarmless(fixes: readonly Fix[], isHarmless: (fixes: readonly Fix[]) => boolean): readonly Fix[] {
  return fixes.length === 0 || isHarmless(fixes)
    ? fixes
    : largestHarmless(fixes.slice(0, fixes.length >> 1), isHarmless);
}

/** Judged as `access --base` judges a pull request, whatever the fixes say of themselves. */
function mayWiden(draft: Draft, trial: Draft, fixes: readonly Fix[]): boolean {
  trial.copy(draft);
  trial.apply(combined(fixes) ?? { edits: [] });
  const revisionOf = ({ engine: { projects, sources } }: Draft): Revision => ({ projects: projects(), sources });
  const roots = draft.engine.projects().map(({ root }) => root);
  const { changes } = compareAccess({ before: revisionOf(draft), after: revisionOf(trial) }, roots, new Map());
  const edited = new Set(fixes.flatMap(pathsOf));
  const approved = new Set(fixes.flatMap(({ runsOnApproval = [] }) => runsOnApproval));
  return changes.some(({ direction, isUndecided, isUnknown, tool = "", at }) => {
    // The grant has allowed this tool's handler all along, on approval.
    if (approved.has(tool) && !at.path.endsWith(".json")) return false;
    return direction === "wider" || isUndecided || (isUnknown && edited.has(at.path));
  });
}

/** The fixes that can be printed. One that moves a credential would show it. */
export function printableFixes({ fixes }: Finding): Fix[] {
  return fixes?.().filter((fix) => !holdsSecret(fix)) ?? [];
}

function holdsSecret({ edits, creates = [] }: Change): boolean {
  return [...edits.map(({ at, text }) => ({ path: at.path, text })), ...creates].some(
    ({ path, text }) => (nameOf(path) === FILES.env && /[=#]/.test(text)) || findSecrets(text).length > 0,
  );
}
