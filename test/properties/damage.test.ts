import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { open } from "../support/engine";
import { json } from "../support/files";
import { exampleFiles } from "../support/samples";

const SAMPLES = {
  ...exampleFiles("support-desk"),
  ".env": "SHOP_URL=https://shop.example\n",
  "crm/agent.md": "---\nname: CRM\n---\nWork.\n",
  "crm/tools.json": json({
    env: ["KEY"],
    mcpServers: {
      crm: { type: "http", url: "https://crm.example/${A}", headers: { K: "${KEY}" } },
      local: { type: "stdio", command: "node", args: ["./a.js"] },
    },
  }),
  "crm.plugin.json": json({
    ...{
      id: "crm",
      name: "CRM",
      kind: "mcp_server",
      mcpServer: { transport: "sse", url: "https://crm.example", headers: [{ name: "K", secretId: "k" }] },
    },
    mcpToolset: {
      defaultConfig: { mutationIntent: "read" },
      configs: { wipe: { approvalPolicy: { mode: "always" } } },
    },
  }),
};
const NAMES = Object.keys(SAMPLES).filter((name) => !/\.d\.ts$|house-style\.md$/.test(name));
const PIECES = [
  "",
  "{",
  "}",
  "[",
  "]",
  "(",
  ")",
  '"',
  "`",
  ",",
  ":",
  "\n",
  "\r",
  "\\",
  "...",
  "null",
  "0",
  "🎉",
  "---",
  "/*",
  "=>",
  "__proto__",
  "constructor",
];

/** Checks the whole team with one file replaced. A rule that throws fails the test. */
function checker(name) {
  const { root, engine } = open(SAMPLES);
  return (text) => {
    engine.files.setBuffer(`${root}/${name}`, text);
    const spans = engine.findings().flatMap(({ at, related = [] }) => [at, ...related.map((note) => note.at)]);
    const isInside = ({ path, start, end }) => start >= 0 && start <= end && end <= engine.files.read(path).text.length;
    expect(spans.filter((span) => !isInside(span))).toEqual([]);
  };
}

describe.each(NAMES)("%s is read with spans inside its text", (name) => {
  const text = SAMPLES[name];

  test("at every prefix", () => {
    const check = checker(name);
    for (let length = 0; length <= text.length; length++) check(text.slice(0, length));
  });

  test("after random changes", () => {
    const check = checker(name);
    const change = fc.tuple(fc.nat(text.length), fc.nat(12), fc.constantFrom(...PIECES));
    const apply = (current, [at, length, piece]) => current.slice(0, at) + piece + current.slice(at + length);
    fc.assert(
      fc.property(fc.array(change, { maxLength: 3 }), (changes) => check(changes.reduce(apply, text))),
      { seed: 1, numRuns: 150 },
    );
  });

  if (!name.endsWith(".json")) return;
  test("with any value of the wrong type", () => {
    const check = checker(name);
    let count = 0;
    JSON.parse(text, (_, value) => (count++, value));
    for (let target = 0; target < count; target++) {
      for (const wrong of [null, 1, "", [], [null], {}]) {
        let index = 0;
        check(JSON.stringify(JSON.parse(text, (_, value) => (index++ === target ? wrong : value))));
      }
    }
  });
});
