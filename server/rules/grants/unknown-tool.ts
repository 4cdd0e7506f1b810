import { memoByObject } from "../../base/memo";
import { nearMissIndex } from "../../base/near-miss-index";
import { relative } from "../../base/paths";
import { didYouMean, nearMiss, quote } from "../../base/wording";
import { removeGrant } from "../../edits/fixes/policies";
import { changeKey, changeText } from "../../edits/fixes/values";
import { accessOf } from "../../model/access/access";
import { toolsOf } from "../../model/team/catalog";
import { currentContract, definitionProvider } from "../../model/contracts/providers";
import type { Agent, Plugin } from "../../model/team/team";
import { bareName, RUNTIME_TOOLS } from "../../platform/ravel";
import type { Note } from "../../readers/plugin-facts";
import { grantsFile, pluginSource, toolSource } from "../support/examples";
import type { Rule } from "../support/rule";

export const unknownTool: Rule = {
  code: "unknown-tool",
  severity: "warning",
  summary: "A grant names nothing that this agent can reach.",
  explanation:
    "Ravel ignores it without a word. An agent reaches built-in, office and memory tools, the tools of the nearest `plugin.ts` at or above it, and the servers in its own `tools.json`. A name that an unsynced server could have is not reported. In a synced definition, it is also a key of `mcpToolset.configs` that misspells one of the server's tools.",
  example: {
    bad: {
      "plugin.ts": pluginSource({ tools: [toolSource("stock", "async () => 3")] }),
      "tools.json": grantsFile(["stok", "auto"]),
    },
    good: { "tools.json": grantsFile(["stock", "auto"]) },
  },
  *agent(agent) {
    for (const { grant, outcome } of accessOf(agent).grants) {
      if (outcome.kind !== "unknown") continue;
      const { name } = grant;
      const { advice, related, suggestion } = explain(agent, name.value);
      yield {
        at: name.at,
        message: `This agent has no tool ${quote(name.value)}, so the grant does nothing.${advice}`,
        related,
        fixes: () => [...changeText(agent.team.project.sources, name.at, suggestion), ...removeGrant(agent, grant)],
      };
    }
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

function explain(agent: Agent, name: string): { advice: string; related?: Note[]; suggestion?: string } {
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
  const suggestion = likelyTool(agent, name);
  if (suggestion === bareName(name))
    return { advice: ` Only its bare name offers a tool: write ${quote(suggestion)}.`, suggestion };
  if (/[*(]/.test(name)) return { advice: " Ravel matches whole names only, and knows no patterns." };
  const areNamesLocked = agent.plugin?.facts.tools.isComplete === false;
  const resync = areNamesLocked ? " The plugin's names come from the last sync, so sync again if it is new." : "";
  return { advice: didYouMean(suggestion) + resync, suggestion };
}

function likelyTool(agent: Agent, name: string): string | undefined {
  const bare = bareName(name);
  const isInProcess =
    (agent.plugin !== undefined && toolsOf(agent.plugin).byName.has(bare)) ||
    RUNTIME_TOOLS.some((tool) => tool.name === bare);
  return isInProcess ? bare : suggesterOf(agent)(name);
}

/** Agents with no server's tools share their plugin's index. */
const suggesterOf = memoByObject((agent: Agent) => {
  const onServers = accessOf(agent).tools.flatMap((tool) => (tool.server ? [tool.call, bareName(tool.call)] : []));
  return agent.plugin && onServers.length === 0
    ? sharedSuggester(agent.plugin)
    : nearMissIndex([...inProcessNames(agent.plugin), ...onServers]);
});

const sharedSuggester = memoByObject((plugin: Plugin) => nearMissIndex(inProcessNames(plugin)));

function inProcessNames(plugin: Plugin | undefined): string[] {
  return [...(plugin ? toolsOf(plugin).byName.keys() : []), ...RUNTIME_TOOLS.map((tool) => tool.name)];
}
