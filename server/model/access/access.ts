import { firstBy } from "../../base/collections";
import { memoByObject } from "../../base/memo";
import {
  bareName,
  callName,
  DEFAULT_BUILTINS,
  IMPLIED_POLICY,
  isDroppedByClient,
  pluginCall,
  RUNTIME_SERVERS,
  runtimeToolFor,
} from "../../platform/ravel";
import type { Grant, ServerConfig, ToolsConfig } from "../../readers/tools-json";
import { toolsOf } from "../team/catalog";
import { lockedToolsOf } from "../team/locked-tools";
import { type JudgedGrant, judgeGrants, type GrantOutcome } from "./grants";
import { declaredSafety, type Server, serverOf, toolsOn } from "./servers";
import type { AvailableTools, Ruling, Tool, ToolAccess } from "./tools";
import type { Agent, Plugin } from "../team/team";

export type { Family, Ruling, Tool, ToolAccess } from "./tools";

export interface Access extends AvailableTools {
  readonly grants: readonly JudgedGrant[];
}

/** Ravel's own resolution of an agent's `tools.json`. */
export const accessOf = memoByObject((agent: Agent): Access => {
  const config = agent.config;
  const isReadable = config === undefined || !config.isBroken;
  const grants = isReadable ? (config?.grants ?? []) : [];
  const firstOfName = firstBy(grants, (grant) => grant.name.value);
  const defaultRuling = defaultRulingOf(config);
  const rulingFor = policyTable(firstOfName, defaultRuling);
  const withRuling = (tool: Tool, isOffered: boolean): ToolAccess => {
    const { policy, grant, reason, decidedBy } = rulingFor(tool.call);
    const isInvisible = !isOffered && tool.server !== undefined;
    // Spelt out, because a spread here is the slowest line in the check of a large team.
    const { name, call, family, description, safety, runtime, facts, server, contract } = tool;
    return {
      name,
      call,
      family,
      description,
      safety,
      runtime,
      facts,
      server,
      contract,
      agent,
      isOffered,
      grant,
      reason: isInvisible ? "invisible" : reason,
      decidedBy: isInvisible ? undefined : decidedBy,
      policy: isOffered ? policy : "deny",
    };
  };

  const inProcess = new Map<string, ToolAccess>();
  const add = (tool: Tool, isOffered: boolean): void => {
    if (!inProcess.get(tool.call)?.isOffered) inProcess.set(tool.call, withRuling(tool, isOffered));
  };
  for (const grant of grants)
    for (const tool of inProcessTools(agent, grant.name.value)) add(tool, grant.policy !== "deny");
  if (config?.offersDefaultBuiltins ?? true) for (const tool of READ_ONLY_BUILTINS) add(tool, true);

  const tools = [...inProcess.values()];
  const configs = isReadable ? (config?.servers ?? []) : [];
  const isReplaced = (server: ServerConfig): boolean =>
    tools.some((tool) => tool.isOffered && tool.call.startsWith(callName(server.name, "")));
  const replacedServers = configs.filter(isReplaced);
  const servers = configs
    .filter((server) => !replacedServers.includes(server))
    .map((server) => serverOf(agent, server));
  for (const server of servers) {
    for (const tool of serverTools(server, grants))
      tools.push(withRuling(tool, !server.contract?.invisible?.includes(tool.name) && !isDroppedByClient(tool.call)));
  }
  const judged = judgeGrants(agent, { tools, servers, replacedServers, rulingFor, defaultRuling }, firstOfName);
  return { tools, servers, replacedServers, rulingFor, defaultRuling, grants: judged };
});

export function outcomeOfGrant(agent: Agent, grant: Grant): GrantOutcome | undefined {
  return accessOf(agent).grants.find((judged) => judged.grant === grant)?.outcome;
}

/** Whether a call may get through to a tool that no sync has named yet. */
export function mayHideCallable({ isSynced, provider: { agent } }: Server): boolean {
  if (isSynced) return false;
  const access = accessOf(agent);
  return (
    access.defaultRuling.policy !== "deny" ||
    access.grants.some(({ grant, outcome }) => outcome.kind === "undecided" && grant.policy !== "deny")
  );
}

export function rulingOf(grant: Grant): Ruling {
  return { policy: grant.policy, grant, reason: "grant", decidedBy: grant.name };
}

const BUILTIN_RULING: Ruling = { policy: "auto", grant: undefined, reason: "default-builtin", decidedBy: undefined };

function defaultRulingOf(config: ToolsConfig | undefined): Ruling {
  const policy = !config ? IMPLIED_POLICY : config.isBroken ? undefined : config.defaultPolicy;
  const written = config?.root.get("defaultPolicy");
  return written?.exists
    ? { policy, grant: undefined, reason: "default-policy", decidedBy: written }
    : { policy, grant: undefined, reason: "runtime-default", decidedBy: undefined };
}

function policyTable(firstOfName: ReadonlyMap<string, Grant>, fallback: Ruling): AvailableTools["rulingFor"] {
  return (call) => {
    const full = firstOfName.get(call);
    const bare = firstOfName.get(bareName(call));
    // The earlier of the two in the list decides.
    const grant = full && bare && Number(bare.node.key) < Number(full.node.key) ? bare : (full ?? bare);
    if (grant) return rulingOf(grant);
    if (!DEFAULT_BUILTINS.includes(bareName(call))) return fallback;
    return call === bareName(call) ? BUILTIN_RULING : { ...BUILTIN_RULING, reason: "builtin-name" };
  };
}

const READ_ONLY_BUILTINS = DEFAULT_BUILTINS.flatMap(runtimeTools);

/** The built-in, office, memory and plugin tools that a grant of this name would offer. */
export function inProcessTools(agent: Agent, name: string): readonly Tool[] {
  return (agent.plugin && toolsByGrantName(agent.plugin).get(name)) ?? runtimeTools(name);
}

/** Made once for all the agents that share a plugin. */
const toolsByGrantName = memoByObject((plugin: Plugin): ReadonlyMap<string, readonly Tool[]> => {
  const entries = [...toolsOf(plugin).byName].map(([name, facts]): [string, Tool[]] => {
    const { safety = facts?.safety, contract } = (facts ? undefined : lockedToolsOf(plugin).get(name)) ?? {};
    const description = facts?.description?.value ?? contract?.description;
    const tool: Tool = { name, call: pluginCall(name), family: "plugin", description, safety, facts, contract };
    return [name, [tool, ...runtimeTools(name)]];
  });
  return new Map(entries);
});

function runtimeTools(grantName: string): Tool[] {
  const runtime = runtimeToolFor(grantName);
  if (!runtime) return [];
  const { name, family, description } = runtime;
  return [
    { name, call: family === "builtin" ? name : callName(RUNTIME_SERVERS[family], name), family, description, runtime },
  ];
}

function serverTools(server: Server, grants: readonly Grant[]): Tool[] {
  const grantNames = grants.map((grant) => grant.name.value);
  return toolsOn(server, grantNames).map(({ name, contract }) => ({
    name,
    call: callName(server.name, name),
    family: "mcp",
    description: contract?.description,
    safety: server.definition && declaredSafety(server.definition, name),
    server,
    contract,
  }));
}
