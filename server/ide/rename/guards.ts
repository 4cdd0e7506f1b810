/** A rename takes its guards along, and never takes a tool out of one. */
import { isWithin, relative } from "../../base/paths";
import { quote } from "../../base/wording";
import type { Edit } from "../../edits/change";
import { setText } from "../../edits/text/data";
import { jsonAt } from "../../edits/text/editable";
import { addItems } from "../../edits/text/lists";
import { projectsBelow } from "../../model/access/guard-targets";
import { type GuardedTool, toolNames } from "../../model/access/guards";
import type { Project } from "../../model/team/project";
import { callName, sanitizeToolName } from "../../platform/ravel";
import { globOf, type Guard, selects } from "../../readers/guards";
import { Refusal, requireReadable } from "./renaming";

export interface GuardedRenaming {
  /** Each tool that gets another name, as it is and as it will be. */
  readonly tools: readonly (readonly [before: GuardedTool, after: GuardedTool])[];
  /** The entry for the new name, if this one spells the old. */
  readonly respell: (entry: string) => string | undefined;
  /** Something else in the project keeps the old name. */
  readonly isShared: boolean;
}

export function guardEdits(project: Project, renaming: GuardedRenaming): Edit[] {
  requireReadable(project, project.settingsAround(), "guards");
  return project.guards().flatMap((guard) => editsIn(project, guard, renaming));
}

function editsIn(project: Project, guard: Guard, { tools, respell, isShared }: GuardedRenaming): Edit[] {
  const { sources, root } = project;
  // The other projects below a guard may have the old name too.
  const keepsOld = isShared || !isWithin(root, guard.folder) || projectsBelow(project).length > 1;
  const entries = (guard.tools?.entries ?? []).map((glob) => {
    const respelt = respell(glob.node.value.slice(Number(glob.isNegated)));
    return { glob, next: respelt && (glob.isNegated ? "!" : "") + respelt };
  });
  const globs = entries.flatMap(({ glob, next }) => (next ? [globOf(next), ...(keepsOld ? [glob] : [])] : [glob]));
  const lost = tools.find(
    ([before, after]) => guard.tools?.matches(toolNames(before)) && !selects(globs, toolNames(after)),
  );
  if (lost) {
    const [before, after] = lost.map(toolNames);
    const { node } =
      guard.tools?.entries.find((glob) => glob.isNegated && glob.matches(after ?? [])) ??
      guard.tools?.entries.find((glob) => glob.matches(before ?? [])) ??
      {};
    throw new Refusal(
      `Nothing was renamed: under the new name, the guard ${quote(node?.value ?? "")} in ${relative(root, guard.node.at.path)} would no longer apply. Choose a name that it covers, or change the guard first.`,
    );
  }
  const known = new Set(entries.map(({ glob }) => glob.node.value));
  return entries.flatMap(({ glob: { node }, next }) => {
    if (!next || (keepsOld && known.has(next))) return [];
    if (!keepsOld) return setText(sources, node.at, next) ?? [];
    const item = jsonAt(sources, node.at);
    return item?.node.parent ? addItems({ ...item, node: item.node.parent }, [next], item.node) : [];
  });
}

/** For a server's or a definition's new name, which starts the full name of each of its tools. */
export function serverGuardEdits(
  project: Project,
  [name, newName]: readonly [string, string],
  tools: readonly string[],
  isShared: boolean,
): Edit[] {
  const [before, after] = [callName(name, ""), callName(newName, "")];
  // Only a wildcard matches the last one, which stands for the tools that no sync has listed.
  const pairs = [...tools.map(sanitizeToolName), "\0"].map(
    (tool) =>
      [
        { name: tool, call: before + tool },
        { name: tool, call: after + tool },
      ] as const,
  );
  const respell = (entry: string): string | undefined =>
    entry.startsWith(before) ? after + entry.slice(before.length) : undefined;
  return guardEdits(project, { tools: pairs, respell, isShared });
}

/** An exception for a definition goes by its id. */
export function exceptionEdits({ sources, guards }: Project, id: string, newId: string): Edit[] {
  return guards()
    .flatMap(({ except }) => except.entries)
    .filter(({ node }) => node.value === id)
    .flatMap(({ node }) => setText(sources, node.at, newId) ?? []);
}
