import { quote } from "../../base/wording";
import { accessOf } from "../../model/access/access";
import { EDITOR_SERVER, REFUSED_SERVER, RUNTIME_SERVERS } from "../../platform/ravel";
import { jsonFile } from "../support/examples";
import type { Rule } from "../support/rule";

const naming = (name: string): string =>
  jsonFile({
    tools: [{ name: "send_email" }],
    mcpServers: { [name]: { type: "http", url: "https://desk.example/mcp" } },
  });

const RESERVED: readonly string[] = Object.values(RUNTIME_SERVERS);

const KEPT_BY_CLIENT = new Map([
  [EDITOR_SERVER, "takes a server of this name for an editor, and hides its tools from the agent"],
  [REFUSED_SERVER, "refuses to start with a server of this name, so every run of the agent fails"],
]);

export const reservedServerName: Rule = {
  code: "reserved-server-name",
  severity: "warning",
  summary: "A server is named `office`, `mem` or `plugin`, like one of Ravel's own.",
  explanation:
    "Ravel offers its office, memory and plugin tools as the servers `office`, `mem` and `plugin`. Once the agent is granted one of those tools, Ravel's server replaces yours. Until then this is `info`. Its MCP client keeps the names `ide` and `claude-in-chrome` for itself.",
  example: { bad: { "tools.json": naming("office") }, good: { "tools.json": naming("desk") } },
  *agent(agent) {
    const { replacedServers, servers } = accessOf(agent);
    for (const { name, node } of replacedServers) {
      yield {
        at: node.keyAt,
        message: `Ravel replaces this server with its own server ${quote(name)}, so the agent never gets this one's tools. Rename it.`,
      };
    }
    for (const { name, provider } of servers) {
      const harm = KEPT_BY_CLIENT.get(name);
      if (harm) yield { at: provider.config.node.keyAt, message: `Ravel's MCP client ${harm}. Rename it.` };
    }
    for (const { name, provider } of servers.filter((server) => RESERVED.includes(server.name))) {
      const message = `Ravel has its own server ${quote(name)}, which will replace this one as soon as the agent is granted one of its tools. Rename this server.`;
      yield { at: provider.config.node.keyAt, severity: "info", message };
    }
  },
};
