import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

// The pattern keeps a name from leading out of the folder.
const name = z.string().regex(/^[a-z0-9-]+$/);
const reply = (text: string) => ({ content: [{ type: "text" as const, text }] });

const server = new McpServer({ name: "notes", version: "1.0.0" });

server.registerTool("note_list", { description: "Lists the notes.", annotations: { readOnlyHint: true } }, async () =>
  reply((await readdir("notes")).join("\n")),
);

server.registerTool(
  "note_read",
  { description: "Reads a note.", inputSchema: { name }, annotations: { readOnlyHint: true } },
  async ({ name }) => reply(await readFile(`notes/${name}.md`, "utf8")),
);

server.registerTool(
  "note_add",
  {
    description: "Adds a note, unless there is one of that name.",
    inputSchema: { name, text: z.string() },
    annotations: { readOnlyHint: false, destructiveHint: false },
  },
  async ({ name, text }) => {
    await writeFile(`notes/${name}.md`, text, { flag: "wx" });
    return reply("Added.");
  },
);

server.registerTool(
  "note_delete",
  { description: "Deletes a note.", inputSchema: { name }, annotations: { destructiveHint: true } },
  async ({ name }) => {
    await rm(`notes/${name}.md`);
    return reply("Deleted.");
  },
);

await mkdir("notes", { recursive: true });
await server.connect(new StdioServerTransport());
