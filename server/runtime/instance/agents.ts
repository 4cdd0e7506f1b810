import { didYouMean, list, nearMiss, quote } from "../../base/wording";
import type { AgentSummary } from "../../../schemas/remote";
import { isRegistryId } from "../../platform/revoengine";
import { ROUTES } from "../../platform/revoengine/api";
import { AGENT, AGENT_PAGE, type InstanceAgent } from "../../platform/revoengine/replies";
import type { Instance } from "./client";

export function listAgents(instance: Instance): Promise<AgentSummary[]> {
  return instance.list(ROUTES.agents, AGENT_PAGE, ({ agentId }) => agentId);
}

export async function findAgent(instance: Instance, nameOrUuid: string): Promise<InstanceAgent> {
  const uuid = isRegistryId(nameOrUuid) ? nameOrUuid : await uuidOfAgent(instance, nameOrUuid);
  return instance.get(ROUTES.agent(uuid), AGENT);
}

async function uuidOfAgent(instance: Instance, name: string): Promise<string> {
  const agents = await listAgents(instance);
  const named = agents.filter((agent) => agent.name === name).map(({ agentId }) => agentId);
  const [only, another] = named;
  if (only && !another) return only;
  if (another) throw new Error(`Several Agents are called ${quote(name)}. Give the UUID of one: ${list(named, "or")}.`);
  const names = agents.map((agent) => instance.redactor.text(agent.name));
  const choices = names.length > 0 ? ` Its Agents are ${list(names.map(quote), "and", 10)}.` : "";
  throw new Error(`The instance has no Agent called ${quote(name)}.${didYouMean(nearMiss(name, names)) || choices}`);
}
