/** A small team with a plugin and an MCP server, for the tests of the editor's views and commands. */
import { mkdirSync, symlinkSync } from "node:fs";
import path from "node:path";
import { agentFile, grants, json, team, writeFiles } from "./files";

export const REFUND_ACTION = `{ name: "refund", handler: async (input: { id: string }) => (refunded.add(input.id), { ok: true, result: \`refunded \${input.id}\` }) },`;

export const DESK_PLUGIN = `import { z } from "zod";
const refunded = new Set<string>();
export default {
  name: "desk",
  tools: [
    {
      name: "order_get",
      description: "Reads an order.",
      schema: { id: z.string() },
      safety: { mutationIntent: "read" },
      handler: async ({ id }: { id: string }) => ({ id, total: 42 }),
    },
    {
      name: "refund",
      description: "Refunds an order.",
      schema: { id: z.string() },
      safety: { mutationIntent: "write" },
      handler: async () => "queued",
    },
  ],
  actions: [${REFUND_ACTION}],
};
`;

export const ISSUE_GET = { name: "issue_get", description: "Reads an issue.", annotations: { readOnlyHint: true } };
export const REPO_DELETE = {
  name: "repo_delete",
  description: "Deletes a repository.",
  annotations: { destructiveHint: true },
};

/** The tracker offers the tools that tracker.json lists when it starts. */
export const trackerTools = (...tools) => ({ "tracker.json": json(tools) });

export function writeDesk(root, files = {}) {
  const args = [path.join(import.meta.dirname, "tracker-server.mjs"), path.join(root, "tracker.json")];
  const desk = team({
    "plugin.ts": DESK_PLUGIN,
    "tools.json": grants({ order_get: "auto", refund: "ask" }),
    "support/agent.md": agentFile("Support"),
    "support/tools.json": json({
      defaultPolicy: "auto",
      mcpServers: { tracker: { type: "stdio", command: "node", args } },
    }),
  });
  writeFiles(root, { ...desk, ...trackerTools(ISSUE_GET), ...files });
  mkdirSync(path.join(root, "node_modules"));
  symlinkSync(
    path.join(import.meta.dirname, "../../node_modules/zod"),
    path.join(root, "node_modules/zod"),
    "junction",
  );
}
