import { flatMap } from "../../base/collections";
import { relative } from "../../base/paths";
import { quote } from "../../base/wording";
import { correctServerSetting } from "../../edits/fixes/servers";
import { envEntry, mayBeSet } from "../../model/team/env";
import { foreignVariables } from "../../model/team/server-mistakes";
import type { Agent } from "../../model/team/team";
import { HEADER_VARIABLE } from "../../platform/ravel";
import type { EnvUse } from "../../readers/tools-json";
import { agentFile, serverFile } from "../support/examples";
import type { Report, Rule } from "../support/rule";

export const unexpandedVariable: Rule = {
  code: "unexpanded-variable",
  severity: "warning",
  summary: "A variable in a server's settings is never replaced by its value.",
  explanation:
    "Only `${KEY}` and `${KEY:-default}` are expanded: `$KEY` and `${env:KEY}` are used as they are written. An agent's own `.env` counts only for a plain, upper-case `${KEY}` in a header. Every other variable gets its value from the process environment, into which Ravel copies only the team's root `.env`.",
  example: {
    bad: {
      "sales/agent.md": agentFile("Sales"),
      "sales/.env": "REGION=eu\n",
      "sales/tools.json": serverFile({ type: "http", url: "https://crm.example/${REGION}/mcp" }),
    },
    good: { ".env": "REGION=eu\n" },
  },
  agent(agent) {
    const { config, team } = agent;
    if (config?.isBroken !== false) return [];
    return [
      ...flatMap(config.envUses, (use) => (use.place === "sdk" ? setOnlyForAgent(agent, use) : [])),
      ...flatMap(config.servers, foreignVariables).map((mistake) => ({
        at: mistake.node.at,
        message: mistake.message,
        fixes: () => correctServerSetting(team.project.sources, mistake),
      })),
    ];
  },
};

function setOnlyForAgent(agent: Agent, { key, node, hasDefault }: EnvUse): Report[] {
  const entry = envEntry(agent, key);
  if (!entry || mayBeSet(agent.team.root, key)) return [];
  const field = String(node.path[2]);
  const outcome = hasDefault ? `\${${key}:-…} always gets its default` : `\${${key}} stays as it is`;
  const plain = `\${${key}}`;
  const alternative = field === "headers" && plain.match(HEADER_VARIABLE) ? `, or write ${plain} with no default` : "";
  return [
    {
      at: node.at,
      message: `${outcome} in "${field}", because ${key} is set only in ${quote(relative(agent.team.folder, entry.at.path))}. Move it to the team's root .env${alternative}.`,
      related: [{ at: entry.at, message: "It is set only here." }],
    },
  ];
}
