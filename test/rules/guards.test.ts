import { describe, expect, test } from "vitest";
import { inProcessTools } from "../../server/model/access/access";
import { widestPolicy } from "../../server/model/access/guards";
import { digestOf } from "../../server/model/contracts/providers";
import { applyFix, expectAllSound } from "../edits/harness";
import { engineAt, findingsIn, open } from "../support/engine";
import { agentFile, folderWith, grants, json, team } from "../support/files";
import { action, plugin, tool } from "../support/plugins";

const crm = { type: "http", url: "https://crm.example/mcp" };
const ERASE = { tools: ["user_delete", "Bash"], atMost: "deny", except: ["privacy"], reason: "Only privacy erases." };
const lock = json({
  version: 1,
  providers: {
    "triage:crm": {
      fingerprint: digestOf(crm),
      contract: { tools: [{ name: "wipe", annotations: { destructiveHint: true } }, { name: "find" }] },
    },
  },
});
const shop = (guards, files = {}) =>
  team({
    "plugwright.json": json({ guards }),
    "plugin.ts": plugin({
      tools: [tool("user_delete", undefined, 'safety: { mutationIntent: "destructive" }'), tool("user_get")],
      actions: [action("user_delete")],
    }),
    "privacy/agent.md": agentFile("Privacy"),
    "privacy/tools.json": grants({ user_delete: "ask" }),
    "privacy/intern/agent.md": agentFile("Intern"),
    "triage/agent.md": agentFile("Triage"),
    ...files,
  });
const found = (files) =>
  findingsIn(files)
    .filter(({ code, file }) => code.includes("guard") || file === "plugwright.json")
    .map(({ severity, code, file, text }) => `${severity} ${code} ${file} ${text}`.trim());
const triage = (policies, more) => ({ "triage/tools.json": grants(policies, more) });
const violation = (text) => `error guard-violation triage/tools.json ${text}`;

describe("a guard covers all below its file", () => {
  const NO_SHELL = json({ guards: [{ tools: ["Bash", "wipe"], atMost: "deny" }] });
  const below = (more) => ({
    "plugwright.json": NO_SHELL,
    "team/agent.md": agentFile("Lead"),
    "team/package.json": team()["package.json"],
    "team/plugin.ts": plugin({ tools: [tool("wipe")] }),
    "team/tools.json": grants({ Bash: "auto" }),
    ...more,
  });

  test.each([
    ["a lock", { "team/plugwright.lock.json": json({ version: 1, providers: {} }) }],
    ["settings", { "team/plugwright.json": "{}" }],
    ["settings that switch the rule off", { "team/plugwright.json": json({ rules: { "guard-violation": "off" } }) }],
    ["settings that ignore the file", { "team/plugwright.json": json({ ignore: ["tools.json"] }) }],
  ])("past %s", (_, files) => {
    expect(found(below(files))).toEqual(['error guard-violation team/tools.json "Bash"']);
  });

  test("also when only the inner project is checked, which then hears of a fault in that file", () => {
    const inner = (settings) => {
      const root = folderWith(below({ "plugwright.json": settings, "team/plugwright.json": "{}" }));
      return engineAt(`${root}/team`)
        .findings()
        .filter(({ code }) => code === "guard-violation");
    };
    expect(inner(NO_SHELL)).toMatchObject([{ message: expect.stringContaining('"auto" for "Bash"') }]);
    expect(inner("{ guards")).toMatchObject([{ message: expect.stringContaining("cannot be checked") }]);
  });

  test.each([
    [{ tools: ["erase"], atMost: "deny" }, { approvalPolicy: { mode: "always" } }, true],
    [{ tools: ["erase"], atMost: "deny" }, { enabled: false }, false],
    [{ tools: ["erase"], atMost: "deny", except: ["crm"] }, {}, false],
    [{ tools: ["forget"], atMost: "deny" }, { alias: "forget" }, true],
    [{ class: "destructive", atMost: "ask" }, { approvalPolicy: { mode: "none" } }, true],
    [{ class: "destructive", atMost: "ask" }, { approvalPolicy: { mode: "always" } }, false],
  ])("and a definition's tool: %j on %j", (guard, entry, isBroken) => {
    const tools = { erase: { mutationIntent: "destructive", ...entry } };
    const files = {
      "plugwright.json": json({ guards: [guard] }),
      "crm.plugin.json": json({ id: "crm", name: "CRM", kind: "tools", componentToolset: { tools } }),
    };
    expect(found(files)).toEqual(isBroken ? ['error guard-violation crm.plugin.json "erase"'] : []);
    if (isBroken) applyFix(files, "guard-violation");
  });
});

describe("settings in an agent's folder", () => {
  const inner = (settings) => ({
    ...shop([], triage({ Bash: "auto" })),
    "privacy/intern/tools.json": grants({ Bash: "auto" }),
    "privacy/plugwright.json": typeof settings === "string" ? settings : json(settings),
  });
  const guards = [{ tools: ["Bash"], atMost: "deny" }];
  const BREACH = 'error guard-violation privacy/intern/tools.json "Bash"';
  const all = (files) =>
    findingsIn(files)
      .filter(({ code }) => /guard|config|syntax/.test(code))
      .map(({ severity, code, file, text }) => `${severity} ${code} ${file} ${text}`);

  test("guard the agents below, and no others", () => {
    expect(all(inner({ guards }))).toEqual([BREACH]);
    expect(all(inner({ guards: [{ ...guards[0], except: ["intern"] }] }))).toEqual([]);
  });

  test("do so too where a definition makes that folder a project", () => {
    const definition = json({ id: "help", name: "Help", kind: "skill", skill: { content: "Help." } });
    const files = inner({ guards: [...guards, { tools: ["user_get"], atMost: "deny" }] });
    expect(found({ ...files, "privacy/help.plugin.json": definition })).toEqual([BREACH]);
  });

  test("are checked, and say which of them do nothing", () => {
    expect(all(inner({ guards, rules: { "guard-violation": "off" } }))).toEqual([
      BREACH,
      'warning invalid-config privacy/plugwright.json "rules"',
    ]);
    expect(all(inner({ guards: [{ tools: ["bash"], atMost: "deny" }] }))).toEqual([
      'warning unused-guard privacy/plugwright.json "bash"',
    ]);
    expect(all(inner("{ guards"))).toContainEqual(expect.stringContaining("error syntax privacy/plugwright.json"));
  });
});

describe("a guard on a class covers what the code proves", () => {
  const sending = (method) => `async () => (await fetch("https://a.example/x", { method: "${method}" })).ok`;
  const guarded = (level, method, safety) =>
    team({
      "plugwright.json": json({ guards: [{ class: level, tools: ["go"], atMost: "deny" }] }),
      "plugin.ts": plugin({
        tools: [tool("go", sending(method), safety && `safety: { mutationIntent: "${safety}" }`)],
      }),
      "tools.json": grants({ go: "auto" }),
    });

  test.each([
    ["destructive", "DELETE", undefined],
    ["destructive", "DELETE", "write"],
    ["destructive", "DELETE", "destructive"],
    ["undeclared", "DELETE", undefined],
    ["external", "PUT", undefined],
    ["read", "GET", undefined],
  ])("%s, for a %s that is declared %s", (level, method, safety) => {
    expect(found(guarded(level, method, safety))).toEqual(['error guard-violation tools.json "go"']);
    applyFix(guarded(level, method, safety), "guard-violation");
  });

  test.each(["GET", "POST", "PUT"])("and a %s is not destructive", (method) => {
    expect(found(guarded("destructive", method))).toEqual(['warning unused-guard plugwright.json "destructive"']);
  });
});

describe("guard-violation", () => {
  test.each([
    ["a grant", [ERASE], triage({ user_delete: "ask", Bash: "auto" }), ['"user_delete"', '"Bash"']],
    ["a denial", [ERASE], triage({ user_delete: "deny", user_get: "auto" }), []],
    ["a glob", [{ tools: ["user_*", "!user_delete"], atMost: "ask" }], triage({ user_get: "auto" }), ['"user_get"']],
    ["a class", [{ class: "destructive", atMost: "ask" }], triage({ user_delete: "auto" }), ['"user_delete"']],
    ["a class at its limit", [{ class: "destructive", atMost: "ask" }], triage({ user_delete: "ask" }), []],
    ["another letter case", [ERASE], triage({ bash: "auto" }, { defaultPolicy: "auto" }), ['"auto"']],
    ["two guards, once", [{ tools: ["Bash"], atMost: "ask" }, ERASE], triage({ Bash: "auto" }), ['"Bash"']],
    [
      "a server's hint and the default",
      [{ class: "destructive", atMost: "ask" }],
      { ...triage({}, { defaultPolicy: "auto", mcpServers: { crm } }), "plugwright.lock.json": lock },
      ['"auto"'],
    ],
    [
      "the order of the grants",
      [{ tools: ["mcp__crm__wipe"], atMost: "deny" }],
      { ...triage({ wipe: "auto", mcp__crm__wipe: "deny" }, { mcpServers: { crm } }), "plugwright.lock.json": lock },
      ['"wipe"'],
    ],
  ])("%s", (_, guards, files, texts) => {
    expect(found(shop(guards, files))).toEqual(texts.map(violation));
  });

  test("judges a server that is not synced by the names alone", () => {
    const files = triage({ purge: "auto" }, { defaultPolicy: "auto", mcpServers: { crm } });
    const errors = (tools) =>
      found(shop([{ tools, atMost: "deny" }], files)).filter((line) => line.startsWith("error"));
    expect(errors(["purge"])).toEqual([violation('"purge"')]);
    expect(errors(["mcp__crm__*"])).toEqual([violation('"auto"'), violation('"purge"')]);
    expect(errors(["wipe"])).toEqual([]);
  });

  test("an exception does not reach the agents below, unless it is a glob", () => {
    const files = { "privacy/intern/tools.json": grants({ user_delete: "ask" }) };
    expect(found(shop([ERASE], files))).toEqual(['error guard-violation privacy/intern/tools.json "user_delete"']);
    expect(found(shop([{ ...ERASE, except: ["privacy/**"] }], files))).toEqual([]);
    expect(found(shop([{ ...ERASE, except: [".", "privacy"] }], { "tools.json": grants({ Bash: "auto" }) }))).toEqual(
      [],
    );
  });

  test("gives the reason, and its fixes clear it", () => {
    const files = shop([ERASE], triage({ user_delete: "ask" }));
    expect(findingsIn(files).find(({ code }) => code === "guard-violation").message).toContain("Only privacy erases.");
    expect(applyFix(files, "guard-violation").files["triage/tools.json"]).toBe(grants({ user_delete: "deny" }));
    applyFix(team({ "plugwright.json": json({ guards: [{ tools: ["Grep"], atMost: "deny" }] }) }), "guard-violation");
    const unsynced = triage({ purge: "auto" }, { defaultPolicy: "auto", mcpServers: { crm } });
    expect(expectAllSound(shop([{ tools: ["mcp__crm__*"], atMost: "deny" }], unsynced))).not.toEqual([]);
  });
});

test.each([
  [{ tools: ["user_delet", "Write"], atMost: "deny" }, ['warning unused-guard plugwright.json "user_delet"']],
  [{ tools: ["Write"], atMost: "deny", except: ["intern"] }, ['warning unused-guard plugwright.json "intern"']],
  [{ tools: ["user_get"], class: "read", atMost: "deny" }, ['warning unused-guard plugwright.json "read"']],
  [{ tools: ["!Bash"], atMost: "deny" }, ['warning unused-guard plugwright.json "tools"']],
  [{ tools: ["user_get"], atMost: "never" }, ['error invalid-config plugwright.json "never"']],
  [{ tools: ["user_delete"], atMost: "deny", exept: ["privacy"] }, ['error invalid-config plugwright.json "exept"']],
  [{ atMost: "deny" }, [expect.stringContaining("error invalid-config")]],
])("a guard that cannot work is reported: %j", (guard, expected) => {
  expect(found(shop([guard]))).toEqual(expected);
});

test("the widest policy is that of the strictest guard, also for a tool that is not granted", () => {
  const { engine } = open(shop([{ class: "destructive", atMost: "ask" }, ERASE]));
  const { agents } = engine.projects()[0].teams[0];
  const widest = (name) => agents.map((agent) => `${agent.id} ${widestPolicy(agent, inProcessTools(agent, name)[0])}`);
  expect(widest("user_delete")).toEqual([" deny", "privacy ask", "privacy/intern deny", "triage deny"]);
  expect(widest("user_get")).toEqual([" auto", "privacy auto", "privacy/intern auto", "triage auto"]);
});
