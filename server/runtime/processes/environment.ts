import { SECRET_VARIABLE_PREFIX } from "../../../schemas/runs";
import { envFileOf, startEnvFile } from "../../model/team/env";
import type { Agent, Team } from "../../model/team/team";
import type { EnvFile } from "../../readers/env";

export type Variables = Readonly<Record<string, string | undefined>>;

/** The environment of Ravel's own process: what is already set, else the start folder's `.env`, else the root's. */
export function processVariables(team: Team): Variables {
  return overlay(variablesIn(envFileOf(team.root)), variablesIn(startEnvFile(team)), inheritedVariables());
}

/** Our own environment, without the secrets that were given to us alone. */
export function inheritedVariables(): Variables {
  const entries = Object.entries(process.env);
  return Object.fromEntries(entries.filter(([key]) => !comparable(key).startsWith(SECRET_VARIABLE_PREFIX)));
}

/** What an agent's tools and headers can be given: the team's `.env` files down to it, above the process environment. */
export function agentVariables(agent: Agent): Variables {
  return overlay(processVariables(agent.team), ...agent.lineage().map((holder) => variablesIn(envFileOf(holder))));
}

/** Of two variables with one name, the later wins. */
export function overlay(...layers: readonly Variables[]): Variables {
  const entries = layers.flatMap((layer) => Object.entries(layer));
  return Object.fromEntries(new Map(entries.map((entry) => [comparable(entry[0]), entry])).values());
}

export function valueIn(variables: Variables, key: string): string | undefined {
  return Object.entries(variables).find(([name]) => comparable(name) === comparable(key))?.[1];
}

/** The values of those keys that are set. */
export function pick(variables: Variables, keys: readonly string[]): Record<string, string> {
  return Object.fromEntries(
    keys.flatMap((key) => {
      const value = valueIn(variables, key);
      return value === undefined ? [] : [[key, value]];
    }),
  );
}

function variablesIn(file: EnvFile | undefined): Variables {
  return Object.fromEntries([...(file?.entries.values() ?? [])].map(({ key, value }) => [key, value]));
}

/** On Windows, `Path` and `PATH` are one variable. */
function comparable(name: string): string {
  return process.platform === "win32" ? name.toUpperCase() : name;
}
