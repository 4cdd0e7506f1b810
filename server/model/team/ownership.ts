import { memoByObject } from "../../base/memo";
import { child } from "../../base/paths";
import { FILES } from "../../platform/files";
import type { Project } from "./project";
import type { Agent, Plugin, Team } from "./team";

/** What a file is to its project. */
export type Role =
  | { readonly kind: "agent" | "tools" | "process" | "env"; readonly agent: Agent }
  | { readonly kind: "manifest"; readonly team: Team }
  /** A `plugin.ts`, or a module that these plugins load. */
  | { readonly kind: "source"; readonly plugins: readonly Plugin[] }
  | { readonly kind: "definition" | "settings" | "lock" };

export function roleOf(project: Project, path: string): Role | undefined {
  const placed = placedFiles(project).get(path);
  if (placed) return placed;
  const plugins = project.plugins.filter((plugin) => plugin.facts.modules.includes(path));
  return plugins.length > 0 ? { kind: "source", plugins } : undefined;
}

/** Every file that the check of a project reads. */
export function filesOf(project: Project): string[] {
  const placed = [...placedFiles(project)].filter(
    ([path, { kind }]) => (kind !== "settings" && kind !== "lock") || project.sources.text(path),
  );
  return [...new Set([...placed.map(([path]) => path), ...project.plugins.flatMap((plugin) => plugin.facts.modules)])];
}

const AGENT_FILES = ["agent", "tools", "env"] as const;

/** The files that get their role from where they lie. */
const placedFiles = memoByObject((project: Project): ReadonlyMap<string, Role> => {
  const roles = new Map<string, Role>();
  for (const team of project.teams) {
    for (const agent of team.agents) {
      const { folder, files, processes } = agent.layout;
      for (const kind of AGENT_FILES)
        if (files.includes(FILES[kind])) roles.set(child(folder, FILES[kind]), { kind, agent });
      for (const path of processes) roles.set(path, { kind: "process", agent });
    }
    if (team.root.layout.files.includes(FILES.manifest))
      roles.set(child(team.folder, FILES.manifest), { kind: "manifest", team });
  }
  for (const path of project.layout.definitions) roles.set(path, { kind: "definition" });
  for (const kind of ["settings", "lock"] as const) roles.set(child(project.root, FILES[kind]), { kind });
  return roles;
});
