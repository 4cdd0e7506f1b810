import { memoByObject } from "../../base/memo";
import { FILES } from "../../platform/files";
import type { EnvEntry, EnvFile } from "../../readers/env";
import type { Agent, Team } from "./team";

/** Set on any machine, whether or not the one that runs the check has them. */
const SYSTEM_KEYS = new Set([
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

/** The agent's `.env` files from the root down. The deepest wins. */
export function envChain(agent: Agent): EnvFile[] {
  return agent.lineage().flatMap((holder) => envFileOf(holder) ?? []);
}

export function envEntry(agent: Agent, key: string): EnvEntry | undefined {
  return envChain(agent)
    .findLast((file) => file.entries.has(key))
    ?.entries.get(key);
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
