import { expect } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { digestOf } from "../../server/model/contracts/providers";
import { agentFile, grants, json, team } from "../support/files";
import { startServer } from "../support/lsp";

export const CURSOR = "¦";

export const plugin = (members, before = "") =>
  `import { definePlugin } from "@runravel/ravel";\nimport { z } from "zod";\n${before}\nexport default definePlugin({\n  ${members}\n});\n`;

export const tool = (name, more = "") =>
  `{ name: ${name}, description: "Does it.", schema: {}, ${more}handler: async () => ({}) }`;

export const action = (name) => `{ name: ${name}, handler: async () => ({ ok: true }) }`;

export const processFile = (lines) => `---\n${lines}\n---\nFollow the steps.\n`;

export { skill } from "../support/files";

export const TRACKER = { type: "http", url: "https://tracker.example/mcp" };

const TRACKER_TOOLS = [
  {
    name: "issue_get",
    description: "Reads an issue.",
    inputSchema: {
      type: "object",
      properties: { id: { type: "number", description: "Its number." } },
      required: ["id"],
    },
    annotations: { readOnlyHint: true },
  },
  { name: "issue.delete", annotations: { destructiveHint: true } },
];

/** A lock in which the agent in `sales` has synced the server `tracker`. */
export const lock = (tools = TRACKER_TOOLS) =>
  json({ version: 1, providers: { "sales:tracker": { fingerprint: digestOf(TRACKER), contract: { tools } } } });

/** A team whose root has a plugin, and whose `sales` agent inherits it and has a synced server. */
export const desk = (files = {}) =>
  team({
    "plugin.ts": plugin(`name: "desk",
  env: ["API_KEY"],
  tools: [
    { name: "ticket_get", description: "Reads a ticket.", schema: { id: z.string().describe("Its number.") }, handler: async (input, ctx) => ({ key: ctx.env.API_KEY }) },
    ${tool('"ticket_close"', 'safety: { mutationIntent: "write", targetScope: "tenant" }, ')},
  ],
  actions: [${action('"ticket_close"')}],`),
    "tools.json": grants({ ticket_get: "auto", ticket_close: "ask" }),
    ".env": "API_KEY=root-secret-value\n",
    "sales/agent.md": agentFile("Seller"),
    "sales/tools.json": grants({ ticket_close: "ask" }, { mcpServers: { tracker: TRACKER } }),
    "sales/.env": "SALES_TOKEN=sales-secret-value\n",
    "plugwright.lock.json": lock(),
    ...files,
  });

/** Starts a server on the files. `ask` sends a request for the place that `¦` marks in one of them. */
export async function withCursor(files, settings) {
  const server = await startServer(
    mapValues(files, (text) => text?.replace(CURSOR, "")),
    settings,
  );
  const marked = Object.entries(files).find(([, text]) => text?.includes(CURSOR));
  let cursor;
  /** Types the text into the file's buffer, and puts the cursor at its mark. */
  async function place(name, text) {
    await server.type(name, text.replace(CURSOR, ""));
    cursor = {
      textDocument: { uri: server.uri(name) },
      position: server.document(name).positionAt(text.indexOf(CURSOR)),
    };
  }
  if (marked) await place(...marked);
  return {
    ...server,
    place,
    /** Puts the cursor at the mark in the first occurrence of `context`. */
    point(name, context) {
      const text = server.text(name);
      expect(text).toContain(context.replace(CURSOR, ""));
      return place(
        name,
        text.replace(context.replace(CURSOR, ""), () => context),
      );
    },
    ask: (method, params = {}) => server.request(`textDocument/${method}`, { ...cursor, ...params }),
    edited: (name, edits) => TextDocument.applyEdits(server.document(name), edits),
    /** Each location as "file:line text". */
    shown: (locations) =>
      (locations ?? []).map(
        ({ uri, range }) =>
          `${server.nameOf(uri)}:${range.start.line + 1} ${server.document(server.nameOf(uri)).getText(range)}`,
      ),
  };
}

function mapValues(object, change) {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
}
