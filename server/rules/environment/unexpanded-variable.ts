import { envEntry, mayBeSet } from "../../model/team/env";
import { agentFile, serverFile } from "../support/examples";
import type { Rule } from "../support/rule";

export const unexpandedVariable: Rule = {
  code: "unexpanded-variable",
  severity: "warning",
  summary: "A `${KEY}` outside a header is set only below the team's root.",
  explanation:
    "Ravel expands a header value from the agent's whole chain of `.env` files. In `url`, `command` and `args` only the process environment counts, and Ravel copies only the root `.env` into it.",
  example: {
    bad: {
      "sales/agent.md": agentFile("Sales"),
      "sales/.env": "REGION=eu\n",
      "sales/tools.json": serverFile({ type: "http", url: "https://crm.example/${REGION}/mcp" }),
    },
    good: { ".env": "REGION=eu\n" },
  },
  *agent(agent) {
    for (const { key, node, place } of agent.config?.isBroken === false ? agent.config.envUses : []) {
      const entry = place === "sdk" ? envEntry(agent, key) : undefined;
      if (!entry || mayBeSet(agent.team.root, key)) continue;
      yield {
        at: node.at,
        message: `This never gets the value of ${key}: outside a header only the team's root .env counts. Set it there, or pass it in a header or in "env".`,
        related: [{ at: entry.at, message: "It is set only here." }],
      };
    }
  },
};
