import { quote } from "../../base/wording";
import { removeServer } from "../../edits/fixes/servers";
import { accessOf, mayHideCallable } from "../../model/access/access";
import type { Server } from "../../model/access/servers";
import type { Agent } from "../../model/team/team";
import { serverDefinition, serverFile } from "../support/examples";
import type { Rule } from "../support/rule";

export const inactivePlugin: Rule = {
  code: "inactive-plugin",
  severity: "warning",
  summary: "An agent uses a server whose definition is disabled or deleted.",
  explanation:
    "Ravel does not read definitions, so it still connects and offers the tools. It is not reported when all of them are set to `deny` for that agent.",
  example: {
    bad: { "crm.plugin.json": serverDefinition({ active: false }), "tools.json": serverFile() },
    good: { "tools.json": "{}\n" },
  },
  *agent(agent) {
    for (const server of accessOf(agent).servers) {
      const { name, definition, provider } = server;
      if (!definition || definition.state === "active" || !mayCall(agent, server)) continue;
      const flag = definition.root.get(definition.state === "deleted" ? "deletedAt" : "active");
      yield {
        at: provider.config.node.keyAt,
        message: `The definition of ${quote(name)} is ${definition.state}, but Ravel still gives this agent its tools. Remove the server, or deny its tools.`,
        related: [{ at: flag.at, message: `It is ${definition.state} here.` }],
        fixes: () => removeServer(server),
      };
    }
  },
};

function mayCall(agent: Agent, server: Server): boolean {
  return (
    accessOf(agent).tools.some((tool) => tool.server === server && tool.policy !== "deny") || mayHideCallable(server)
  );
}
