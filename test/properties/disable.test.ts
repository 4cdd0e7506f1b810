import { readFileSync, rmSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { applyEdits } from "../../server/edits/change";
import { planActivity } from "../../server/engine/lifecycle";
import { accessOf } from "../../server/model/access/access";
import { digestOf, providersOf } from "../../server/model/contracts/providers";
import { open } from "../support/engine";
import { json, team, writeFiles } from "../support/files";
import { plugin, tool } from "../support/plugins";

/** A plugin and two servers all have these tools, so that one short grant may cover three. */
const TOOLS = ["find", "wipe"];
const PROVIDERS = { plugin: "plugin.ts", crm: ".:crm", shop: ".:shop" };
const SERVERS = Object.fromEntries(
  ["crm", "shop"].map((name) => [name, { type: "http", url: `https://${name}.example/mcp` }]),
);
const CALLS = Object.keys(PROVIDERS).flatMap((server) => TOOLS.map((name) => `mcp__${server}__${name}`));

function teamWith(config) {
  const contract = { tools: TOOLS.map((name) => ({ name })) };
  const entries = Object.entries(SERVERS).map(([name, entry]) => [
    `.:${name}`,
    { fingerprint: digestOf(entry), contract },
  ]);
  return team({
    "plugin.ts": plugin({ tools: TOOLS.map((name) => tool(name)) }),
    "tools.json": json({ ...config, mcpServers: SERVERS }),
    "plugwright.lock.json": json({ version: 1, providers: Object.fromEntries(entries) }),
  });
}

function apply(engine, verb, id) {
  const provider = providersOf(engine.projects()[0]).find((each) => each.id === id);
  const { edit, deletes = [] } = planActivity(provider, verb, { formerGrants: [] });
  const texts = (edit.creates ?? []).map(({ path, text }) => [path, text]);
  for (const path of new Set(edit.edits.map(({ at }) => at.path)))
    texts.push([
      path,
      applyEdits(
        readFileSync(path, "utf8"),
        edit.edits.filter(({ at }) => at.path === path),
      ),
    ]);
  writeFiles("", Object.fromEntries(texts));
  for (const path of deletes) rmSync(path);
  engine.files.refresh(engine.paths);
}

function policies(engine) {
  const { tools } = accessOf(engine.agents()[0]);
  return Object.fromEntries(CALLS.map((call) => [call, tools.find((each) => each.call === call)?.policy ?? "deny"]));
}

test("in any order, Disable denies one provider's tools alone, and Enable gives back exactly those policies", () => {
  const policy = fc.constantFrom("auto", "ask", "deny", undefined);
  const configs = fc.record({
    defaultPolicy: policy,
    tools: fc.array(fc.record({ name: fc.constantFrom(...TOOLS, ...TOOLS, ...CALLS), policy }), { maxLength: 6 }),
  });
  const toggles = fc.array(fc.constantFrom(...Object.keys(PROVIDERS)), { minLength: 4, maxLength: 8 });
  fc.assert(
    fc.property(configs, toggles, (config, names) => {
      const { engine } = open(teamWith(config));
      const before = policies(engine);
      const disabled = new Set();
      for (const name of names) {
        const wasDisabled = disabled.delete(name);
        if (!wasDisabled) disabled.add(name);
        apply(engine, wasDisabled ? "enable" : "disable", PROVIDERS[name]);
        const expected = CALLS.map((call) => [call, disabled.has(call.split("__")[1]) ? "deny" : before[call]]);
        expect(policies(engine)).toEqual(Object.fromEntries(expected));
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});
