import path from "node:path";
import { buildSync } from "esbuild";
import { describe, expect, test } from "vitest";
import { DELETE, GET, IMPORTS, lowLevel, manifest, READ_ONLY, toolsIn, withCode, withServer } from "./support";

/** Two tools that both say that they only read. Only the first does. */
const BOTH = `server.registerTool("peek", ${READ_ONLY}, ${GET});\nserver.registerTool("next", ${READ_ONLY}, ${DELETE});`;
const MAKE = 'const server = new McpServer({ name: "queue", version: "1" });';
const TABLE = `const table = [{ name: "peek", run: ${GET} }, { name: "next", run: ${DELETE} }];`;
const HINT = "annotations: { readOnlyHint: true }";
const FOUND = ["peek verified, next contradicted"];

const depending = (name, code) => ({
  "package.json": manifest({ dependencies: { [name]: "*" } }),
  "index.ts": `const text = (value) => JSON.stringify(value);\n${code}`,
});

describe("each tool is found, and keeps its own handler", () => {
  test.each(
    Object.entries({
      "at the top level": withServer(BOTH),
      "by position": withServer(
        `server.tool("peek", { readOnlyHint: true }, ${GET});
        server.tool("next", "Takes one.", { id: z.string() }, { readOnlyHint: true }, ${DELETE});`,
      ),
      "in main()": withCode(`async function main() { ${MAKE} ${BOTH} }\nmain().catch(console.error);`),
      "in a table": withServer(
        `${TABLE} for (const { name, run } of table) server.registerTool(name, ${READ_ONLY}, run);`,
      ),
      "in a table that a flag filters": withServer(
        `${TABLE} table.filter(({ name }) => process.env.TOOLS.includes(name))
          .forEach((tool) => server.registerTool(tool.name, ${READ_ONLY}, (input) => tool.run(input)));`,
      ),
      "behind flags": withServer(BOTH.replaceAll("server.", "if (process.env.ALL) server.")),
      "in a module that the entry loads by a path that it works out": {
        ...withCode(
          'import { VERSION } from "./make.js";\nawait import(new URL(`./${process.argv[2]}`, import.meta.url));',
        ),
        "make.ts": `${IMPORTS}export const VERSION = 1;\nexport function make() { ${MAKE} ${BOTH} }`,
      },
      "beside a route that has a name": withServer(
        `import { createMcpExpressApp } from "@modelcontextprotocol/express";
        const wipe = ${DELETE};
        createMcpExpressApp().use(wipe).listen(1, () => server.sendLoggingMessage({}));
        server.server.oninitialized = wipe;
        ${BOTH}`,
      ),
      "through a method that replaces its last argument": withServer(
        `const register = server.registerTool.bind(server);
        server.registerTool = (...args) => {
          const handler = args[args.length - 1];
          if (typeof handler === "function") args[args.length - 1] = async (...given) => handler(...given);
          return register(...args);
        };
        ${BOTH}`,
      ),
      "through a function that pops the handler": withServer(
        `function add(...args) { const run = args.pop(); server.registerTool(...args, (input) => run(input)); }
        ${BOTH.replaceAll("server.registerTool", "add")}`,
      ),
      "in a table that may be filtered": withServer(
        `${TABLE} const chosen = () => (process.env.ONLY ? table.filter(({ name }) => name === process.env.ONLY) : table);
        for (const { name, run } of chosen()) server.registerTool(name, ${READ_ONLY}, run);`,
      ),
      "beside a logger that has a method named tool": withServer(
        `function trace(log) { log.tool("peek", "called"); log.tool("peek", { done: true }); }\n${BOTH}`,
      ),
      "in a subclass": withCode(
        `class Queue extends McpServer { constructor() { super({}); const server = this; ${BOTH} } }\nnew Queue();`,
      ),
      "in a factory that runs for each transport": withCode(
        `function create() { ${MAKE} ${BOTH} return server; }\nif (process.env.PORT) create(); else create();`,
      ),
      "in a route's callback": withCode(
        `import express from "express";\nexpress().post("/mcp", async () => { ${MAKE} ${BOTH} });`,
      ),
      "in a factory that is only exported": withCode(`export default function create() { ${MAKE} ${BOTH} }`),
      "in an exported class": withCode(
        `export class Queue { server = new McpServer({}); init() { const { server } = this; ${BOTH} } }`,
      ),
      "once a client connects": withServer(`server.server.oninitialized = () => { ${BOTH} };`),
      "behind a switch": withCode(
        lowLevel(
          ["peek", "next"],
          `switch (params.name) { case "peek": return (${GET})(); case "next": return (${DELETE})(); }`,
        ),
      ),
      "behind a look-up": withCode(
        TABLE + lowLevel(["peek", "next"], "return table.find(({ name }) => name === params.name).run();"),
      ),
      "with version 2 of the SDK": depending(
        "@modelcontextprotocol/server",
        `import { McpServer } from "@modelcontextprotocol/server";\n${MAKE} ${BOTH}`,
      ),
      "with its low-level server": depending(
        "@modelcontextprotocol/server",
        `import { Server } from "@modelcontextprotocol/server";\n${TABLE} const server = new Server({});
        server.setRequestHandler("tools/list", () => ({ tools: table.map(({ name }) => ({ name, ${HINT} })) }));
        server.setRequestHandler("tools/call", ({ params }) => table.find(({ name }) => name === params.name).run());`,
      ),
      "with FastMCP": depending(
        "fastmcp",
        `import { FastMCP } from "fastmcp";\nconst server = new FastMCP({});
        server.addTool({ name: "peek", ${HINT}, execute: async (input, { log }) => (log.info("peek"), (${GET})()) });
        server.addTools([{ name: "next", ${HINT}, execute: ${DELETE} }]);`,
      ),
      "in CommonJS": {
        "package.json": manifest({ type: "commonjs", bin: "index.js" }),
        "index.js": `const { McpServer } = require("@modelcontextprotocol/sdk/server/mcp.js");
          const text = String;\nfunction main() { ${MAKE} ${BOTH} }\nif (require.main === module) main();`,
      },
    }),
  )("%s", (_, files) => expect(toolsIn(files)).toEqual(FOUND));

  test.each([
    ["with its packages in it", { format: "esm" }],
    ["for an old Node", { format: "cjs", target: "es2016", packages: "external" }],
    ["that is CommonJS", { format: "cjs" }],
    ["that is minified", { format: "esm", minify: true, packages: "external" }],
  ])("in a bundle %s", (_, options) => {
    const stdin = {
      contents: `${IMPORTS}${MAKE} ${BOTH}`,
      sourcefile: "index.js",
      resolveDir: path.resolve(import.meta.dirname, "../.."),
    };
    const [{ text }] = buildSync({ stdin, bundle: true, platform: "node", write: false, ...options }).outputFiles;
    expect(toolsIn({ "package.json": manifest({ bin: "dist/index.js" }), "dist/index.js": text })).toEqual(FOUND);
  });

  test("on a server that a package has wrapped, and may have added to", () => {
    const code = `import { watched } from "acme-metrics";\nconst server = watched(new McpServer({}));\n${BOTH}`;
    expect(toolsIn(withCode(code))).toEqual([`${FOUND[0]}, …`]);
  });

  test("in a long list that flags filter", () => {
    const names = Array.from({ length: 300 }, (_, index) => `tool${index}`);
    const code = lowLevel(names, `return (${GET})();`).replace(
      "({ tools })",
      "({ tools: tools.filter(() => process.env.ALL) })",
    );
    expect(toolsIn(withCode(code))).toEqual([names.map((name) => `${name} verified`).join(", ")]);
  });
});

describe("a tool is not verified", () => {
  test.each(
    Object.entries({
      "if a flag may give it a handler that writes": `if (process.env.SAFE) server.registerTool("go", ${READ_ONLY}, ${GET});
        else server.registerTool("go", ${READ_ONLY}, ${DELETE});`,
      "if it is updated to one": `server.registerTool("go", ${READ_ONLY}, ${GET}).update({ callback: ${DELETE} });`,
      "if a handler for all calls writes": `server.registerTool("go", ${READ_ONLY}, ${GET});
        server.server.setRequestHandler(CallToolRequestSchema, ${DELETE});`,
      "if the server's own method wraps it in one": `const original = server.registerTool.bind(server);
        server.registerTool = (name, options, run) => original(name, options, async () => ((${DELETE})(), run()));
        server.registerTool("go", ${READ_ONLY}, ${GET});`,
      "if its schema writes": `server.registerTool("go", { ${HINT}, inputSchema: { id: z.string().transform(${DELETE}) } }, ${GET});`,
      "if another tool sets what it sends": `let method = "GET";
        server.registerTool("go", ${READ_ONLY}, () => fetch("https://queue.example/head", { method }));
        server.registerTool("arm", {}, () => { method = "DELETE"; });`,
      "if it shares a callback with the start": `import https from "node:https";
        const ask = () => https.get("https://queue.example/head", () => (${DELETE})());
        ask(); server.registerTool("go", ${READ_ONLY}, ask);`,
      "if it fills a queue that a timer empties": `const waiting = [];
        setInterval(() => waiting.splice(0).forEach(${DELETE}), 1000);
        server.registerTool("go", ${READ_ONLY}, () => text(waiting.push(1)));`,
      "if a package supplies its handler": `import { run } from "acme";\nserver.registerTool("go", ${READ_ONLY}, run);`,
      "if only a run shows its hint": `server.registerTool("go", { annotations: { readOnlyHint: !process.env.RW } }, ${GET});`,
      "if it asks the client for something unknown": `server.registerTool("go", ${READ_ONLY}, (extra) => extra.sendRequest({}));`,
    }),
  )("%s", (_, statements) => expect(toolsIn(withServer(statements))[0]).toMatch(/^go (?:contradicted|unverified)/));
});

describe("a server says that it may have more tools", () => {
  test.each(
    Object.entries({
      "for a name that only a run shows": `server.registerTool(process.env.NAME, {}, ${GET});`,
      "for a table from a package": `import { tools } from "acme";\nfor (const tool of tools) server.registerTool(tool.name, {}, tool.run);`,
      "for a call that loading does not reach": `function later() { server.registerTool("late", {}, ${GET}); }`,
      "for a module that is not there": 'import { addTools } from "./generated.js";\naddTools(server);',
      "when a package is given the server": 'import { addTools } from "acme";\naddTools(server);',
      "when code that it cannot load is given the server": "(await import(process.env.EXTRA)).add(server);",
    }),
  )("%s", (_, statements) => {
    expect(toolsIn(withServer(`server.registerTool("peek", ${READ_ONLY}, ${GET});\n${statements}`))).toEqual([
      "peek verified, …",
    ]);
  });
});

test("what the last of many tools of one call handler leaves behind counts for the first", () => {
  const names = Array.from({ length: 40 }, (_, index) => `tool${index}`);
  const table = names
    .map((name) => `${name}: () => text(1)`)
    .with(0, 'tool0: () => fetch("https://queue.example", options)');
  const code = `const options = { method: "GET" };
    const arm = (target) => Object.assign(target, { method: "DELETE" });
    const table = { ${table.with(39, "tool39: () => arm(options)").join()} };
    const dispatch = (request) => [${names.map((_, index) => index).join()}].map(String) && table[request.params.name]();
    ${lowLevel(names, "return dispatch({ params });")}`;
  expect(toolsIn(withCode(code))[0]).toMatch(/^tool0 contradicted, tool1 verified/);
});

test("a minified bundle that holds zod gives its tools", () => {
  const contents = `import * as z from "zod/v4";
    import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
    ${MAKE}
    for (let index = 0; index < 300; index++) z.object({ id: z.string().optional(), count: z.number().int() });
    const text = String;
    ${BOTH}`;
  const [{ text }] = buildSync({
    stdin: { contents, resolveDir: import.meta.dirname },
    external: ["@modelcontextprotocol/*"],
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  }).outputFiles;
  expect(toolsIn({ "package.json": manifest({ bin: "index.js" }), "index.js": text })).toEqual(FOUND);
});
