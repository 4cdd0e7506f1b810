import { SECRET_VARIABLE_PREFIX } from "../../schemas/runs";
import { isSecretName, looksLikeCredential } from "../base/secrets";
import { envChain, envFileOf } from "../model/team/env";
import type { Agent, Team } from "../model/team/team";
import { secretsIn } from "./redactor";

export type Variables = Readonly<Record<string, string | undefined>>;

/** The environment of Ravel's own process: the root `.env`, below whatever is already set. */
export function processVariables(team: Team): Variables {
  const inherited = Object.entries(process.env).filter(([key]) => !key.startsWith(SECRET_VARIABLE_PREFIX));
  const root = [...(envFileOf(team.root)?.entries.values() ?? [])].map(({ key, value }) => [key, value] as const);
  return Object.fromEntries([...root, ...inherited]);
}

/** What an agent's tools and headers can be given: its `.env` chain, above the process environment. */
export function agentVariables(agent: Agent): Variables {
  return { ...processVariables(agent.team), ...Object.fromEntries(chainEntries(agent)) };
}

/** The values of those keys that are set. */
export function pick(variables: Variables, keys: readonly string[]): Record<string, string> {
  return Object.fromEntries(keys.flatMap((key) => (variables[key] === undefined ? [] : [[key, variables[key]]])));
}

/** The secrets that code run for this agent can reach. `named` are the keys that the provider asks for. */
export function secretsAround(agent: Agent, named: readonly string[]): string[] {
  const inherited = Object.entries(process.env).flatMap(([key, value = ""]) =>
    named.includes(key) || (isSecretName(key) && looksLikeCredential(value)) ? [[key, value] as const] : [],
  );
  return [...chainEntries(agent), ...inherited].flatMap(([key, value]) => secretsIn(key, value));
}

function chainEntries(agent: Agent): (readonly [string, string])[] {
  return envChain(agent).flatMap((file) => [...file.entries.values()].map(({ key, value }) => [key, value] as const));
}
