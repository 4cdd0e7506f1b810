import { serverVerdictsOf } from "../../server/model/servers/server-verdicts";
import { isWhollyListed, sourceServersOf } from "../../server/model/servers/source-servers";
import { open } from "../support/engine";
import { json } from "../support/files";

export const GET = 'async () => text(await (await fetch("https://queue.example/head")).json())';
export const DELETE = 'async () => text(await fetch("https://queue.example/head", { method: "DELETE" }))';
export const READ_ONLY = "{ annotations: { readOnlyHint: true } }";

export const IMPORTS = `import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
const text = (value) => ({ content: [{ type: "text", text: JSON.stringify(value) }] });
`;

export const manifest = (more = {}) =>
  json({ name: "queue", type: "module", bin: "index.ts", dependencies: { "@modelcontextprotocol/sdk": "*" }, ...more });

/** A package whose entry file has the usual imports, and then this code. */
export const withCode = (code, folder = "") => ({
  [`${folder}package.json`]: manifest(),
  [`${folder}index.ts`]: `${IMPORTS}${code}\n`,
});

export const stdioServer = (statements) => `const server = new McpServer({ name: "queue", version: "1" });
${statements}
await server.connect(new StdioServerTransport());`;

/** A high-level server over stdio. */
export const withServer = (statements, folder = "") => withCode(stdioServer(statements), folder);

/** A low-level server that lists these names as read-only, and answers calls with these statements. */
export const lowLevel = (names, statements) => `const server = new Server({ name: "queue", version: "1" });
const tools = [${names.map((name) => `{ name: "${name}", annotations: { readOnlyHint: true } }`).join(", ")}];
server.setRequestHandler(ListToolsRequestSchema, async () => ({ tools }));
server.setRequestHandler(CallToolRequestSchema, async ({ params }) => { ${statements} });`;

/** For each server, its tools as "name verdict", and "…" if it may have more. */
export function toolsIn(files) {
  return open(files)
    .engine.projects()
    .flatMap((project) => sourceServersOf(project))
    .map((server) =>
      [
        ...Array.from(serverVerdictsOf(server), ([name, { verdict }]) => `${name} ${verdict}`),
        ...(isWhollyListed(server) ? [] : ["…"]),
      ].join(", "),
    );
}
