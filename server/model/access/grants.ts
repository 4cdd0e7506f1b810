import { groupBy } from "../../base/collections";
import { getOrAdd, once } from "../../base/memo";
import {
  bareName,
  callName,
  DEFAULT_BUILTINS,
  ORG_WRITE_FLAG,
  pluginCall,
  sanitizeName,
  SELF_ALLOWED_BUILTINS,
} from "../../platform/ravel";
import type { Grant } from "../../readers/tools-json";
import type { AvailableTools, ToolAccess } from "./tools";
import { toolsOf } from "../team/catalog";
import type { Server } from "./servers";
import type { Agent } from "../team/team";

/** What becomes of a grant. It has one outcome, so that one cause never shows as a cascade of findings. */
export type GrantOutcome =
  /** It gives these tools the policy that it states. */
  | { readonly kind: "effective"; readonly tools: readonly ToolAccess[] }
  | { readonly kind: "duplicate"; readonly first: Grant }
  /** An earlier grant of the tool's other name sets another policy. */
  | { readonly kind: "shadowed"; readonly tool: ToolAccess }
  /** It is meant for this tool, never matches it, and another policy results. */
  | { readonly kind: "misspelt"; readonly tool: ToolAccess }
  /** No call can have this name, so the tools of these servers keep the default. */
  | { readonly kind: "unmatchable"; readonly servers: readonly Server[] }
  /** The Agent SDK allows the tool before Ravel's policy is asked. */
  | { readonly kind: "self-allowed"; readonly tool: ToolAccess }
  | { readonly kind: "unknown" }
  /** It may name a tool that only a sync or a run would reveal. */
  | { readonly kind: "undecided" }
  /** It is invalid, or changes nothing and harms nothing. */
  | { readonly kind: "idle" };

export interface JudgedGrant {
  readonly grant: Grant;
  readonly outcome: GrantOutcome;
}

/** `firstOfName` holds the first grant of each name. */
export function judgeGrants(
  agent: Agent,
  access: AvailableTools,
  firstOfName: ReadonlyMap<string, Grant>,
): JudgedGrant[] {
  const { config } = agent;
  if (!config || config.isBroken) return [];
  const governed = groupBy(access.tools, (tool) => tool.grant);
  const toolsLike = once(() => indexBySpelling(access));
  return config.grants.map((grant) => {
    const first = firstOfName.get(grant.name.value) ?? grant;
    const tools = governed.get(grant);
    if (!grant.isValid) return { grant, outcome: { kind: "idle" } };
    if (first !== grant) return { grant, outcome: { kind: "duplicate", first } };
    return { grant, outcome: tools ? matching(grant, tools) : matchingNothing(agent, access, grant, toolsLike()) };
  });
}

function matching(grant: Grant, tools: readonly ToolAccess[]): GrantOutcome {
  const tool = tools.find(({ call, isOffered }) => isOffered && SELF_ALLOWED_BUILTINS.includes(call));
  const isGate = grant.policy === "ask" || (grant.policy === "deny" && DEFAULT_BUILTINS.includes(grant.name.value));
  return tool && isGate ? { kind: "self-allowed", tool } : { kind: "effective", tools };
}

/** The tools that a grant of some name could be about, in their order. It may give more than those. */
type ToolLookup = (name: string) => readonly ToolAccess[];

/** Spares each of thousands of stale grants a walk over every tool. */
function indexBySpelling({ tools, servers }: AvailableTools): ToolLookup {
  const index = new Map<string, ToolAccess[]>();
  for (const tool of tools) {
    for (const key of new Set([bareName(tool.call), ...spellingsOf(tool)].map(fold)))
      getOrAdd(index, key, () => []).push(tool);
  }
  const isPatternLike = (name: string): boolean =>
    /[*(]/.test(name) || servers.some((server) => callName(server.name, "") === `${name}__`);
  return (name) => (isPatternLike(name) ? tools : (index.get(fold(name)) ?? []));
}

function spellingsOf({ name, call, server }: ToolAccess): string[] {
  return server ? [name, call, `${server.name}_${name}`, `${server.name}__${name}`] : [name, call];
}

function fold(name: string): string {
  return sanitizeName(name).toLowerCase();
}

function matchingNothing(agent: Agent, access: AvailableTools, grant: Grant, toolsLike: ToolLookup): GrantOutcome {
  const name = grant.name.value;
  if (name === ORG_WRITE_FLAG) return { kind: "idle" };
  const differs = (tool: ToolAccess): boolean =>
    tool.isOffered && tool.policy !== undefined && tool.policy !== grant.policy;
  const mayNameMore = mayNameHiddenTool(agent, access, name);

  const similar = toolsLike(name);
  const outranked = similar.filter(({ call }) => call === name || bareName(call) === name);
  if (outranked.length > 0) {
    const tool = outranked.find(differs);
    return tool && !mayNameMore ? { kind: "shadowed", tool } : { kind: "idle" };
  }
  const meant = similar.filter((tool) => isMeantFor(name, tool));
  // A tool with a grant of its own is a deliberate exception to the wildcard, so it is not reported.
  const lost = meant.find((tool) => differs(tool) && !(tool.grant && isPattern(name)));
  if (lost && (!mayNameMore || (lost.policy === "auto" && !DEFAULT_BUILTINS.includes(lost.call)))) {
    return { kind: "misspelt", tool: lost };
  }
  if (mayNameMore) return { kind: "undecided" };

  const servers = access.servers.filter((server) => !server.isSynced && isAimedAt(name, server));
  const { policy } = access.defaultRuling;
  if (servers.length > 0)
    return policy && policy !== grant.policy ? { kind: "unmatchable", servers } : { kind: "idle" };
  const offered = meant.filter((tool) => tool.family !== "mcp" && tool.name.toLowerCase() === name.toLowerCase());
  if (offered.some((tool) => tool.family === "builtin" || tool.name === name))
    return { kind: "effective", tools: offered };
  return { kind: "unknown" };
}

function mayNameHiddenTool(agent: Agent, { servers }: AvailableTools, name: string): boolean {
  if (!agent.config?.isComplete) return true;
  if (name !== sanitizeName(name)) return false;
  const hasHiddenPluginTools = agent.plugin !== undefined && !toolsOf(agent.plugin).isComplete;
  if (name.startsWith("mcp__")) return hasHiddenPluginTools && name.startsWith(pluginCall(""));
  return hasHiddenPluginTools || (!name.includes("__") && servers.some((server) => !server.isSynced));
}

/** Whether the name can only be an attempt to name this server's tools. */
function isAimedAt(name: string, server: Server): boolean {
  if (name.startsWith("mcp__"))
    return name === `mcp__${server.name}` || name.startsWith(`mcp__${server.name}__`) || name === "mcp__*";
  return !name.includes("(");
}

function isPattern(name: string): boolean {
  return name.includes("*") || /^mcp__(?:(?!__).)+$/.test(name);
}

/** Whether a reader would take the grant to be about this tool. */
function isMeantFor(name: string, tool: ToolAccess): boolean {
  if (tool.family === "builtin") return name.replace(/\(.*/, "").toLowerCase() === tool.name.toLowerCase();
  if (!tool.server) return name === tool.name;
  const [stem = "", ...rest] = name.split("*");
  if (rest.length === 1 && rest[0] === "") return tool.call.startsWith(stem) || tool.name.startsWith(stem);
  return spellingsOf(tool).map(fold).includes(fold(name)) || `${name}__` === callName(tool.server.name, "");
}
