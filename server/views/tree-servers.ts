/** The rows of the Plugins view for the MCP servers whose source lies in a project. */
import { startOf } from "../base/location";
import { relative } from "../base/paths";
import { count } from "../base/wording";
import { explainVerdict, labelOfVerdict } from "../model/access/verdict-words";
import { type JudgedServerTool, serverVerdictsOf } from "../model/servers/server-verdicts";
import { describeHints } from "../model/servers/server-words";
import { serverToolsOf, type SourceServer } from "../model/servers/source-servers";
import { joined, KINDS, paged, type TreeNode } from "./tree";
import { evidenceNodes } from "./tree-agents";

export function serverNode(server: SourceServer, isOnlyRow: boolean): TreeNode {
  const { path, project, facts } = server;
  const gaps = facts.gaps.slice(0, 1).map(({ at, message }): TreeNode => {
    const tooltip = `It may have more tools, because ${message}.`;
    return { key: "gap", label: "Other tools", description: "not read", tooltip, icon: "question", at };
  });
  return {
    key: `server ${path}`,
    label: server.name,
    description: joined(
      " · ",
      KINDS.mcp_server.noun,
      facts.isBroken ? "cannot be read" : count(serverToolsOf(server).size, "tool"),
    ),
    tooltip: `The MCP server in ${relative(project.root, path)}`,
    icon: KINDS.mcp_server.icon,
    isExpanded: isOnlyRow,
    at: startOf(path),
    children: () => [...paged([...serverVerdictsOf(server).values()], toolNode), ...gaps],
  };
}

function toolNode(tool: JudgedServerTool): TreeNode {
  const { name, facts, verdict, effects, unread } = tool;
  return {
    key: `tool ${name}`,
    label: name,
    description: joined(" · ", labelOfVerdict(tool), facts.safety.isDeclared && describeHints(facts)),
    tooltip: explainVerdict(tool),
    icon: "tools",
    tone: verdict === "contradicted" ? "warning" : undefined,
    at: facts.name.at,
    children: effects.length + unread.length > 0 ? () => evidenceNodes(tool) : undefined,
  };
}
