import { SECRET_VARIABLE_PREFIX } from "../../schemas/runs";
import { envChain, envFileOf } from "../model/team/env";
import type { Agent, Team } from "../model/team/team";

export type Variables = Readonly<Record<string, string | undefined>>;

/** The environment of Ravel's own process: the root `.env`, below whatever is already set. */
export function processVariables(team: Team): Variables {
  const root = [...(envFileOf(team.root)?.entries.values() ?? [])].map(({ key, value }) => [key, value] as const);
  return { ...Object.fromEntries(root), ...inheritedVariables() };
}

/** Our own environment, without the secrets that were given to us alone. */
export function inheritedVariables(): Variables {
  return Object.fromEntries(Object.entries(process.env).filter(([key]) => !key.startsWith(SECRET_VARIABLE_PREFIX)));
}

/** What an agent's tools and headers can be given: its `.env` chain, above the process environment. */
export function agentVariables(agent: Agent): Variables {
  return { ...processVariables(agent.team), ...Object.fromEntries(chainEntries(agent)) };
}

/** The values of those keys that are set. */
export function pick(variables: Variables, keys: readonly string[]): Record<string, string> {
  return Object.fromEntries(keys.flatMap((key) => (variables[key] === undefined ? [] : [[key, variables[key]]])));
}

function chainEntries(agent: Agent): (readonly [string, string])[] {
  return envChain(agent).flatMap((file) => [...file.entries.values()].map(({ key, value }) => [key, value] as const));
}
