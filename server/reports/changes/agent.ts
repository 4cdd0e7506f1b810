/** All that changes for one agent. */
import { getOrAdd } from "../../base/memo";
import { quote } from "../../base/wording";
import { accessOf, type ToolAccess } from "../../model/access/access";
import { codeBehind, codeOfCall } from "../../model/access/tool-code";
import { type JudgedTool, verdictsOf } from "../../model/access/verdicts";
import { fingerprintOf, pluginProvider } from "../../model/contracts/providers";
import { backingOf } from "../../model/team/actions";
import { toolsOf } from "../../model/team/catalog";
import { lockedToolsOf } from "../../model/team/locked-tools";
import { loadFaultsOf } from "../../model/team/runtime";
import type { Agent, Plugin } from "../../model/team/team";
import type { ToolsConfig } from "../../readers/tools-json";
import { type AccessChange, both, type Difference, transition, type Versions } from "./change";
import { codeDifferences, textOfEntries } from "./code";
import { inputInCode } from "./input";
import { type Program, programDifferences } from "./outside-tools";
import { isCallable, policyChange, serverNamed, startOfAgent, type ToolPair, toolPairs } from "./policies";
import { destinationOf, secretDifferences, serverDifferences, serverInToolsJson } from "./server";
import { bearsOnCaller, hazardOf, listingDifferences, lockedProfile, toolDifferences, type ToolProfile } from "./tool";
import { unknown, unreadable } from "./unreadable";

export interface AgentPair {
  /** The agent as the working tree has it, or else as the base had it. */
  readonly agent: Agent;
  readonly agents: Versions<Agent | undefined>;
  /** An agent that only one side has may use a plugin that both have. */
  readonly plugins: Versions<Plugin | undefined>;
}

/** Holds what it has worked out for a tool or a plugin, since thousands of agents may share one. */
export class AgentComparison {
  private readonly known = new Map<unknown, Map<unknown, readonly Difference[]>>();

  changes({ agent, agents, plugins }: AgentPair): AccessChange[] {
    const faults = unreadable(
      both(agents, (each) => each?.config),
      isReadable,
    );
    if (faults.length > 0) return faults.map((fault) => ({ ...fault, agent }));

    const changes: Omit<AccessChange, "agent">[] = [
      ...this.once(plugins, () => [
        ...unreadPlugins(plugins),
        ...loading(plugins),
        ...programDifferences(both(plugins, programOf)),
      ]),
      ...arrival(agents),
      ...serverChanges(agents),
    ];
    for (const pair of toolPairs(agents)) {
      const change = policyChange(agents, pair);
      if (change) changes.push(change);
      const tool = pair.tools.after ?? pair.tools.before;
      const callable = both(pair.rulings, isCallable);
      if (!tool || !(callable.before || callable.after)) continue;
      const differences = tool.family === "plugin" ? this.inPlugin(plugins, tool.name) : this.elsewhere(pair);
      for (const difference of [...differences, ...actionDifferences(pair.tools)]) {
        if (bearsOnCaller(difference, callable))
          changes.push({ ...difference, tool: pair.name, server: pair.server, hazard: hazardOf(tool) });
      }
    }
    return changes.map((change) => ({ ...change, agent }));
  }

  private inPlugin(plugins: Versions<Plugin | undefined>, name: string): readonly Difference[] {
    const { before, after } = both(plugins, (plugin) => plugin && verdictsOf(plugin).get(name));
    if (!before || !after) return [];
    return this.once({ before, after }, () => toolDifferences(both({ before, after }, pluginToolProfile)));
  }

  private elsewhere({ tools, rulings }: ToolPair): readonly Difference[] {
    const { before, after } = tools;
    const server = (after ?? before)?.server;
    if (!server) return [];
    if (!before?.server || !after?.server) {
      const isKept = rulings.before && rulings.after && (after ?? before)?.contract !== undefined;
      return isKept ? listingDifferences(server.provider, after !== undefined) : [];
    }
    const compare = (): readonly Difference[] => toolDifferences(both({ before, after }, serverToolProfile));
    // A contract is shared by every server that is configured alike, but a declaration goes by the server's name.
    return before.safety || after.safety || !before.contract || !after.contract
      ? compare()
      : this.once({ before: before.contract, after: after.contract }, compare);
  }

  private once({ before, after }: Versions<unknown>, compare: () => readonly Difference[]): readonly Difference[] {
    return getOrAdd(
      getOrAdd(this.known, after, () => new Map<unknown, readonly Difference[]>()),
      before,
      compare,
    );
  }
}

function isReadable({ isComplete, defaultPolicy, grants }: ToolsConfig): boolean {
  return isComplete && defaultPolicy !== undefined && grants.every(({ policy }) => policy !== undefined);
}

function arrival({ before, after }: Versions<Agent | undefined>): Difference[] {
  if (before && after) return [];
  return after
    ? [{ direction: "wider", message: "This agent is new.", at: startOfAgent(after) }]
    : [{ direction: "narrower", message: "This agent is gone.", at: startOfAgent(before), isInBase: true }];
}

function programOf(plugin: Plugin | undefined): Program | undefined {
  if (!plugin) return undefined;
  const { facts, team } = plugin;
  return { facts, items: [...facts.tools.items, ...facts.actions.items], sources: team.project.sources };
}

function unreadPlugins(plugins: Versions<Plugin | undefined>): Difference[] {
  const { before, after } = plugins;
  const faults = unreadable(both(plugins, (plugin) => plugin?.facts));
  const hiding = [after, before].find((plugin) => plugin && !toolsOf(plugin).isComplete);
  if (faults.length > 0 || !hiding || !before || !after) return faults;
  if (fingerprintOf(pluginProvider(before)) === fingerprintOf(pluginProvider(after))) return [];
  const cause = "the plugin changed, and only a sync can list some of its tools";
  return [unknown(cause, hiding.facts.gaps[0]?.at ?? hiding.facts.anchor, hiding === before)];
}

/** The tools of a plugin that Ravel skips are still listed, so no policy shows that they come or go. */
function loading({ before, after }: Versions<Plugin | undefined>): Difference[] {
  if (!before || !after || before.facts.isBroken || after.facts.isBroken) return [];
  const { before: was, after: is } = both({ before, after }, (plugin) => loadFaultsOf(plugin)[0]);
  if (is && !was)
    return [{ direction: "narrower", message: `Ravel now skips its whole plugin: ${is.message}.`, at: is.at }];
  if (!was || is) return [];
  const message = "Ravel now loads its plugin, which it skipped before, so the granted tools can be called.";
  return [{ direction: "wider", message, at: was.at, isInBase: true }];
}

function serverChanges(agents: Versions<Agent | undefined>): Omit<AccessChange, "agent">[] {
  const servers = [agents.after, agents.before].flatMap((agent) => (agent ? accessOf(agent).servers : []));
  return [...new Set(servers.map(({ name }) => name))].flatMap((server) => {
    const { before, after } = both(agents, (agent) => {
      const config = serverNamed(agent, server)?.provider.config;
      return agent?.config && config && serverInToolsJson(agent.config, config);
    });
    const differences: Difference[] =
      before && after ? serverDifferences({ before, after }) : secretDifferences({ before, after });
    if (after && !before)
      differences.unshift({
        direction: "wider",
        message: `The server is new. It ${destinationOf(after)}.`,
        at: after.node.keyAt,
      });
    if (before && !after)
      differences.unshift({
        direction: "narrower",
        message: "The server is gone.",
        at: before.node.keyAt,
        isInBase: true,
      });
    return differences.map((difference) => ({ ...difference, server }));
  });
}

function pluginToolProfile(tool: JudgedTool): ToolProfile {
  const { plugin, name, facts, safety, verdict } = tool;
  const parts = codeBehind(tool);
  const code = { parts, verdict, text: () => textOfEntries(parts, plugin.team.project.sources) };
  const contract = facts ? undefined : lockedToolsOf(plugin).get(name)?.contract;
  if (contract) return { ...lockedProfile(pluginProvider(plugin), contract, safety), contract: undefined, code };
  return { at: () => facts?.name.at ?? plugin.facts.anchor, safety, input: facts && inputInCode(facts.schema), code };
}

function serverToolProfile({ agent, server, contract, safety }: ToolAccess): ToolProfile {
  if (server && contract) return lockedProfile(server.provider, contract, safety);
  return { at: () => server?.provider.config.node.keyAt ?? startOfAgent(agent), safety };
}

const BACKINGS = { plugin: "a plugin's action", office: "Ravel's own action", none: "no action", unknown: "not known" };

/** Under `ask`, approval runs the team's action of the tool's name. A plugin's own tool has that among its code. */
function actionDifferences({ before, after }: Versions<ToolAccess | undefined>): Difference[] {
  if (before?.policy !== "ask" || after?.policy !== "ask") return [];
  const backings = both({ before, after }, backingOf);
  const code = both({ before, after }, (tool) => [codeOfCall(tool) ?? []].flat());
  const at = (): Difference["at"] => code.after[0]?.at ?? after.agent.plugin?.facts.anchor ?? startOfAgent(after.agent);
  const effects = after.family === "plugin" ? [] : codeDifferences(both(code, (parts) => ({ parts })));
  const { before: was, after: is } = both(backings, ({ kind }) => kind);
  if (was === is || was === "unknown" || is === "unknown") return effects;
  const message = `Approving ${quote(after.name)} runs something else ${transition(BACKINGS[was], BACKINGS[is])}.`;
  return [{ direction: "other", message, at: at(), isUndecided: is === "office" }, ...effects];
}
