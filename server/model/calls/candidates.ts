import { callName, pluginCall, RUNTIME_SERVERS } from "../../platform/ravel";
import { accessOf } from "../access/access";
import { declaredSafety, type Server } from "../access/servers";
import type { ToolAccess } from "../access/tools";
import { toolsOf } from "../team/catalog";
import type { Agent } from "../team/team";

/** The tools known to have the name; or, failing that, each place where one that is not known yet might be. */
export function candidatesFor(agent: Agent, name: string): ToolAccess[] {
  const access = accessOf(agent);
  const catalog = agent.plugin && toolsOf(agent.plugin);
  const known = access.tools.filter((tool) => !tool.runtime && (tool.name === name || tool.call === name));
  if (known.length > 0) return known;

  const nameUnder = (server: string): string | undefined => {
    const prefix = callName(server, "");
    return name.startsWith(prefix) ? name.slice(prefix.length) : name.startsWith("mcp__") ? undefined : name;
  };
  const own = nameUnder(RUNTIME_SERVERS.plugin);
  const isGranted = agent.config?.grants.some((grant) => grant.name.value === own) ?? false;
  const inPlugin = (tool: string): ToolAccess => {
    const call = pluginCall(tool);
    const ruling = isGranted ? access.rulingFor(call) : { ...access.defaultRuling, policy: "deny" as const };
    return { name: tool, call, family: "plugin", description: undefined, agent, isOffered: isGranted, ...ruling };
  };
  const onServer = (server: Server, tool: string): ToolAccess => {
    const call = callName(server.name, tool);
    const safety = server.definition && declaredSafety(server.definition, tool);
    return {
      name: tool,
      call,
      family: "mcp",
      description: undefined,
      agent,
      isOffered: true,
      server,
      safety,
      ...access.rulingFor(call),
    };
  };
  if (own !== undefined && catalog?.byName.has(own)) return [inPlugin(own)];
  return [
    ...(own !== undefined && isGranted && catalog?.isComplete === false ? [inPlugin(own)] : []),
    ...access.servers.flatMap((server) => {
      const tool = nameUnder(server.name);
      return tool === undefined ? [] : [onServer(server, tool)];
    }),
  ];
}
