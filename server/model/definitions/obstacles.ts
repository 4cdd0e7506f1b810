/** What keeps a definition from being exported or published. */
import type { Severity } from "../../../schemas/settings";
import { groupBy, uniqueBy } from "../../base/collections";
import { locationKey, startOf } from "../../base/location";
import type { DefinitionDocument } from "../../readers/definition";
import type { Note } from "../../readers/facts/code";
import type { Project } from "../team/project";
import { contentFileOf } from "./content";
import type { PluginNode } from "./dependencies";
import { refusalsOf } from "./refusals";

export interface CheckFinding extends Note {
  readonly code: string;
  readonly severity: Severity;
}

/**
 * What RevoEngine refuses, whatever the settings, and what `check` reports as an error or a secret.
 * A disabled dependency is no obstacle: it must be possible to switch off a plugin that others use.
 */
export function obstacleFinder(
  project: Project,
  findings: readonly CheckFinding[],
): (definition: DefinitionDocument) => Note[] {
  const blocking = findings.filter(({ severity, code }) => severity === "error" || code === "inline-secret");
  const byFile = groupBy(blocking, ({ at }) => at.path);
  return (definition) => {
    const paths = [definition.path, contentFileOf(project, definition)?.path];
    const faults = [
      ...paths.flatMap((path) => (path ? (byFile.get(path) ?? []) : [])),
      ...refusalsOf(definition, project).filter(({ stage }) => stage !== "load"),
    ];
    if (faults.length === 0 && (!definition.id || definition.isBroken))
      return [{ at: startOf(definition.path), message: 'The definition has no "id" that can be read.' }];
    const notes = faults.map(({ at, code, message }) => ({ at, message: `${message} (${code})` }));
    return uniqueBy(notes, ({ at, message }) => `${locationKey(at)} ${message}`);
  };
}

/** Why a dependency can never get a UUID from this project, as a sentence. Undefined if it can. */
export function whyNeverCreated(target: PluginNode | undefined): string | undefined {
  if (!target) return "No definition has that id.";
  if (target.plugin) return "It is a plugin.ts, which RevoEngine cannot load. Remove the dependency.";
  return target.state === "deleted" ? "It is deleted. Restore it, or remove the dependency." : undefined;
}
