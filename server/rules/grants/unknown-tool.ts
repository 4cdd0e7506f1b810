import { relative } from "../../base/paths";
import { didYouMean, nearMiss, quote } from "../../base/wording";
import { removeGrant } from "../../edits/fixes/policies";
import { createTool } from "../../edits/fixes/tools";
import { changeKey, changeText } from "../../edits/fixes/values";
import { accessOf } from "../../model/access/access";
import { guardTargetsOf } from "../../model/access/guard-targets";
import { toolsOf } from "../../model/team/catalog";
import { currentContract, definitionProvider } from "../../model/contracts/providers";
import type { Agent } from "../../model/team/team";
import { bareName, RUNTIME_TOOLS } from "../../platform/ravel";
import type { DataNode } from "../../readers/data";
import type { Note } from "../../readers/facts/code";
import { grantsFile, pluginSource, toolSource } from "../support/examples";
import type { Reports, Rule } from "../support/rule";

/** For each agent. A suggestion compares the name with every tool, which thousands of stale grants would make slow. */
const MOST_SUGGESTIONS = 100;

export const unknownTool: Rule = {
  code: "unknown-tool",
  severity: "warning",
  summary: "A grant, a process's `approvals` or a definition's settings name a tool that is not there.",
  explanation:
    "Ravel ignores such a grant without a word. An agent can have built-in, office and memory tools, the tools of the nearest `plugin.ts` at or above it, and those of the servers in its own `tools.json`. A grant is not reported while a server that was never synced could have the tool. An entry of `approvals` that resembles no tool is only `info`. A key of `mcpToolset.configs` is reported when it misspells one of the synced server's tools.",
  example: {
    bad: {
      "plugin.ts": pluginSource({ tools: [toolSource("stock", "async () => 3")] }),
      "tools.json": grantsFile(["stok", "auto"]),
    },
    good: { "tools.json": grantsFile(["stock", "auto"]) },
  },
  *agent(agent) {
    const unknown = accessOf(agent).grants.filter(({ outcome }) => outcome.kind === "unknown");
    for (const [index, { grant }] of unknown.entries()) {
      const { name } = grant;
      const { advice, related, suggestion } = explain(agent, name.value, index < MOST_SUGGESTIONS);
      yield {
        at: name.at,
        message: `This agent has no tool ${quote(name.value)}, so the grant does nothing.${advice}`,
        related,
        fixes: () => [
          ...changeText(agent.team.project.sources, name.at, suggestion),
          ...(related ? [] : createTool(agent, grant)),
          ...removeGrant(agent, grant),
        ],
      };
    }
    for (const { root } of agent.processes) yield* unknownApprovals(agent, root.get("approvals").texts());
  },
  *definition(definition, project) {
    const contract =
      definition.kind === "mcp_server" ? currentContract(definitionProvider(project, definition)) : undefined;
    const names = new Set(contract?.tools.map(({ name }) => name));
    const configured = new Set(definition.operations.map(({ name }) => name));
    const unconfigured = [...names].filter((name) => !configured.has(name));
    for (const { name, node } of definition.operations.filter((operation) => !names.has(operation.name))) {
      // An entry that resembles no tool is left over from one that has gone, and harms nothing.
      const meant = nearMiss(name, unconfigured);
      if (meant === undefined) continue;
      yield {
        at: node.keyAt,
        message: `The server has no tool ${quote(name)}, so this entry does nothing and ${quote(meant)} gets the defaults.${didYouMean(meant)}`,
        fixes: () => changeKey(project.sources, node.keyAt, meant),
      };
    }
  },
};

function* unknownApprovals(holder: Agent, approvals: readonly DataNode<string>[]): Reports {
  const { project } = holder.team;
  for (const { value, at } of approvals) {
    // A grant of a name that is no tool has a finding of its own.
    const isGranted = ({ config }: Agent): boolean => config?.grants.some(({ name }) => name.value === value) ?? false;
    if (value === "" || holder.subtree().some(isGranted)) continue;
    const { tools, isComplete } = guardTargetsOf(project);
    const names = new Set(tools.flatMap(({ name, call }) => [name, call, bareName(call)]));
    const meant = nearMiss(value, names);
    if (names.has(value) || (!isComplete && meant === undefined)) continue;
    yield {
      at,
      severity: isComplete && meant !== undefined ? "warning" : "info",
      message: `No ${isComplete ? "" : "known "}tool is called ${quote(value)}, so operators are told to expect an approval that never comes.${didYouMean(meant) || " Name a tool, or remove the entry."}`,
      fixes: () => changeText(project.sources, at, meant),
    };
  }
}

function explain(
  agent: Agent,
  name: string,
  suggests: boolean,
): { advice: string; related?: Note[]; suggestion?: string } {
  const { team } = agent;
  const holder = team.plugins.find((plugin) => plugin !== agent.plugin && toolsOf(plugin).byName.has(name));
  if (holder) {
    const at = toolsOf(holder).byName.get(name)?.name.at ?? holder.facts.anchor;
    const advice = ` It is in ${quote(relative(team.folder, holder.path))}, and an agent gets only the nearest plugin.ts at or above it.`;
    return { advice, related: [{ at, message: "The tool is here." }] };
  }
  const definition = team.project.definitionWithId(name);
  if (definition?.id) {
    return {
      advice: " That is the id of a definition, and a grant must name a tool.",
      related: [{ at: definition.id.at, message: "The definition." }],
    };
  }
  const suggestion = suggests ? likelyTool(agent, name) : undefined;
  if (suggestion === bareName(name))
    return { advice: ` This tool must be granted by its short name. Write ${quote(suggestion)}.`, suggestion };
  if (/[*(]/.test(name)) return { advice: " Ravel matches whole names only, and has no wildcards." };
  const areNamesLocked = agent.plugin?.facts.tools.isComplete === false;
  const resync = areNamesLocked
    ? " The plugin's tools are known from the last sync, so run Sync if this one is new."
    : "";
  return { advice: (didYouMean(suggestion) || " Correct the name, or remove the grant.") + resync, suggestion };
}

function likelyTool(agent: Agent, name: string): string | undefined {
  const ofPlugin = agent.plugin ? toolsOf(agent.plugin).byName.keys() : [];
  const inProcess = [...ofPlugin, ...RUNTIME_TOOLS.map((tool) => tool.name)];
  if (inProcess.includes(bareName(name))) return bareName(name);
  const onServers = accessOf(agent).tools.flatMap((tool) => (tool.server ? [tool.call, bareName(tool.call)] : []));
  return nearMiss(name, [...inProcess, ...onServers]);
}
