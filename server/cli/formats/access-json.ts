import { type Engine, maskSecrets } from "../../engine";
import {
  type AgentAccess,
  type CodeVerdict,
  type Decision,
  type DefinitionAccess,
  type DefinitionTool,
  type DefinitionTools,
  fieldOf,
  isUngated,
  isWhollyListed,
  reachOf,
  safetyClassOf,
  serverVerdictsOf,
  type SourceServer,
  writtenHints,
} from "../../engine/access";
import { shown } from "../shell";
import { printedNote } from "./result";

export function agentJson(access: AgentAccess, engine: Engine): object {
  const { agent, name, isComplete, tools, idleGrants, drifted, unsynced } = access;
  return {
    id: agent.id,
    name: name ?? null,
    team: shown(agent.team.folder),
    folder: shown(agent.folder),
    complete: isComplete && drifted.length === 0,
    tools: tools.map((tool) => toolJson(tool, engine)),
    reach: reachOf(agent).map((reach) => ({
      kind: reach.kind,
      name: maskSecrets(reach.name),
      uses: [...reach.uses],
      needsApproval: reach.needsApproval,
      tools: [...reach.tools],
    })),
    idleGrants: idleGrants.map(({ grant, reason }) => ({
      name: grant.name.value,
      policy: grant.policy ?? null,
      reason,
    })),
    driftedServers: drifted,
    unsyncedServers: unsynced.map(({ server, ...decision }) => ({
      name: server.name,
      state: server.contract ? "stale" : "never-synced",
      ...decisionJson(decision),
    })),
  };
}

/** Thousands of agents may share a tool. */
const verdicts = new WeakMap<CodeVerdict, object>();

function toolJson(tool: AgentAccess["tools"][number], engine: Engine): object {
  const { action, safety, judged } = tool;
  if (judged && !verdicts.has(judged)) verdicts.set(judged, verdictJson(judged, engine));
  return {
    name: tool.name,
    family: tool.family,
    server: tool.server ?? null,
    policy: tool.policy ?? null,
    reason: tool.reason,
    grant: tool.grant?.name.value ?? null,
    action: action ? { kind: action.kind, file: action.kind === "plugin" ? shown(action.plugin.path) : null } : null,
    safety: { class: safety.class, source: safety.source, ...(judged && verdicts.get(judged)) },
    ungated: tool.isUngated,
    sdkAllows: tool.sdkAllows ?? null,
  };
}

export function definitionJson(access: DefinitionAccess, engine: Engine): object {
  const { definition, isDrifted, brings, bringsMore } = access;
  return {
    id: definition.id?.value ?? null,
    name: definition.root.get("name").text()?.value ?? null,
    kind: definition.kind ?? null,
    state: definition.state,
    file: shown(definition.path),
    complete: !definition.isBroken && definition.kind !== undefined && !isDrifted && !bringsMore,
    ...toolsJson(access, engine),
    brings: brings.map((brought) => ({
      id: brought.id.value,
      kind: brought.node?.kind ?? null,
      state: brought.node?.state ?? "unknown",
      through: brought.through ?? null,
      ...toolsJson(brought, engine),
    })),
  };
}

export function serverJson(server: SourceServer, engine: Engine): object {
  return {
    name: server.name,
    file: shown(server.path),
    complete: isWhollyListed(server),
    gaps: server.facts.gaps.map((gap) => printedNote(engine, gap)),
    tools: Array.from(serverVerdictsOf(server).values(), (tool) => {
      const { name, annotations } = tool.facts;
      return {
        name: name.value,
        file: shown(name.at.path),
        line: engine.rangeOf(name.at).start.line + 1,
        annotations: writtenHints(annotations),
        safety: verdictJson(tool, engine),
      };
    }),
  };
}

function toolsJson({ tools, unlisted }: DefinitionTools, engine: Engine): object {
  return {
    tools: tools.map((tool) => ({
      name: tool.name,
      alias: fieldOf(tool, "alias")?.text()?.value ?? null,
      ...termsJson(tool, engine),
    })),
    unlistedTools: unlisted ? { state: unlisted.state, ...termsJson(unlisted, engine) } : null,
  };
}

function termsJson(tool: DefinitionTool, engine: Engine): object {
  const { approvalMode, condition } = tool.safety;
  const { class: level, source } = safetyClassOf(tool);
  return {
    enabled: tool.isEnabled,
    approval: approvalMode?.value ?? null,
    condition: condition ? maskSecrets(condition.value) : null,
    safety: { class: level, source, ...(tool.judged && verdictJson(tool.judged, engine)) },
    ungated: isUngated(tool),
  };
}

function verdictJson({ verdict, restsOn, effects, reads, unread }: CodeVerdict, engine: Engine): object {
  const effectJson = ({
    summary,
    at,
    intent,
    scope,
    evidence,
    kind,
    operation,
    target,
    basis,
    inputs,
    secrets,
  }: CodeVerdict["effects"][number]): object => ({
    ...printedNote(engine, { message: maskSecrets(summary), at }),
    ...{
      intent,
      scope,
      evidence,
      kind,
      operation: maskSecrets(operation),
      target: maskSecrets(target),
      basis,
      inputs,
      secrets,
    },
  });
  return {
    verdict,
    restsOn,
    effects: effects.map(effectJson),
    reads: reads.map(effectJson),
    unread: unread.map(({ message, at, packageCall, routes = [] }) => ({
      ...printedNote(engine, { message: maskSecrets(message), at }),
      package: packageCall?.package ?? null,
      call: packageCall?.pattern ?? null,
      routes,
    })),
  };
}

function decisionJson({ policy, reason }: Decision): object {
  return { policy: policy ?? null, reason };
}
