// Writes teams in the shapes that real code has, and that once made the check slow or blind.
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";

const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const REMOVAL = 'fetch("https://shop.example/orders/1", { method: "DELETE" })';

const tool = (name, handler) => `    {
      name: "${name}",
      description: "Look up ${name}.",
      schema: { id: z.string() },
      safety: { mutationIntent: "read", targetScope: "external", timeoutMs: 5000, resultMaxBytes: 8192 },
      handler: ${handler},
    },\n`;

const plugin = (top, tools) =>
  `import { z } from "zod";\n${top}\n\nexport default {\n  name: "shop",\n  tools: [\n${tools.join("")}  ],\n};\n`;

function writeFiles(root, source, names, more = {}) {
  const files = {
    "package.json": JSON.stringify({ type: "module", dependencies: { "@runravel/ravel": "^0.7.0" } }),
    "agent.md": "---\nname: Head\n---\nRun the shop.\n",
    "tools.json": JSON.stringify({ tools: names.map((name) => ({ name, policy: "auto" })) }, null, 2),
    "plugin.ts": source,
    ...more,
  };
  return writeAll(root, files);
}

function writeAll(root, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    writeFileSync(path.join(root, name), text);
  }
  return root;
}

const CLIENT = `export async function request(method: string, route: string, query: Record<string, string>) {
  const url = \`https://shop.example\${route}?\${new URLSearchParams(query)}\`;
  const response = await fetch(url, { method, headers: { accept: "application/json" } });
  if (!response.ok) throw new Error(\`The shop answered \${response.status}.\`);
  return response.json();
}\n`;

/** State that the handlers share, for which they are all rehearsed. */
export const COUNTING_CLIENT = `const sent = { count: 0 };\n${CLIENT.replace("  const url", "  sent.count++;\n$&")}`;

const lookup = (index, method) => `export async function find${index}(id: string) {
  const { items } = await request("${method}", "/kinds/${index}", { id });
  return items.filter((item) => item.isActive).map((item) => ({ id: item.id, name: item.name.trim() }));
}\n`;

/** Tools that reach their helpers by `import * as lib` over an `export *` index. Only the last one deletes. */
export function writeIndexed(root, tools, modules, client = CLIENT) {
  const inModule = (module) =>
    times(tools, (index) => (index % modules === module ? lookup(index, index === tools - 1 ? "DELETE" : "GET") : ""));
  const handler = (index) => `async ({ id }) => lib.find${index}(String(id))`;
  return writeFiles(
    root,
    plugin(
      'import * as lib from "./lib/index.js";',
      times(tools, (index) => tool(`find${index}`, handler(index))),
    ),
    times(tools, (index) => `find${index}`),
    {
      "lib/client.ts": client,
      "lib/index.ts": times(modules, (module) => `export * from "./part${module}.js";\n`).join(""),
      ...Object.fromEntries(
        times(modules, (module) => [
          `lib/part${module}.ts`,
          `import { request } from "./client.js";\n${inModule(module).join("")}`,
        ]),
      ),
    },
  );
}

/** One tool that deletes, after helpers that each call the next twice. */
export function writeDoubling(root, helpers) {
  const links = times(helpers, (at) => `const f${at} = (path) => [f${at + 1}(path + "/a"), f${at + 1}(path + "/b")];`);
  const top = `${links.join("\n")}\nconst f${helpers} = (path) => fetch(path);`;
  return writeFiles(root, plugin(top, [tool("walk", `async () => [f0("https://shop.example"), ${REMOVAL}]`)]), [
    "walk",
  ]);
}

/** Grants for tools that the plugin no longer has, beside as many that it has. */
export function writeStale(root, grants) {
  const tools = times(grants / 10, (index) => tool(`order_kind_${index}`, "async () => 1"));
  return writeFiles(
    root,
    plugin("", tools),
    times(grants, (index) => `former_kind_${index}`),
  );
}

/** An MCP server whose tools, ten to a module, share one client. Only the last one deletes. */
export function writeServer(root, tools) {
  const registration = (index) => `  server.registerTool(
    "find${index}",
    { description: "Look up kind ${index}.", inputSchema: { id: z.string() }, annotations: { readOnlyHint: true } },
    async ({ id }) => ({ content: [{ type: "text", text: JSON.stringify(await find${index}(id)) }] }),
  );\n`;
  const modules = times(tools / 10, (module) => {
    const own = times(10, (index) => module * 10 + index);
    const lookups = own.map((index) => lookup(index, index === tools - 1 ? "DELETE" : "GET"));
    const imports = 'import { z } from "zod";\nimport { request } from "./client.js";\n';
    return `${imports}${lookups.join("")}export function add(server) {\n${own.map(registration).join("")}}\n`;
  });
  return writeAll(root, {
    "package.json": JSON.stringify({
      type: "module",
      bin: "index.ts",
      dependencies: { "@modelcontextprotocol/sdk": "*" },
    }),
    "client.ts": CLIENT,
    "index.ts": [
      'import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";',
      ...modules.map((_, module) => `import { add as add${module} } from "./part${module}.js";`),
      'const server = new McpServer({ name: "shop", version: "1" });',
      ...modules.map((_, module) => `add${module}(server);`),
    ].join("\n"),
    ...Object.fromEntries(modules.map((text, module) => [`part${module}.ts`, text])),
  });
}
