import type { Agent } from "./team";

/** The names by which a process may call an agent its owner. */
export function ownerNames(agent: Agent): string[] {
  const root = agent.document?.root;
  return [agent.id, root?.get("role").text()?.value, root?.get("name").text()?.value].flatMap((name) => name || []);
}

/** The agents that `owner` matches for a process that `holder` defines. Ravel needs exactly one. */
export function agentsMatching(holder: Agent, owner: string): Agent[] {
  const wanted = owner.trim().toLowerCase();
  return holder.subtree().filter((agent) => ownerNames(agent).some((name) => name.toLowerCase() === wanted));
}

/** False while an `agent.md` is missing or half typed, since that one may be the agent that a name means. */
export function areAllNamed(agents: readonly Agent[]): boolean {
  return agents.every(({ document }) => document?.root.get("name").text());
}
