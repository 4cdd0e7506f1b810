import { isDefined } from "../../base/collections";
import { memoByObject } from "../../base/memo";
import { child } from "../../base/paths";
import { FILES } from "../../platform/files";
import type { EnvEntry, EnvFile } from "../../readers/env";
import type { Agent, Team } from "./team";

/** Set on any machine, whether or not the one that runs the check has them. */
export const SYSTEM_KEYS = new Set([
  "HOME",
  "PATH",
  "PWD",
  "USER",
  "USERPROFILE",
  "APPDATA",
  "TMPDIR",
  "TEMP",
  "LANG",
  "SHELL",
]);

export function envFileOf(agent: Agent): EnvFile | undefined {
  return agent.read(FILES.env, agent.team.project.sources.env);
}

/** The `.env` of the folder from which Ravel is started, if that is not the team's own. */
export function startEnvFile({ folder, project: { sources } }: Team): EnvFile | undefined {
  const start = sources.startFolder(folder);
  return start === folder ? undefined : sources.env(child(start, FILES.env));
}

/** The `.env` files that reach an agent: the start folder's, then the team's from the root down. The last wins. */
export function envChain(agent: Agent): EnvFile[] {
  return [startEnvFile(agent.team), ...agent.lineage().map(envFileOf)].filter(isDefined);
}

export function envEntry(agent: Agent, key: string): EnvEntry | undefined {
  return envChain(agent)
    .findLast((file) => file.entries.has(key))
    ?.entries.get(key);
}

/** The agent's own value, where that is not the one that an action gets. */
export function overridingEntry(agent: Agent, key: string): EnvEntry | undefined {
  const entry = envEntry(agent, key);
  return entry?.value === envEntry(agent.team.root, key)?.value ? undefined : entry;
}

/** False only when no file in the chain, and nothing in the process environment, can supply the key. */
export function mayBeSet(agent: Agent, key: string): boolean {
  return (
    envChain(agent).some((file) => !file.isComplete || file.entries.has(key)) ||
    SYSTEM_KEYS.has(key) ||
    agent.team.project.sources.processEnv.has(key)
  );
}

export const envFilesOf = memoByObject((team: Team): EnvFile[] =>
  team.agents.flatMap((agent) => envFileOf(agent) ?? []),
);
