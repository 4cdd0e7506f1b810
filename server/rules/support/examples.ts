/** Short ways to write the files that the manual shows. */

const indented = (items: readonly string[]): string =>
  items.map((item) => `    ${item.replaceAll("\n", "\n    ")},\n`).join("");

export function pluginSource(parts: { tools?: string[]; actions?: string[]; name?: string; more?: string }): string {
  const { tools, actions, name = "shop", more } = parts;
  const lists = Object.entries({ tools, actions }).map(([key, items]) =>
    items ? `  ${key}: [\n${indented(items)}  ],\n` : "",
  );
  return `export default {\n  name: "${name}",\n${more ? `  ${more},\n` : ""}${lists.join("")}};\n`;
}

export function toolSource(name: string, handler = "async () => ({ proposed: true })", safety?: string): string {
  const fields = [
    `name: "${name}"`,
    'description: "…"',
    "schema: {}",
    ...(safety ? [`safety: ${safety}`] : []),
    `handler: ${handler}`,
  ];
  return `{\n${fields.map((field) => `  ${field.replaceAll("\n", "\n  ")},\n`).join("")}}`;
}

export function actionSource(name: string, handler = "async () => ({ ok: true })"): string {
  return `{ name: "${name}", handler: ${handler} }`;
}

/** A handler whose body is these statements. */
export function handlerOf(...statements: string[]): string {
  return `async (input, ctx) => {\n${statements.map((statement) => `  ${statement}\n`).join("")}}`;
}

export function grantsFile(...grants: [name: string, policy: string][]): string {
  const items = grants.map(([name, policy]) => `{ "name": "${name}", "policy": "${policy}" }`);
  return `{ "tools": [${items.join(", ")}] }\n`;
}

export function jsonFile(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function agentFile(name: string): string {
  return `---\nname: ${name}\n---\nDo the work.\n`;
}

export function processFile(owner: string, ...lines: string[]): string {
  const fields = ["name: Close", `owner: ${owner}`, "definitionOfDone: The deal is signed.", ...lines];
  return `---\n${fields.join("\n")}\n---\nClose the deal.\n`;
}

export function skillFile(id: string, pluginIds: string[] = [], more: object = {}, content = "…"): string {
  return jsonFile({ id, name: id, kind: "skill", ...more, skill: { content, pluginIds } });
}

export function serverDefinition(more: object = {}, url = "https://crm.example/mcp"): string {
  return jsonFile({
    id: "crm",
    name: "CRM",
    kind: "mcp_server",
    mcpServer: { transport: "streamable_http", url },
    ...more,
  });
}

export function componentDefinition(more: object): string {
  return jsonFile({ id: "stock", name: "Stock", componentId: "stock-lookup", ...more });
}

/** A `tools.json` with one server, `crm`. */
export function serverFile(
  server: object = { type: "http", url: "https://crm.example/mcp" },
  more: object = {},
): string {
  return jsonFile({ ...more, mcpServers: { crm: server } });
}

export const SERVER_MANIFEST = jsonFile({
  type: "module",
  bin: "index.ts",
  dependencies: { "@modelcontextprotocol/sdk": "^1.0.0" },
});

/** An MCP server over stdio, in the folder `mcp`. */
export function serverFiles(...statements: string[]): Record<string, string> {
  const source = `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";

const text = (value: unknown) => ({ content: [{ type: "text" as const, text: JSON.stringify(value) }] });
const server = new McpServer({ name: "example", version: "1" });
${statements.join("\n")}
await server.connect(new StdioServerTransport());
`;
  return { "mcp/package.json": SERVER_MANIFEST, "mcp/index.ts": source };
}

export function serverTool(name: string, handler: string, hints?: string): string {
  return `server.registerTool(\n  "${name}",\n  { description: "…"${hints ? `, annotations: ${hints}` : ""} },\n  ${handler},\n);`;
}
