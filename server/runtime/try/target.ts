import type { Policy } from "../../../schemas/tools-json";
import { isRecord } from "../../base/collections";
import { didYouMean, list, nearMiss, quote } from "../../base/wording";
import { accessOf, type ToolAccess } from "../../model/access/access";
import { toolsOf } from "../../model/team/catalog";
import { pluginProvider, type Provider } from "../../model/contracts/providers";
import { declaredSafety, type Server } from "../../model/access/servers";
import type { Agent } from "../../model/team/team";
import { bareName, callName, pluginCall, RUNTIME_SERVERS } from "../../platform/ravel";
import { inspect } from "../inspect";
import { loadPlugin } from "../plugin";
import { ProviderError, type RunOptions } from "../run";

/** A tool as one agent has it. Its `contract` is what the provider has now, unless the policy is `deny`. */
export interface TriedTool extends ToolAccess {
  readonly policy: Policy;
  readonly warnings: readonly string[];
  /** Why a plugin tool's own schema refuses the input. */
  readonly inputFaults?: readonly string[];
}

/** Finds a tool by its bare or full name. A provider is started only if the agent might be allowed the call. */
export async function findTarget(agent: Agent, name: string, input: unknown, options: RunOptions): Promise<TriedTool> {
  const candidates = candidatesFor(agent, name);
  const found: TriedTool[] = [];
  for (const candidate of candidates) {
    const { policy } = candidate;
    if (policy === undefined) throw new Error("The agent's tools.json is not valid. Run `plugwright check`.");
    const listed = policy === "deny" ? { warnings: [] } : await listing(candidate, input, options);
    if (listed) found.push({ ...candidate, policy, ...listed });
  }
  const allowed = found.filter(({ policy }) => policy !== "deny");
  if (allowed.length > 1) {
    throw new Error(
      `${quote(name)} names several tools. Choose ${list(
        allowed.map(({ call }) => quote(call)),
        "or",
      )}.`,
    );
  }
  const [target = found[0]] = allowed;
  if (target) return target;
  const tools = accessOf(agent).tools;
  if (tools.some((tool) => tool.runtime && tool.name === name)) {
    throw new Error(`${quote(name)} is built into Ravel. Only plugin and MCP tools can be tried.`);
  }
  const names = [...tools.map((tool) => tool.name), ...(agent.plugin ? toolsOf(agent.plugin).byName.keys() : [])];
  throw new Error(`This agent has no tool named ${quote(name)}.${didYouMean(nearMiss(name, names))}`);
}

/** The tools known to have the name; or, failing that, each place where one that is not known yet might be. */
function candidatesFor(agent: Agent, name: string): ToolAccess[] {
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

function providerOf({ server, agent }: ToolAccess): Provider {
  if (server) return server.provider;
  if (!agent.plugin) throw new Error("This agent has no plugin.");
  return pluginProvider(agent.plugin);
}

async function listing(
  tool: ToolAccess,
  input: unknown,
  options: RunOptions,
): Promise<Pick<TriedTool, "name" | "contract" | "warnings" | "inputFaults"> | undefined> {
  const provider = providerOf(tool);
  if (provider.kind === "plugin") {
    const check = isRecord(input) ? { input } : undefined;
    const loading = loadPlugin(provider.plugin, { ...options, onlyTool: tool.name }, { check }, tool.agent);
    const { writtenContract, warnings, inputFaults } = await loading.catch((error: unknown) => {
      throw error instanceof ProviderError
        ? new ProviderError(`${provider.id}: ${error.message}`, error.location)
        : error;
    });
    const [contract] = writtenContract.tools;
    return contract && { name: contract.name, contract, warnings, inputFaults };
  }
  const [inspection] = await inspect([provider], { ...options, includeDisabled: true });
  if (!inspection?.contract) throw new ProviderError(`${provider.id}: ${inspection?.error}`, inspection?.location);
  const server = tool.server?.name ?? RUNTIME_SERVERS.plugin;
  const contract = inspection.contract.tools.find(({ name }) => callName(server, name) === tool.call);
  return contract && { name: contract.name, contract, warnings: inspection.warnings };
}

export function reasonFor({ reason, grant, isOffered, policy, call }: TriedTool): string {
  if (reason === "invisible") return "Ravel's client does not see this tool.";
  if (grant) return `The grant ${quote(grant.name.value)} sets ${quote(policy)}.`;
  if (!isOffered) return `No grant is named ${quote(bareName(call))}, so the agent is not offered it.`;
  const source = reason === "default-policy" ? '"defaultPolicy"' : "Ravel's default";
  return `No grant matches it, and ${source} is ${quote(policy)}.`;
}
