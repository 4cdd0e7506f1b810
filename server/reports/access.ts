/** Who may call what, and why: the facts behind `plugwright access` and Show Access. */
import type { Intent } from "../../schemas/safety";
import { type Location, startOf } from "../base/location";
import { memoByObject } from "../base/memo";
import { accessOf, type Family, type Ruling, rulingOf, type ToolAccess } from "../model/access/access";
import { actionNamed, type Backing, backingOf } from "../model/team/actions";
import { pendingOf } from "../model/contracts/provider-status";
import { harmOf, hintOf, riskOf } from "../model/access/safety";
import type { Server } from "../model/access/servers";
import { type JudgedTool, judgementOf } from "../model/access/verdicts";
import type { Agent } from "../model/team/team";
import { DEFAULT_BUILTINS, SELF_ALLOWED_BUILTINS } from "../platform/ravel";
import type { Grant } from "../readers/tools-json";

export interface AgentAccess {
  readonly agent: Agent;
  readonly name: string | undefined;
  /** False when a fault in `tools.json` may hide grants or servers. */
  readonly isComplete: boolean;
  readonly tools: readonly ToolEntry[];
  /** The servers whose tools have changed since the contract that `tools` shows. */
  readonly drifted: readonly string[];
  /** Servers that may have more tools than are listed. Those fall to the default. */
  readonly unsynced: readonly (Decision & { readonly server: Server })[];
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
  /** Only a plugin's tool has code to judge. */
  readonly judged: JudgedTool | undefined;
  /** It runs `auto`, though its declaration or its server's hint speaks against that. */
  readonly isUngated: boolean;
  /** The calls that the Agent SDK allows before Ravel's policy is asked. */
  readonly sdkAllows: string | undefined;
}

export interface SafetyClass {
  readonly class: Intent | "undeclared";
  readonly source: "declared" | "hint" | "runtime" | "none";
  readonly at?: Location;
}

const UNDECLARED: SafetyClass = { class: "undeclared", source: "none" };
const HINTED = { "read-only": "read", writes: "write", destructive: "destructive" } as const;

export const agentAccess = memoByObject((agent: Agent): AgentAccess => {
  const access = accessOf(agent);
  const undecided = access.grants.filter(({ outcome }) => outcome.kind === "undecided");
  return {
    agent,
    name: agent.document?.root.get("name").text()?.value,
    isComplete: agent.config?.isComplete ?? true,
    tools: [...access.tools.map(toolEntry), ...undecided.map(({ grant }) => grantEntry(agent, grant))],
    drifted: access.servers.filter(({ provider }) => pendingOf(provider)).map(({ name }) => name),
    unsynced: access.servers
      .filter((server) => !server.isSynced)
      .map((server) => ({ server, ...decision(agent, access.defaultRuling) })),
  };
});

function toolEntry(tool: ToolAccess): ToolEntry {
  const { name, family, policy, server } = tool;
  const safety = safetyOf(tool);
  const isRisky = safety.source === "hint" ? safety.class === "destructive" : tool.safety && riskOf(tool.safety);
  return {
    ...decision(tool.agent, tool),
    name,
    family,
    server: server?.name,
    at: tool.facts?.name.at ?? server?.provider.config.node.keyAt,
    action: policy === "ask" && !SELF_ALLOWED_BUILTINS.includes(tool.call) ? backingOf(tool) : undefined,
    safety,
    judged: judgementOf(tool),
    isUngated: policy === "auto" && Boolean(isRisky),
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
    safety: UNDECLARED,
    judged: undefined,
    isUngated: false,
    sdkAllows: undefined,
  };
}

function decision({ config }: Agent, { policy, grant, reason, decidedBy }: Ruling): Decision {
  const fileStart = reason === "runtime-default" && config ? startOf(config.path) : undefined;
  return { policy, reason, grant: reason === "grant" ? grant : undefined, decidedAt: decidedBy?.at ?? fileStart };
}

function safetyOf({ safety, runtime, contract }: ToolAccess): SafetyClass {
  const intent = safety?.mutationIntent;
  if (intent) {
    const isExternalWrite = intent.value === "write" && harmOf(safety) !== undefined;
    return { class: isExternalWrite ? "external" : intent.value, source: "declared", at: intent.at };
  }
  if (runtime) {
    return { class: runtime.family === "office" ? "external" : runtime.writes ? "write" : "read", source: "runtime" };
  }
  const hint = hintOf(contract);
  return hint === "undeclared" ? UNDECLARED : { class: HINTED[hint], source: "hint" };
}

function allowedBySdk(call: string): string | undefined {
  if (call === "Bash") return "read-only commands";
  if (DEFAULT_BUILTINS.includes(call)) return "calls inside the working directory";
  return SELF_ALLOWED_BUILTINS.includes(call) ? "every call" : undefined;
}
