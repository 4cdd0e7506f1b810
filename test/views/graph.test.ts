import { expect, test } from "vitest";
import { accessPage } from "../../client/reports/access-page";
import { graphPage } from "../../client/reports/graph-page";
import { html } from "../../client/reports/html";
import { graphView, PICTURE_LIMITS } from "../../server/views/graph";
import { open } from "../support/engine";
import { startServer } from "../support/lsp";
import { bundle, desk, mcpServer, PLUGIN, skill, uuid } from "../reports/team";

const viewOf = (files, filter = "") => graphView(open(files).engine.projects(), filter);
const link = () => html`data-link`;
const ids = ({ nodes }) => nodes.map(({ id }) => id);
const arrows = ({ nodes, edges }) =>
  edges.map(({ from, to, isOnCycle }) => `${nodes[from].id} ${isOnCycle ? "=>" : "->"} ${nodes[to].id}`);
const skills = (length, dependenciesOf) =>
  Object.fromEntries(Array.from({ length }, (_, n) => [`s${n}.plugin.json`, skill(`s${n}`, dependenciesOf(n))]));

test("marks cycles, and plugins that are inactive, missing or remote", () => {
  const view = viewOf(
    desk({
      "plugin.ts": PLUGIN.replace("tools:", 'dependencies: ["a"], tools:'),
      "a.plugin.json": skill("a", ["b", "b", "off", "typo", uuid(1)]),
      "b.plugin.json": skill("b", ["a", "old"]),
      "off.plugin.json": mcpServer("off", { active: false }),
      "old.plugin.json": skill("old", ["a"], { deletedAt: "2026-01-01" }),
    }),
  );
  expect(view.nodes.map(({ id, kind, state, isOnCycle }) => [id, kind, state, isOnCycle])).toEqual([
    ["a", "skill", "active", true],
    ["b", "skill", "active", true],
    ["off", "mcp_server", "disabled", false],
    ["old", "skill", "deleted", false],
    ["desk", "source", "active", false],
    ["typo", undefined, "missing", false],
    [uuid(1), undefined, "remote", false],
  ]);
  expect(arrows(view)).toEqual([
    "a => b",
    "a -> off",
    "a -> typo",
    `a -> ${uuid(1)}`,
    "b => a",
    "b -> old",
    "desk -> a",
  ]);
});

test("a filter keeps what a plugin needs and what needs it, but not its siblings", () => {
  const files = {
    "1.plugin.json": bundle("top", ["left", "right"]),
    "2.plugin.json": skill("left", ["base"]),
    "3.plugin.json": skill("right", ["base"]),
    "4.plugin.json": mcpServer("base"),
  };
  expect(ids(viewOf(files, " LEF"))).toEqual(["top", "left", "base"]);
});

test("a half-typed file is said to be left out, and not marked as missing", () => {
  const view = viewOf({ "a.plugin.json": skill("a", ["b"]), "b.plugin.json": '{ "kind": "skill", "id": "b", ' });
  expect(ids(view)).toEqual(["a"]);
  expect(graphPage(view, link).markup).toContain("left out");
});

test("of a long chain it draws the part around a cycle, and says so", () => {
  const view = viewOf(skills(1000, (n) => [`s${n === 999 ? 998 : n + 1}`]));
  expect([view.nodes.length, view.total]).toEqual([PICTURE_LIMITS.nodes, 1000]);
  expect(arrows(view)).toContain("s999 => s998");
  expect(graphPage(view, link).markup).toContain(`${PICTURE_LIMITS.nodes} of 1000 plugins`);
});

test("of a dense graph it draws fewer plugins, with every arrow between them", () => {
  const view = viewOf(skills(40, () => Array.from({ length: 40 }, (_, n) => `s${n}`)));
  expect(view.edges.length).toBeLessThanOrEqual(PICTURE_LIMITS.edges);
  expect(view.edges).toHaveLength(view.nodes.length ** 2);
  expect(graphPage(view, link).markup).not.toMatch(/NaN|undefined/);
});

test("names stay text on both pages", () => {
  const name = `"><img src=x>&`;
  const graph = graphPage(viewOf({ "a.plugin.json": skill(name, ["__proto__", name]) }), link);
  const access = accessPage(
    { tables: [{ agent: { text: name, at: 1 }, columns: ["Tool"], rows: [[{ text: name }]] }] },
    link,
  );
  for (const { markup } of [graph, access]) {
    expect(markup).toContain("&#34;&#62;&#60;img src=x&#62;&#38;");
    expect(markup).not.toContain("<img");
  }
});

test("the server's graph follows unsaved edits, and an arrow leads to its id", async () => {
  const server = await startServer({ "a.plugin.json": skill("a", ["b"]), "b.plugin.json": skill("b") });
  await server.type("b.plugin.json", skill("b", ["a"]));
  const view = await server.request("plugwright/graph", { filter: "" });
  expect(arrows(view)).toEqual(["a => b", "b => a"]);
  const { uri, range } = view.edges[1].at;
  expect([server.nameOf(uri), server.document("b.plugin.json").getText(range)]).toEqual(["b.plugin.json", '"a"']);
});
