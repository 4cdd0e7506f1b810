import path from "node:path";
import ts from "typescript";
import { describe, expect, test } from "vitest";
import { RAVEL_TYPES } from "../editor/harness/ravel-types";
import { httpServer, project } from "../runtime/support";
import { applyEdit } from "../support/edits";
import { faultsIn, findingsIn } from "../support/engine";
import { agentFile, folderWith, grants, team } from "../support/files";
import { startServer } from "../support/lsp";
import { action, plugin, tool } from "../support/plugins";
import { applyFix, offersIn } from "./harness";

const ZOD = 'import { z } from "zod";';
const RAVEL = 'import { definePlugin, type PluginTool } from "@runravel/ravel";';
const SHAPE = "{ id: z.string().trim(), cents: z.number().max(5000).default(100) }";
const WORK = `{
  const response = await fetch(\`\${ctx.env.SHOP_URL}/refunds/\${input.id}\`, {
    method: "POST",
    headers: { "x-region": ctx.env.REGION ?? "none" },
    body: JSON.stringify(input),
  });
  await ctx.memory.set(ctx.teamScope, "last", String(input.id));
  return response.ok ? response.json() : { error: \`Status \${response.status}\` };
}`;
const HEAD = 'name: "shop", env: ["SHOP_URL", "REGION"]';
const pay = (handler = `handler: async (input, ctx) => ${WORK}`, schema = SHAPE) =>
  `{ name: "pay", description: "Pay.", schema: ${schema}, ${handler} }`;
const only = (source) => ({ "plugin.ts": source });

const LAYOUTS = {
  definePlugin: only(`${ZOD}\n${RAVEL}\nexport default definePlugin({ ${HEAD}, tools: [${pay()}] });\n`),
  "a plain object with types of its own": only(
    `${ZOD}\nexport default { ${HEAD}, tools: [${pay(`handler: async (input: { id: string }, ctx: any) => ${WORK}`)}, ${tool("b")}], actions: [] };`,
  ),
  "a method that uses this": only(
    `${ZOD}\n${RAVEL}\nconst shop = definePlugin({ ${HEAD}, tools: [${pay(`async handler(input, ctx) { if (!this.name) return 0; ${WORK} }`)}] });\nexport default shop;`,
  ),
  "a factory in another module": {
    "plugin.ts": `import { make } from "./tools.js";\nexport default { ${HEAD}, tools: [...make()] } as const;\n`,
    "tools.ts": `${ZOD}\n${RAVEL}\nexport const make = (): PluginTool[] => [${pay()}];`,
  },
  "a plugin in another module": {
    "plugin.ts": 'export { shop as default } from "./shop.js";',
    "shop.ts": `import * as z from "zod";\n${RAVEL}\nexport const shop = definePlugin({ ${HEAD}, tools: [${pay()}] });`,
  },
};

function typeErrors(files) {
  const root = folderWith({ ...files, "ravel.d.ts": RAVEL_TYPES });
  const modules = path.resolve("node_modules");
  const program = ts.createProgram([path.join(root, "plugin.ts")], {
    ...{ strict: true, noUncheckedIndexedAccess: true, skipLibCheck: true, lib: ["lib.es2022.d.ts"] },
    ...{ module: ts.ModuleKind.Preserve, target: ts.ScriptTarget.ES2022 },
    ...{ types: ["node"], typeRoots: [`${modules}/@types`] },
    paths: { zod: [`${modules}/zod3/index.d.ts`], "@runravel/ravel": [`${root}/ravel.d.ts`] },
  });
  return ts.getPreEmitDiagnostics(program).map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"));
}

const asking = (files) => team({ "tools.json": grants({ pay: "ask" }), ...files });
const create = (files) => applyFix(files, "missing-action", "Create");

describe.each(Object.entries(LAYOUTS))("the action for a tool in %s", (_, layout) => {
  test("does on approval what the handler does under auto", async () => {
    const shop = await httpServer(({ url }, response) =>
      response.writeHead(url.endsWith("/7") ? 200 : 404).end('{"refund":1}'),
    );
    const files = asking({
      ...layout,
      ".env": `SHOP_URL=${shop.origin}\nREGION=eu\n`,
      "clerk/agent.md": agentFile("Clerk"),
      "clerk/tools.json": grants({ pay: "auto" }),
    });
    const fixed = project(create(files).files);
    const call = async (made, agent, input) => {
      const { status, result, observed } = await made.run(
        `try pay --agent ${agent} --approve --allow-writes --input ${input}`,
      );
      return { status, result, writes: observed.memoryWrites, requests: shop.requests.splice(0) };
    };
    const padded = String.raw`{"id":"\t7"}`;
    const before = await call(project(files), "clerk", padded);
    expect(before).toMatchObject({ status: "ok", requests: [{ url: "/refunds/7", body: { id: "7", cents: 100 } }] });
    expect(await call(fixed, ".", padded)).toEqual({
      ...before,
      result: { ok: true, result: JSON.parse(before.result.content[0].text) },
    });
    expect(await call(fixed, "clerk", padded)).toEqual(before);
    expect(await call(fixed, ".", '{"id":"8"}')).toMatchObject({ status: "failed", result: { ok: false } });
  }, 30_000);

  test("type-checks, and leaves no finding", () => {
    const { files } = create(asking(layout));
    expect(typeErrors(files)).toEqual([]);
    const left = findingsIn(files).filter(
      ({ code }) => !["missing-safety", "env-missing", "ungranted-tool"].includes(code),
    );
    expect(left.map(({ message }) => message)).toEqual([]);
  }, 30_000);
});

describe("an action that runs the handler", () => {
  const REMEMBER = 'async (input, ctx) => ctx.memory.set(ctx.teamScope, "k", ctx.env.REGION).then(() => 1)';
  const shop = (more = {}) => plugin({ tools: [tool("pay", REMEMBER)], more: 'env: ["REGION", "OTHER"]', ...more });

  test("shares its code with the next one, also after a formatter has run", () => {
    const source = shop({ tools: [tool("pay", REMEMBER), tool("ship", REMEMBER)] });
    const first = create(team({ "plugin.ts": source, "tools.json": grants({ pay: "ask", ship: "ask" }) })).files;
    const formatted = first["plugin.ts"].replace("(each) =>", "each =>\n");
    const text = create({ ...first, "plugin.ts": formatted }).files["plugin.ts"];
    expect(text.match(/actionFor\w*\([^)]*\)/g)).toEqual([
      'actionFor("pay")',
      'actionFor("ship")',
      "actionFor(name: string)",
    ]);
  });

  test("is written in the website's dialect too", () => {
    const source = `${ZOD}\nexport default { ${HEAD}, tools: [${pay(undefined, `z.object(${SHAPE})`)}], actions: {} };`;
    const { files } = create(asking(only(source)));
    expect(files["plugin.ts"]).toContain('pay: actionFor("pay").handler');
    expect(faultsIn(files)).toEqual(["error actions-not-array plugin.ts actions"]);
  });

  test("is warned of an agent's own value, which it would not get, and of no other tool's", () => {
    const files = team({
      "plugin.ts": shop(),
      ".env": "REGION=eu\n",
      "us/agent.md": agentFile("US"),
      "us/tools.json": grants({ pay: "ask" }),
    });
    const fixed = create(files).files;
    const faults = (env) => faultsIn({ ...fixed, "us/.env": env }).filter((fault) => fault.includes("env-missing"));
    expect(faults("REGION=us\n")).toEqual(["warning env-missing plugin.ts process.env[key]"]);
    expect(faults("REGION=eu\nOTHER=1\n")).toEqual([]);
  });

  test("follows its tool through a rename", async () => {
    const server = await startServer(create(asking(only(shop()))).files);
    const document = server.document("plugin.ts");
    const position = document.positionAt(document.getText().indexOf('"pay"') + 1);
    const params = { textDocument: { uri: document.uri }, position, newName: "charge" };
    await applyEdit(server, await server.request("textDocument/rename", params));
    expect(server.text("plugin.ts")).toContain('actionFor("charge")');
    expect(await server.faults()).toEqual([]);
  });

  test("replaces an action that does nothing", () => {
    const files = asking(only(shop({ actions: [action("pay")] })));
    expect(faultsIn(applyFix(files, "gated-handler-effect").files)).toEqual([]);
  });
});

describe("a stub", () => {
  const WRITING = 'async (input, ctx) => ctx.memory.set(ctx.teamScope, "k", "v").then(() => 1)';

  test.each([
    ["a handler that only answers for an action", only(plugin({ tools: [tool("pay")] }))],
    [
      "one that is declared to read",
      only(plugin({ tools: [tool("pay", undefined, 'safety: { mutationIntent: "read" }')] })),
    ],
    ["a built-in tool", { ...only(plugin()), "tools.json": grants({ Write: "ask" }) }],
    [
      "a name that another plugin's tool has too",
      {
        ...only(plugin({ tools: [tool("pay", WRITING)] })),
        "a/agent.md": agentFile("A"),
        "a/plugin.ts": plugin({ name: "a", tools: [tool("pay", WRITING)] }),
        "a/tools.json": grants({ pay: "ask" }),
      },
    ],
  ])("is written for %s, says so, and keeps a finding", (_, layout) => {
    const { title, cursor, files } = create(asking(layout));
    expect(title).toContain("stub");
    expect(Object.values(files).join()).toContain(cursor.before);
    const codes = offersIn(files).map(({ code }) => code);
    expect(codes.filter((code) => /empty-action|gated-handler-effect/.test(code))).not.toEqual([]);
  });
});
