/**
 * What Disable has recorded. Each agent's record lies beside its `tools.json`, so it moves, and is deleted, with the
 * agent. Its entries are matched by name, and after a rename by fingerprint.
 */
import type { DisabledEntry, FormerPolicy } from "../../../schemas/disabled";
import { child } from "../../base/paths";
import { FILES } from "../../platform/files";
import type { DefinitionDocument } from "../../readers/definition";
import type { DisabledDocument } from "../../readers/disabled";
import { digestOf, nameOrIdOf, pluginProvider, type Provider } from "../contracts/providers";
import { toolsOf } from "../team/catalog";
import type { Agent } from "../team/team";
import { inProcessTools, type Tool } from "./access";
import { type Attachment, attachedCall, attachedTools, attachmentsOf, callableTools } from "./attachments";
import { riskOf } from "./safety";
import { safetyClassOf } from "./safety-class";

export function disabledPathOf(agent: Agent): string {
  return child(agent.folder, FILES.disabled);
}

export function disabledFileOf(agent: Agent): DisabledDocument | undefined {
  return agent.team.project.sources.disabled(disabledPathOf(agent));
}

export function entriesOf(agent: Agent): readonly DisabledEntry[] {
  return disabledFileOf(agent)?.entries ?? [];
}

/** How an entry names this attachment today. */
export function identityOf({ provider, server }: Attachment): Omit<DisabledEntry, "tools"> {
  const address = server && ["url", "command", "args"].map((key) => server.provider.config.node.get(key).value);
  return { kind: provider.kind, name: nameOrIdOf(provider), fingerprint: address && digestOf(address) };
}

/** A server that was disabled by itself keeps its own entry, which enabling its definition must not use. */
export function entriesFor(attachment: Attachment): DisabledEntry[] {
  const { provider, agent, server } = attachment;
  const { name, fingerprint } = identityOf(attachment);
  const entries = entriesOf(agent).filter(
    ({ kind }) => kind === provider.kind || (kind === "definition" && provider.kind === "server"),
  );
  if (entries.length === 0) return [];
  const namesInUse = server
    ? (agent.config?.servers.map((each) => each.name) ?? [])
    : provider.project.plugins.map((plugin) => nameOrIdOf(pluginProvider(plugin)));
  const named = entries.filter((entry) => entry.name === name);
  if (named.length > 0) return named;
  return entries.filter((entry) => !namesInUse.includes(entry.name) && entry.fingerprint === fingerprint);
}

/** The recorded policies, under the names that the tools have today. */
export function formerPoliciesOf(attachment: Attachment, entries = entriesFor(attachment)): FormerPolicy[] {
  const recorded = entries.flatMap(({ tools }) => tools);
  const tools = providedTools(attachment);
  const recordedCalls = new Set(recorded.map(({ name }) => attachedCall(attachment, name)));
  return recorded.map((former) => {
    const isGone = !tools.some(({ call }) => call === attachedCall(attachment, former.name));
    if (!isGone || former.fingerprint === undefined) return former;
    const renamed = tools.find(
      (tool) => !recordedCalls.has(tool.call) && toolFingerprint(tool, tools) === former.fingerprint,
    );
    return renamed ? { ...former, name: renamed.name } : former;
  });
}

/** All of the provider's tools that are known, also those that the agent has no grant for. */
export function providedTools(attachment: Attachment): Tool[] {
  const { provider, agent } = attachment;
  if (provider.kind !== "plugin") return attachedTools(attachment);
  const names = [...toolsOf(provider.plugin).byName.keys()];
  return names.flatMap((name) => inProcessTools(agent, name).filter(({ family }) => family === "plugin"));
}

/** Undefined unless the description tells this tool from the others. */
export function toolFingerprint({ description, safety }: Tool, all: readonly Tool[]): string | undefined {
  const isUnique = description && all.filter((other) => other.description === description).length === 1;
  return isUnique ? digestOf([description, safety?.mutationIntent?.value]) : undefined;
}

export function hasFormerPolicies(provider: Provider): boolean {
  return attachmentsOf(provider).some((attachment) => entriesFor(attachment).length > 0);
}

/** Whether someone has allowed, by hand, a tool that Disable denied. */
export function hasReopenedTool(attachment: Attachment): boolean {
  const calls = new Set(formerPoliciesOf(attachment).map(({ name }) => attachedCall(attachment, name)));
  return callableTools(attachment).some(({ call }) => calls.has(call));
}

/** If a tool has become risky since Disable, Enable asks before it lets it run without approval. */
export function isRisky(tool: Tool): boolean {
  return safetyClassOf(tool).class === "destructive" || (tool.safety && riskOf(tool.safety)) !== undefined;
}

/** The disabled definition that has the name of this server. */
export function disablingDefinition(provider: Provider): DefinitionDocument | undefined {
  const definition = provider.kind === "server" ? provider.project.definitionWithId(provider.config.name) : undefined;
  return definition?.kind === "mcp_server" && definition.root.get("active").value === false ? definition : undefined;
}

/** A server in a `tools.json` has no flag: it is disabled when no call gets through. */
export function isDeniedServer(provider: Provider): boolean {
  const isDenied = (attachment: Attachment): boolean =>
    attachedTools(attachment).length > 0 &&
    callableTools(attachment).length === 0 &&
    (attachment.server?.isSynced === true || entriesFor(attachment).length > 0);
  return provider.kind === "server" && attachmentsOf(provider).some(isDenied);
}
