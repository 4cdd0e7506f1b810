/** What a new plugin starts as. Each works as it stands, and has no finding of its own. */
import type { Draft } from "../../../schemas/protocol/lifecycle";
import type { DefinitionKind } from "../../../schemas/definition";
import { RAVEL_PACKAGE } from "../../platform/ravel";
import { titleFrom } from "../team-files";
import { looksLikeSse } from "../transport";

const LIMITS = { timeoutMs: 30_000, resultMaxBytes: 65_536 };

/** Named after the plugin, since a team's actions share one namespace. */
export function sampleTools(name: string): { reader: string; writer: string } {
  const stem = name.replaceAll("-", "_");
  return { reader: `${stem}_list`, writer: `${stem}_add` };
}

export function pluginText(name: string): string {
  const { reader, writer } = sampleTools(name);
  return `/// <reference types="node" />
import { definePlugin } from "${RAVEL_PACKAGE}";
import { z } from "zod";

const KEY = "${name}";
const entry = { text: z.string().describe("What to record.") };

export default definePlugin({
  name: "${name}",
  safety: { timeoutMs: ${LIMITS.timeoutMs}, resultMaxBytes: ${LIMITS.resultMaxBytes} },
  tools: [
    {
      name: "${reader}",
      description: "List what this agent has recorded.",
      schema: {},
      safety: { mutationIntent: "read", targetScope: "agent" },
      handler: async (_input, ctx) => {
        const saved = await ctx.memory.get({ kind: "agent", nodeId: ctx.nodeId }, KEY);
        return { entries: JSON.parse(saved ?? "[]") };
      },
    },
    {
      name: "${writer}",
      description: "Propose an entry. It is recorded once a person approves.",
      schema: entry,
      safety: { mutationIntent: "write", targetScope: "agent", approvalPolicy: { mode: "always" } },
      // For a tool granted "ask", Ravel runs the action of the same name, and never this handler.
      handler: async () => ({ proposed: true }),
    },
  ],
  actions: [
    {
      name: "${writer}",
      handler: async (input, ctx) => {
        // An action gets the model's input unchecked.
        const { text } = z.object(entry).parse(input);
        const scope = { kind: "agent", nodeId: ctx.nodeId } as const;
        const entries = JSON.parse((await ctx.memory.get(scope, KEY)) ?? "[]");
        await ctx.memory.set(scope, KEY, JSON.stringify([...entries, text]));
        return { ok: true };
      },
    },
  ],
});
`;
}

export function definitionBody(kind: DefinitionKind, { name, address }: Draft): object {
  return { id: name, name: titleFrom(name), kind, ...fieldsOf(kind, name, address ?? "") };
}

export function guideText(name: string): string {
  return `# ${titleFrom(name)}\n\nSay when an agent should use this, and the steps to take.\n`;
}

function fieldsOf(kind: DefinitionKind, name: string, address: string): object {
  const guide = { contentFile: `${name}.md`, pluginIds: [] };
  switch (kind) {
    case "skill":
      return { skill: guide };
    case "package":
      return { package: { externalId: name, ...guide } };
    case "mcp_server": {
      const transport = looksLikeSse(address) ? "sse" : "streamable_http";
      // Nothing is known of its tools yet, so each needs approval until its own entry says otherwise.
      const mcpToolset = { defaultConfig: { approvalPolicy: { mode: "always" } }, configs: {} };
      return { mcpServer: { transport, url: address, authMode: "none" }, mcpToolset, ...LIMITS };
    }
    case "tools": {
      const properties = { query: { type: "string", description: "What to look for." } };
      const search = {
        description: "Search for records.",
        inputSchema: { type: "object", properties, required: ["query"], additionalProperties: false },
        outputSchema: { type: "object" },
        mutationIntent: "read",
      };
      return { componentId: address, componentToolset: { tools: { search } }, ...LIMITS };
    }
  }
}
