import { flatMap, groupBy } from "../../base/collections";
import { count, list, quote } from "../../base/wording";
import type { Fix } from "../../edits/change";
import { createAction } from "../../edits/fixes/actions";
import { changePolicy, denyByDefault } from "../../edits/fixes/policies";
import { accessOf, type ToolAccess } from "../../model/access/access";
import { mayRunUnattended } from "../../model/access/objections";
import { backingOf } from "../../model/team/actions";
import type { Server } from "../../model/access/servers";
import type { Agent } from "../../model/team/team";
import { bareName } from "../../platform/ravel";
import type { Grant } from "../../readers/tools-json";
import { actionSource, grantsFile, pluginSource, toolSource } from "../support/examples";
import { agentLabel, namesOf, policyNotes } from "../support/notes";
import type { Report, Rule } from "../support/rule";

export const missingAction: Rule = {
  code: "missing-action",
  severity: "error",
  summary: "A tool needs approval, but there is no action of the same name for the approval to run.",
  explanation:
    "`ask` records a proposal and does not run the handler. Approval runs the action of the same name, from any plugin in the team, so without one a person approves and nothing happens. A grant with no `policy` is `ask`. For a built-in, memory or MCP tool this is a warning, since `ravel run --sync` can run those.",
  example: {
    bad: { "plugin.ts": pluginSource({ tools: [toolSource("refund")] }), "tools.json": grantsFile(["refund", "ask"]) },
    good: { "plugin.ts": pluginSource({ tools: [toolSource("refund")], actions: [actionSource("refund")] }) },
  },
  *agent(agent) {
    for (const { grant, tool } of unbackedGrants(agent)) yield atGrant(grant, tool);
    for (const server of accessOf(agent).servers) yield* atServer(agent, server);
  },
  *plugin(plugin) {
    const uses = flatMap(plugin.users, unbackedGrants).map(({ tool }) => tool);
    for (const [facts, tools] of groupBy(uses, (tool) => tool.facts)) {
      if (!facts) continue;
      const agents = list(
        tools.map(({ agent }) => agentLabel(agent)),
        "and",
        3,
      );
      const message = `${quote(facts.name.value)} needs approval for ${agents}, but approving it runs nothing, because no action has the same name. Add that action.`;
      yield {
        at: facts.name.at,
        message,
        related: policyNotes(tools),
        fixes: () => createAction(plugin, facts.name.value),
      };
    }
  },
};

function unbackedGrants(agent: Agent): { grant: Grant; tool: ToolAccess }[] {
  return flatMap(accessOf(agent).grants, ({ grant, outcome }) => {
    if (grant.policy !== "ask" || outcome.kind !== "effective") return [];
    const tool = outcome.tools.find(isUnbacked);
    return tool ? [{ grant, tool }] : [];
  });
}

function isUnbacked(tool: ToolAccess): boolean {
  return tool.policy === "ask" && backingOf(tool).kind === "none";
}

function atGrant(grant: Grant, tool: ToolAccess): Report {
  const { name, family, facts, agent } = tool;
  const fixes = (): Fix[] => [
    ...createAction(agent.plugin, bareName(tool.call)),
    ...changePolicy([tool], "auto"),
    ...changePolicy([tool], "deny"),
  ];
  const implied = grant.node.get("policy").exists ? "" : ' A grant with no policy means "ask".';
  const action = quote(bareName(tool.call));
  const fault = `${quote(name)} needs approval, but approving it runs nothing, because there is no action ${action}.${implied}`;
  const policies = mayRunUnattended(tool) ? '"auto" or "deny"' : '"deny"';
  if (family !== "plugin") {
    const advice = `Add that action to a plugin.ts, or set the tool to ${policies}. Ravel runs an approved tool itself only when it is started with its own --sync flag.`;
    return { at: grant.name.at, severity: "warning", message: `${fault} ${advice}`, fixes };
  }
  return {
    at: grant.name.at,
    message: `${fault} Add that action to plugin.ts, or set the tool to ${policies}.`,
    related: facts && [{ at: facts.name.at, message: 'The tool. Under "ask" its handler does not run.' }],
    fixes,
  };
}

function atServer(agent: Agent, server: Server): Report[] {
  const tools = accessOf(agent).tools.filter(
    (tool) => tool.server === server && tool.contract && !tool.grant && isUnbacked(tool),
  );
  if (tools.length === 0 || !agent.config?.isComplete) return [];
  const message = `By the default policy, ${count(tools.length, "tool")} of ${quote(server.name)} would wait for approval: ${namesOf(tools)}. Approving runs nothing, because no action has the same name. Set "defaultPolicy" to "deny", and grant "auto" to the harmless tools that the agent needs.`;
  return [{ at: server.provider.config.node.keyAt, severity: "warning", message, fixes: () => denyByDefault(agent) }];
}
