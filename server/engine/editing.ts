/** What an editor offers at the cursor: completion, hover, navigation, rename, lenses and fixes. */
import type { Target } from "../../schemas/protocol/common";
import { hintActionsAt } from "../edits/fixes/hints";
import { safetyActionsAt } from "../edits/fixes/safety";
import { vouchingActionsAt } from "../edits/fixes/vouching";
import { silence } from "../edits/fixes/silence";
import type { Fix } from "../edits/change";
import { targetOfProposal } from "../views/choices";
import type { Engine, Finding, Location, Project } from ".";

export { applyEdits } from "../edits/change";
export { difference, settle } from "../edits/settle";
export { lineStart } from "../edits/text/style";
export { completionsAt } from "../ide/completion";
export { escapeSnippet, type Suggestion } from "../ide/completion/choice";
export { skeletonSuggestions } from "../ide/completion/skeletons";
export { hoverAt } from "../ide/hover";
export { type Lens, lensesIn } from "../ide/lenses";
export { withoutMarkup } from "../ide/markdown";
export { definitionsAt } from "../ide/navigation";
export type { FeatureHost, Query } from "../ide/query";
export { referencesAt } from "../ide/references";
export { renamingAt } from "../ide/rename";
export { Refusal } from "../ide/rename/renaming";
export { type NamedSymbol, symbolsMatching } from "../ide/symbols";
export type { Fix };

/** A wide selection is not a request to fix everything in it. */
const MOST_FINDINGS = 25;

function findingsAt(engine: Engine, { path, start, end }: Location): { project: Project; finding: Finding }[] {
  return engine
    .projects()
    .flatMap((project) =>
      engine
        .findingsIn(project)
        .filter(({ at }) => at.path === path && at.start <= end && start <= at.end)
        .map((finding) => ({ project, finding })),
    )
    .slice(0, MOST_FINDINGS);
}

/** The failed proposals that the findings at a selection speak of. */
export function failedCallsAt(engine: Engine, at: Location): { finding: Finding; target: Target }[] {
  return findingsAt(engine, at).flatMap(({ finding }) =>
    finding.proposal?.agent ? [{ finding, target: targetOfProposal(finding.proposal) }] : [],
  );
}

/** The fixes for the findings that touch a selection, followed by the ways to silence those findings. */
export function quickFixesAt(engine: Engine, at: Location): { finding: Finding; fix: Fix }[] {
  const found = findingsAt(engine, at);
  return [
    ...found.flatMap(({ finding }) => finding.fixes?.().map((fix) => ({ finding, fix })) ?? []),
    ...found
      .filter(({ finding }) => finding.code !== "syntax")
      .flatMap(({ project, finding }) => silence(project, finding.code, finding.at).map((fix) => ({ finding, fix }))),
  ];
}

/** The changes on offer at a selection that answer no finding. */
export function rewritesAt(engine: Engine, at: Location): readonly Fix[] {
  const role = engine.placeOf(at.path)?.role;
  const plugin = role?.kind === "source" ? role.plugins.find(({ facts }) => !facts.isBroken) : undefined;
  const servers = role?.kind === "source" ? role.servers : [];
  return [
    ...(plugin ? [...vouchingActionsAt(plugin, at), ...safetyActionsAt(plugin, at)] : []),
    ...servers.flatMap((server) => [...hintActionsAt(server, at), ...vouchingActionsAt(server, at)]),
  ];
}
