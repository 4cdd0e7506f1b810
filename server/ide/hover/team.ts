import { groupBy } from "../../base/collections";
import { count } from "../../base/wording";
import { envEntry, mayBeSet } from "../../model/team/env";
import { agentsMatching } from "../../model/team/process-owners";
import type { Agent } from "../../model/team/team";
import { code, link, paragraphs, plain, section } from "../markdown";
import type { FeatureHost } from "../query";
import { agentList } from "./access";
import { heading } from "./tools";

/** Where the value comes from, and never the value. */
export function describeEnvKey(host: FeatureHost, key: string, agents: readonly Agent[]): string {
  const supplyOf = (agent: Agent): string => {
    const entry = envEntry(agent, key);
    if (entry) return `Set in ${link(host, entry.at)}`;
    return mayBeSet(agent, key) ? "Must come from the environment in which Ravel starts" : "Not set in any `.env` file";
  };
  const supplies = [...groupBy(agents, supplyOf)];
  const lines = supplies.map(([supply, users]) => `${supply} for ${agentList(users)}.`);
  return paragraphs(heading(key, "env key"), lines.length > 1 ? section("Supplied by", lines) : lines[0]);
}

export function describeAgent(host: FeatureHost, { id, document, children }: Agent): string {
  const [name, role] = ["name", "role"].map((key) => document?.root.get(key).text());
  return paragraphs(
    heading(name?.value ?? id, id ? `agent ${id}` : "root agent"),
    role && `Role: ${plain(role.value)}`,
    children.length > 0 && `Manages ${count(children.length, "agent")}.`,
    name && `Defined in ${link(host, name.at)}.`,
  );
}

export function describeMember(host: FeatureHost, holder: Agent, name: string): string {
  const agents = agentsMatching(holder, name);
  if (agents.length === 1 && agents[0]) return describeAgent(host, agents[0]);
  return agents.length > 0
    ? `${code(name)} matches several agents: ${agentList(agents)}.`
    : `No agent is called ${code(name)}. It must be this folder's agent or one below it.`;
}
