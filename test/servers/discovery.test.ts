import { describe, expect, test } from "vitest";
import { readComponent, readPlugin } from "../../server/analysis";
import { LIMITS } from "../../server/base/limits";
import { Engine } from "../../server/engine";
import { realDisk } from "../../server/workspace/disk";
import { plugwright } from "../support/cli";
import { faultsIn, findingsIn } from "../support/engine";
import { folderWith, json, team } from "../support/files";
import { DELETE, GET, IMPORTS, manifest, READ_ONLY, stdioServer, toolsIn, withServer } from "./support";

const offering = (name, handler = GET) =>
  IMPORTS + stdioServer(`server.registerTool("${name}", ${READ_ONLY}, ${handler});`);
const SOURCE = offering("peek");
const TSCONFIG = json({ compilerOptions: { rootDir: "code", outDir: "made" } });

describe("a server is found", () => {
  test.each(
    Object.entries({
      "by main": { "package.json": manifest({ bin: undefined, main: "a.js" }), "a.js": SOURCE },
      "by exports": {
        "package.json": manifest({ bin: undefined, exports: { ".": { import: "./a.js" } } }),
        "a.js": SOURCE,
      },
      "by its start script": {
        "package.json": manifest({ bin: undefined, scripts: { start: "tsx a.ts" } }),
        "a.ts": SOURCE,
      },
      "before it is built": {
        "package.json": manifest({ bin: "made/a.js" }),
        "tsconfig.json": TSCONFIG,
        "code/a.ts": SOURCE,
      },
      "in its source, and not in an old build": {
        "package.json": manifest({ bin: "start.js" }),
        "start.js": 'import "./made/a.js";',
        "tsconfig.json": TSCONFIG,
        "made/a.js": offering("old"),
        "code/a.ts": SOURCE,
      },
      "once, for two commands with the same tools": {
        "package.json": manifest({ bin: { a: "a.js", b: "b.js" } }),
        "a.js": SOURCE,
        "b.js": 'import "./a.js";',
      },
      "by the settings alone": { "plugwright.json": json({ servers: { queue: "mcp/a.ts" } }), "mcp/a.ts": SOURCE },
      "by an agent's command": team({
        "tools.json": json({
          mcpServers: { queue: { type: "stdio", command: "node", args: ["--import", "./hook.js", "${ROOT}/a.js"] } },
        }),
        "hook.js": "",
        "a.js": SOURCE,
      }),
    }),
  )("%s", (_, files) => expect(toolsIn(files)).toEqual(["peek verified"]));
});

test("a wrong path in the settings is an error", () => {
  expect(faultsIn({ "plugwright.json": json({ servers: { queue: "gone.ts" } }) })).toEqual([
    'error invalid-config plugwright.json "gone.ts"',
  ]);
});

test.each(
  Object.entries({
    "a client": {
      "package.json": manifest(),
      "index.ts":
        'import { Client } from "@modelcontextprotocol/sdk/client/index.js";\nconsole.log(new Client().tool("a"));',
    },
    "a package with no framework": { "package.json": manifest({ dependencies: {} }), "index.ts": SOURCE },
    "an installed server": { "node_modules/queue/package.json": manifest(), "node_modules/queue/index.ts": SOURCE },
  }),
)("%s is none of ours, and no code is parsed for it", (_, files) => {
  const readServer = () => expect.unreachable();
  const host = { disk: realDisk, readPlugin, readComponent, readServer, processEnv: new Set() };
  expect(new Engine([folderWith(files)], readServer, host).projects()).toEqual([]);
});

test("an installed server is checked when it is named, and its neighbours are not", async () => {
  const installed = (name) => ({
    [`node_modules/${name}/package.json`]: manifest({ name, bin: "dist/a.js" }),
    [`node_modules/${name}/dist/a.js`]: offering("next", DELETE),
  });
  const root = folderWith({ ".git/HEAD": "", ...installed("queue"), ...installed("other") });
  const { exit, json: result } = await plugwright(root, ["check", "node_modules/queue", "--format", "json"]);
  expect([exit, result.summary.tools]).toMatchObject([1, { total: 1, contradicted: 1 }]);
  const access = await plugwright(root, ["access", "node_modules/queue", "--format", "json"]);
  expect(access.json.servers).toMatchObject([
    {
      name: "queue",
      file: "node_modules/queue/dist/a.js",
      complete: true,
      tools: [
        { name: "next", line: 8, annotations: { readOnlyHint: true }, safety: { verdict: "contradicted", unread: [] } },
      ],
    },
  ]);
});

test("a bundle may be larger than other files, and one past its limit is named", () => {
  const bundle = (bytes) => ({
    "package.json": manifest({ bin: "index.js" }),
    "index.js": `${withServer(`server.registerTool("peek", ${READ_ONLY}, ${GET});`)["index.ts"]}//${"x".repeat(bytes)}`,
  });
  expect(toolsIn(bundle(LIMITS.fileBytes))).toEqual(["peek verified"]);
  expect(findingsIn(bundle(LIMITS.bundleBytes))).toContainEqual(
    expect.objectContaining({ code: "unreadable-file", message: expect.stringContaining("over 8 MiB") }),
  );
});
