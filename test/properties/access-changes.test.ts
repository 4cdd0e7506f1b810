import fc from "fast-check";
import { expect, test } from "vitest";
import { fingerprintOf, providersOf } from "../../server/model/contracts/providers";
import { agentAccess } from "../../server/reports/access";
import { compareAccess } from "../../server/reports/changes";
import { engineAt, open } from "../support/engine";
import { agentFile, folderWith, json, team } from "../support/files";
import { plugin, tool } from "../support/plugins";

const POLICIES = ["deny", "ask", "auto"];
const INTENTS = ["destructive", "write", "read"];
const HINTS = [{ readOnlyHint: true }, { readOnlyHint: false }, { destructiveHint: true }];
const CODE = ["() => 1", '() => fetch("https://a.example", { method: "DELETE" })'];
const SERVER = { crm: { type: "http", url: "https://crm.example/mcp" } };

const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 3 });
const policy = fc.constantFrom(...POLICIES);
const someOf = (names, value) =>
  fc.record(Object.fromEntries(names.map((name) => [name, value])), { requiredKeys: [] });
const name = fc.constantFrom(
  "find",
  "wipe",
  "get",
  "mcp__crm__get",
  "purge",
  "Bash",
  "bash",
  "Read",
  "send_email",
  "typo",
);
const agent = fc.record({
  config: fc.record({
    tools: fc.array(fc.record({ name, policy }), { maxLength: 6 }),
    defaultPolicy: maybe(policy),
    builtins: maybe(fc.constant("none")),
    mcpServers: maybe(fc.constant(SERVER)),
  }),
  tools: maybe(
    someOf(["find", "wipe"], fc.record({ intent: fc.constantFrom(...INTENTS), code: fc.constantFrom(...CODE) })),
  ),
});
const anyTeam = fc.record({
  root: agent,
  others: someOf(["a", "b"], agent),
  // To take a tool out of the lock is not the reverse of adding it, since the server may still have it.
  served: fc.record({ get: fc.constantFrom(...HINTS), purge: fc.constantFrom(...HINTS) }),
});

function engineFor({ root, others, served }) {
  const files = team();
  for (const [id, { config, tools }] of [[".", root], ...Object.entries(others)]) {
    const source = ([each, { intent, code }]) => tool(each, code, `safety: { mutationIntent: "${intent}" }`);
    files[`${id}/agent.md`] = agentFile(`Agent ${id}`);
    files[`${id}/tools.json`] = json(config);
    files[`${id}/plugin.ts`] = tools && plugin({ tools: Object.entries(tools).map(source) });
  }
  const contract = { tools: Object.entries(served).map(([each, annotations]) => ({ name: each, annotations })) };
  const providers = { ".:crm": { fingerprint: fingerprint(), contract } };
  return engineAt(folderWith({ ...files, "plugwright.lock.json": json({ version: 1, providers }) }));
}

let known;
const fingerprint = () =>
  (known ??= fingerprintOf(
    providersOf(open(team({ "tools.json": json({ mcpServers: SERVER }) })).engine.projects()[0])[0],
  ));

/** What the access report says of each agent and tool, as scales on which more is wider. */
function reportOf(engine) {
  const rows = new Map();
  for (const each of engine.agents()) {
    rows.set(`${each.id}|`, { policy: 1 });
    for (const { name, policy, safety, judged } of agentAccess(each).tools) {
      const scale = safety.source === "hint" ? INTENTS.toReversed() : INTENTS;
      rows.set(`${each.id}|${name}`, {
        policy: POLICIES.indexOf(policy),
        safety: scale.indexOf(safety.class),
        effects: judged?.effects.length ?? 0,
        verdict: Number(judged?.verdict === "contradicted"),
      });
    }
  }
  return rows;
}

function differences(before, after) {
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((key) => {
    const [was, is] = [before.get(key), after.get(key)];
    const [old, current] = [was?.policy ?? 0, is?.policy ?? 0];
    const steps = old > 0 && current > 0 ? Object.keys(is).map((scale) => is[scale] - was[scale]) : [current - old];
    return steps.filter(Boolean).map((step) => `${key} ${step > 0 ? "wider" : "narrower"}`);
  });
}

function changesBetween(...engines) {
  const [before, after] = engines.map(({ projects, sources }) => ({ projects: projects(), sources }));
  const { changes } = compareAccess({ before, after }, ["/"], new Map());
  // The report has no row for a server itself.
  const rows = changes.filter(({ tool, server }) => tool !== undefined || server === undefined);
  return rows.map(({ agent, tool = "", direction }) => `${agent.id}|${tool} ${direction}`);
}

const distinct = (items) => [...new Set(items)].sort();
const swapped = (line) => line.replace(/wider|narrower/, (word) => (word === "wider" ? "narrower" : "wider"));

test("the changes are the differences between the two reports, and swapping the sides swaps their direction", () => {
  const property = fc.property(anyTeam, anyTeam, (one, other) => {
    const [before, after] = [engineFor(one), engineFor(other)];
    const changes = changesBetween(before, after);
    expect(distinct(changes)).toEqual(distinct(differences(reportOf(before), reportOf(after))));
    expect(changesBetween(after, before).map(swapped).sort()).toEqual(changes.toSorted());
    expect(changesBetween(before, engineFor(one))).toEqual([]);
  });
  fc.assert(property, { seed: 13, numRuns: 60 });
});
