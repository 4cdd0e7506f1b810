import { callName, pluginCall } from "../../platform/ravel";
import type { Provider } from "../contracts/providers";
import type { Agent } from "../team/team";
import { accessOf, type ToolAccess } from "./access";
import type { Server } from "./servers";

/** A provider as one agent has it. */
export interface Attachment {
  readonly provider: Provider;
  readonly agent: Agent;
  /** Its entry in the agent's `tools.json`. A `plugin.ts` has none. */
  readonly server?: Server;
}

export function attachmentsOf(provider: Provider): Attachment[] {
  return agentsInReach(provider).flatMap((agent): Attachment[] => {
    if (provider.kind === "plugin") return [{ provider, agent }];
    return accessOf(agent)
      .servers.filter(({ name, definition }) =>
        provider.kind === "server" ? name === provider.config.name : definition === provider.definition,
      )
      .map((server) => ({ provider, agent, server }));
  });
}

/** The agents whose `tools.json` could grant a provider's tools. */
export function agentsInReach(provider: Provider): readonly Agent[] {
  if (provider.kind === "server") return [provider.agent];
  if (provider.kind === "plugin") return provider.plugin.users;
  return provider.definition.kind === "mcp_server" ? provider.project.teams.flatMap((team) => team.agents) : [];
}

export function attachedTools({ agent, server }: Attachment): ToolAccess[] {
  return accessOf(agent).tools.filter((tool) => (server ? tool.server === server : tool.family === "plugin"));
}

export function callableTools(attachment: Attachment): ToolAccess[] {
  return attachedTools(attachment).filter(({ policy }) => policy !== "deny");
}

/** The name under which a call to this tool reaches the policy. */
export function attachedCall({ server }: Attachment, tool: string): string {
  return server ? callName(server.name, tool) : pluginCall(tool);
}
