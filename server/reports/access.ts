/** Who may call what, and why: the facts behind `plugwright access` and Show Access. */
import { type Location, startOf } from "../base/location";
import { once } from "../base/memo";
import { type Access, accessOf, type Family, type Ruling, rulingOf, type ToolAccess } from "../model/access/access";
import { actionNamed, type Backing, backingOf } from "../model/team/actions";
import { pendingOf } from "../model/contracts/provider-status";
import { isRisky, type SafetyClass, safetyClassOf } from "../model/access/safety-class";
import { type Server, sourceOfTool } from "../model/access/servers";
import { type CodeVerdict, judgementOf } from "../model/access/verdicts";
import { serverVerdictOf } from "../model/servers/server-verdicts";
import type { Agent } from "../model/team/team";
import { bareName, DEFAULT_BUILTINS, ORG_WRITE_FLAG, SELF_ALLOWED_BUILTINS, SHELL_TOOL } from "../platform/ravel";
import type { Grant } from "../readers/tools-json";

export interface AgentAccess {
  readonly agent: Agent;
  readonly name: string | undefined;
  /** False when a fault in `tools.json` may hide grants or servers. */
  readonly isComplete: boolean;
  readonly tools: readonly ToolEntry[];
  /** The grants that set no tool's policy. */
  readonly idleGrants: readonly IdleGrant[];
  /** The servers whose tools have changed since the contract that `tools` shows. */
  readonly drifted: readonly string[];
  /** Servers that may have more tools than are listed. Those fall to the default. */
  readonly unsynced: readonly (Decision & { readonly server: Server })[];
}

export interface IdleGrant {
  readonly grant: Grant;
  readonly reason: "no-such-tool" | "earlier-grant" | "invalid" | "org-write-flag";
}

export interface Decision extends Omit<Ruling, "decidedBy"> {
  /** Where the policy is written. */
  readonly decidedAt: Location | undefined;
}

export interface ToolEntry extends Decision {
  readonly name: string;
  /** `unknown` for a grant whose tool only a sync would reveal. */
  readonly family: Family | "unknown";
  readonly server: string | undefined;
  readonly at: Location | undefined;
  /** What runs on approval. Only `ask` has one. */
  readonly action: Backing | undefined;
  readonly safety: SafetyClass;
  /** Absent when its code is not in the project. */
  readonly judged: CodeVerdict | undefined;
  /** It runs `auto`, though its declaration or its server's hint speaks against that. */
  readonly isUngated: boolean;
  /** The calls that the Agent SDK allows before Ravel's policy is asked. */
  readonly sdkAllows: string | undefined;
}

export function agentAccess(agent: Agent): AgentAccess {
  const access = accessOf(agent);
  const undecided = access.grants.filter(({ outcome }) => outcome.kind === "undecided");
  return {
    agent,
    name: agent.document?.root.get("name").text()?.value,
    isComplete: agent.config?.isComplete ?? true,
    tools: [...access.tools.map(toolEntry), ...undecided.map(({ grant }) => grantEntry(agent, grant))],
    idleGrants: idleGrants(access),
    drifted: access.servers.filter(({ provider }) => pendingOf(provider)).map(({ name }) => name),
    unsynced: access.servers
      .filter((server) => !server.isSynced)
      .map((server) => ({ server, ...decision(agent, access.defaultRuling) })),
  };
}

function idleGrants({ grants, tools }: Access): IdleGrant[] {
  const deciding = new Set(tools.map(({ grant }) => grant));
  const calls = once(() => new Set(tools.flatMap(({ call }) => [call, bareName(call)])));
  return grants
    .filter(
      ({ grant, outcome }) => !deciding.has(grant) && outcome.kind !== "undecided" && outcome.kind !== "effective",
    )
    .map(({ grant, outcome }) => {
      const name = grant.name.value;
      if (!grant.isValid) return { grant, reason: "invalid" };
      if (outcome.kind === "duplicate" || calls().has(name)) return { grant, reason: "earlier-grant" };
      return { grant, reason: name === ORG_WRITE_FLAG ? "org-write-flag" : "no-such-tool" };
    });
}

function toolEntry(tool: ToolAccess): ToolEntry {
  const { name, family, policy, server } = tool;
  const { reason, grant, decidedAt } = decision(tool.agent, tool);
  // Spelt out, because a spread here is the slowest line in the report on a large team.
  return {
    policy,
    reason,
    grant,
    decidedAt,
    name,
    family,
    server: server?.name,
    at: (tool.facts ?? sourceOfTool(tool))?.name.at ?? server?.provider.config.node.keyAt,
    action: policy === "ask" && !SELF_ALLOWED_BUILTINS.includes(tool.call) ? backingOf(tool) : undefined,
    safety: safetyClassOf(tool),
    judged: judgementOf(tool) ?? serverVerdictOf(server?.source, name),
    isUngated: policy === "auto" && isRisky(tool),
    sdkAllows: tool.isOffered ? allowedBySdk(tool.call) : undefined,
  };
}

function grantEntry(agent: Agent, grant: Grant): ToolEntry {
  return {
    ...decision(agent, rulingOf(grant)),
    name: grant.name.value,
    family: "unknown",
    server: undefined,
    at: undefined,
    action: grant.policy === "ask" ? actionNamed(agent.team, grant.name.value) : undefined,
    safety: safetyClassOf({}),
    judged: undefined,
    isUngated: false,
    sdkAllows: undefined,
  };
}

function decision({ config }: Agent, { policy, grant, reason, decidedBy }: Ruling): Decision {
  const fileStart = reason === "runtime-default" && config ? startOf(config.path) : undefined;
  return { policy, reason, grant: reason === "grant" ? grant : undefined, decidedAt: decidedBy?.at ?? fileStart };
}

function allowedBySdk(call: string): string | undefined {
  if (call === SHELL_TOOL) return "read-only commands";
  if (DEFAULT_BUILTINS.includes(call)) return "calls inside the working directory";
  return SELF_ALLOWED_BUILTINS.includes(call) ? "every call" : undefined;
}
