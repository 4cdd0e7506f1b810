/** What Ravel made of a plugin when it last started. */
import { child } from "../../base/paths";
import { FILES } from "../../platform/files";
import type { Plugin, Team } from "../team/team";

export interface Load {
  /** In milliseconds since 1970. */
  readonly time: number;
  /** Masked. Absent when the plugin loaded. */
  readonly error: string | undefined;
  /** A module that was saved after that time. */
  readonly changedModule: string | undefined;
}

export function hasRun({ project, folder }: Team): boolean {
  return project.sources.list(folder).folders.includes(FILES.ravelState);
}

export function stateFile({ folder }: Team, name: string): string {
  return child(child(folder, FILES.ravelState), name);
}

/** Undefined when the end of the log does not tell. */
export function lastLoadOf(plugin: Plugin): Load | undefined {
  const { team, owner } = plugin;
  const { sources } = team.project;
  const event = hasRun(team) ? sources.pluginLoads(stateFile(team, FILES.auditLog)).get(owner.id) : undefined;
  if (!event) return undefined;
  const { type, at: time, data } = event;
  const error = type === "plugin.loaded" ? undefined : sources.masked(owner, data.error ?? "");
  return { time, error, changedModule: moduleChangedAfter(plugin, time) };
}

/** Ravel records no hash, so the times of the files must tell. */
export function moduleChangedAfter({ facts, team }: Plugin, time: number): string | undefined {
  return facts.modules.find((path) => (team.project.sources.stamp(path)?.modified ?? 0) > time);
}
