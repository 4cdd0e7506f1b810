import { describe, expect, test } from "vitest";
import { factsWith } from "../../server/ide/query";
import { engineAt, open, spelledOut } from "../support/engine";
import { team } from "../support/files";
import { plugin, tool } from "../support/plugins";

describe("while a file of the plugin is open", () => {
  const text = plugin({ more: "safety: { timeoutMs: 1 }", tools: ["a", "b", "c"].map((name) => tool(name)) });

  /** For each edit, the names of the tools whose facts are still the very ones from before the first. */
  function keptAfter(...edits) {
    const { root, engine } = open(team({ "plugin.ts": text }));
    const toolsOf = (typed) => {
      if (typed === undefined) engine.files.closeBuffer(`${root}/plugin.ts`);
      else engine.files.setBuffer(`${root}/plugin.ts`, typed);
      return engine.sources.plugin(`${root}/plugin.ts`).tools.items;
    };
    const first = toolsOf(text);
    return edits
      .map(toolsOf)
      .at(-1)
      .filter((each) => first.includes(each))
      .map(({ name }) => name.value);
  }

  test("the first keystroke reads only the tool that it touches", () => {
    expect(keptAfter(text.replace('"a"', '"renamed"'))).toEqual(["b", "c"]);
  });

  test("tools that half-typed code hides are not read again when they come back", () => {
    expect(keptAfter(text.replace('"a"', '`"a"'), text.replace('"a"', "`a`"))).toEqual(["b", "c"]);
  });

  test("an edit that is only tried out, as completion does, gets its own places and moves none of the plugin's", () => {
    const { root, engine } = open(team({ "plugin.ts": text }));
    const path = `${root}/plugin.ts`;
    engine.files.setBuffer(path, text);
    const [real] = engine.projects()[0].plugins;
    const before = spelledOut(real.facts);
    const tried = { ...engine.files.read(path), text: `// Moves all.\n${text}` };
    const facts = factsWith({ parser: engine.host }, real, [tried]);
    expect(spelledOut(real.facts)).toBe(before);
    const fresh = engineAt(root);
    fresh.files.setBuffer(path, tried.text);
    expect(spelledOut(facts)).toBe(spelledOut(fresh.sources.plugin(path)));
  });

  test("nothing is kept once the file is closed", () => {
    expect(keptAfter(undefined, text)).toEqual([]);
  });
});

const REMOVE = 'fetch("https://shop.example/a", { method: "DELETE" })';
const look = (handler, schema = "{}") =>
  `{ name: "look", description: "Looks.", schema: ${schema}, safety: { mutationIntent: "read" }, handler: ${handler} }`;
const withTool = (top, item) => `${top}\nexport default { name: "shop", tools: [\n${item},\n] };\n`;
const ALL = 'import * as all from "./lib.js";';
const ARMED = "const isArmed = false; const arm = () => { isArmed = true; };";

/** Each edit is [before, after], in the file that holds `before`. */
const EDITS = {
  "a constant becomes a variable": [
    { "plugin.ts": withTool(ARMED, look(`() => isArmed && ${REMOVE}`)) },
    ["const isArmed", "let isArmed"],
  ],
  "a factory's constant becomes a variable": [
    { "plugin.ts": withTool(`const make = () => { ${ARMED} return () => isArmed && ${REMOVE}; };`, look("make()")) },
    ["const isArmed", "let isArmed"],
  ],
  "a variable that is only written gets declared": [
    { "plugin.ts": withTool("// Here.", look("(input) => (last = input)")) },
    ["// Here.", "let last;"],
  ],
  "a module that serves as a schema gets an export": [
    {
      "plugin.ts": withTool(ALL, look("() => 1", "all")),
      "lib.ts": 'import { z } from "zod";\nexport const id = z.string(); // More.',
    },
    ["// More.", "export const most = z.number();"],
  ],
  "a module that is asked for a name gets it": [
    {
      "plugin.ts": withTool(ALL, look(`() => "purge" in all && ${REMOVE}`)),
      "lib.ts": "export const one = 1; // More.",
    },
    ["// More.", "export const purge = 2;"],
  ],
  "a module that lacks a name starts to pass on a package": [
    { "plugin.ts": withTool(ALL, look("() => all.purge?.()")), "lib.ts": "export const one = 1; // More." },
    ["// More.", 'export * from "acme";'],
  ],
  "two objects become one": [
    {
      "plugin.ts": withTool(
        'const make = () => ({ method: "GET" }); const a = make(), b = make();',
        look('() => ((a.method = "DELETE"), fetch("u", b))'),
      ),
    },
    ["b = make()", "b = a"],
  ],
  "a helper gets another name": [
    {
      "plugin.ts": withTool(ALL, look("() => all.first()")),
      "lib.ts":
        'import fs from "node:fs";\nexport const [first] = Object.values({ save : () => fs.appendFileSync("a", "b") });',
    },
    ["save :", "log :"],
  ],
  "a module that only a getter loads is edited": [
    {
      "plugin.ts": 'export default { name: "shop", get tools() { return require("./lib.cjs").tools; } };',
      "lib.cjs": `const method = "GET";\nexports.tools = [${look('() => fetch("u", { method })')}];`,
    },
    ["GET", "DELETE"],
  ],
  "a tool is duplicated while other code is half typed": [
    { "plugin.ts": withTool("const most = 1;", look("() => 1")) },
    ["= 1;", "= ;"],
    ["\n] };", `\n${look("() => 1")},\n] };`],
    ["= ;", "= 22;"],
  ],
};

test.each(Object.entries(EDITS))("the facts are those of a fresh start after %s", (_, [given, ...edits]) => {
  const files = { ...given };
  const { root, engine } = open(team(files));
  const readBy = (reader) => {
    for (const [name, text] of Object.entries(files)) reader.files.setBuffer(`${root}/${name}`, text);
    return spelledOut(reader.sources.plugin(`${root}/plugin.ts`));
  };
  readBy(engine);
  for (const [before, after] of edits) {
    const name = Object.keys(files).find((each) => files[each].includes(before));
    files[name] = files[name].replace(before, after);
    expect(readBy(engine)).toBe(readBy(engineAt(root)));
  }
});
