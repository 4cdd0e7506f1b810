import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { CancellationTokenSource } from "vscode-languageserver/node";
import { json, team } from "../support/files";
import { startServer } from "../support/lsp";
import { plugin } from "../support/plugins";
import { startRegistry } from "../support/registry";

async function setUp({ files, env, isTrusted = true } = {}) {
  const registry = await startRegistry();
  onTestFinished(registry.close);
  const server = await startServer(team({ "plugin.ts": plugin(), ...files }), {
    options: { isTrusted },
    env: { ...registry.env, ...env },
  });
  const [{ folder }] = await server.request("plugwright/packages", {});
  const install = (...token) => server.connection.sendRequest("plugwright/install", { target: {}, folder }, ...token);
  return { registry, server, install };
}

test("a failed install says why, and the next one installs", async () => {
  const { registry, server, install } = await setUp();
  expect(await install()).toEqual({
    command: "npm install",
    error: expect.stringMatching(/^Not Found.*@runravel\/ravel/),
  });
  expect(server.log.join()).toMatch("E404");
  registry.publish("@runravel/ravel", "0.7.0", { files: { "index.js": "" } });
  expect(await install()).toEqual({ command: "npm install" });
  expect(existsSync(path.join(server.root, "node_modules/@runravel/ravel/index.js"))).toBe(true);
});

test.each([
  ["npm", {}],
  ["pnpm", { "pnpm-lock.yaml": "" }],
  [
    "yarn",
    {
      "package.json": json({ type: "module", packageManager: "yarn@4.0.0", dependencies: { "@runravel/ravel": "*" } }),
      "package-lock.json": "{}",
    },
  ],
])("a project that uses %s is told when that is missing", async (manager, files) => {
  const { install } = await setUp({ files, env: { PATH: "" } });
  expect(await install()).toEqual({
    command: `${manager} install`,
    error: expect.stringMatching(`^${manager} was not found`),
  });
});

test("a cancel ends the package manager", async () => {
  const { registry, install } = await setUp();
  registry.isStalled = true;
  const source = new CancellationTokenSource();
  const running = install(source.token);
  const [, response] = await once(registry.server, "request");
  source.cancel();
  await Promise.all([expect(running).rejects.toThrow("Cancelled"), once(response, "close")]);
});

test("nothing is installed in a workspace that is not trusted", async () => {
  const { install } = await setUp({ isTrusted: false });
  await expect(install()).rejects.toThrow("not trusted");
});
