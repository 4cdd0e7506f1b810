import { describe, expect, test } from "vitest";
import { findingsIn, faultsIn, open } from "../support/engine";
import { grants, team } from "../support/files";

const PRELUDE = `const make = (name: string) => ({ name, description: "", schema: {}, handler: async () => 1 });\n`;

function toolsOf(source, modules = {}) {
  const { engine, root } = open(team({ "plugin.ts": PRELUDE + source, ...modules }));
  const { tools, loadFaults, isBroken } = engine.sources.plugin(`${root}/plugin.ts`);
  expect({ loadFaults, isBroken }).toEqual({ loadFaults: [], isBroken: false });
  return [...tools.items.map(({ name }) => name.value), ...(tools.isComplete ? [] : ["…"])];
}

const exporting = (tools, before = "") => `${before}\nexport default { name: "p", tools: ${tools} };`;

describe("names that can be read", () => {
  test.each([
    ["constants and templates", exporting("[make(A), make(`${'b'}`)]", "const A = 'a' as const;")],
    ["a simple pattern", exporting("['x-a', 'x-b'].map((name) => make(name.replace(/^x-/, '')))")],
    ["enums", exporting("[make(N.A), make(N['B'])]", "enum N { A = 'a', B = 'b' }")],
    ["spreads and concat", exporting("[...[make('a')]].concat([make('b')])")],
    ["satisfies and freeze", exporting("Object.freeze([make('a'), make('b')] satisfies object[])")],
    ["Object.entries", exporting("Object.entries({ a: 1, b: 2 }).map(([name]) => make(name))")],
    ["Object.values", exporting("Object.values({ x: make('a'), y: make('b') })")],
    ["flatMap and filter", exporting("['a', '', 'b'].filter(Boolean).flatMap((n) => [make(n)])")],
    ["push in a loop", exporting("list", "const list = []; for (const n of ['a', 'b']) list.push(make(n));")],
    ["push in forEach", exporting("list", "const list = []; ['a', 'b'].forEach((n) => { list.push(make(n)); });")],
    [
      "a registry",
      exporting(
        "[...all.values()]",
        "const all = new Map(); function add(n) { all.set(n, make(n)); } add('a'); add('b');",
      ),
    ],
    [
      "a wrapper",
      exporting(
        "[make('a'), make('b')].map(logged)",
        "const logged = (t) => ({ ...t, handler: async (...a) => t.handler(...a) });",
      ),
    ],
    [
      "classes",
      exporting(
        "[new T('a'), new U()]",
        "class T { schema = {}; constructor(readonly name: string) {} async handler() { return 1; } } class U extends T { constructor() { super('b'); } }",
      ),
    ],
    [
      "a builder",
      exporting(
        "new B().add('a').add('b').tools",
        "class B { tools = []; add(n) { this.tools.push(make(n)); return this; } }",
      ),
    ],
    [
      "a constant flag",
      exporting("[make('a'), ...(ON ? [make('b')] : []), ...(!ON ? [make('c')] : [])]", "const ON = true;"),
    ],
    [
      "a plugin factory",
      "function build({ first = 'a' } = {}) { return { name: 'p', tools: [make(first), make('b')] }; }\nexport default build();",
    ],
    [
      "an awaited factory",
      "const build = async () => ({ name: 'p', tools: [make('a'), make('b')] });\nexport default await build();",
    ],
    ["a getter", "export default { name: 'p', get tools() { return [make('a'), make('b')]; } };"],
    [
      "a change after the export",
      "const p = { name: 'p', tools: [make('a')] };\nexport default p;\np.tools.push(make('b'));",
    ],
    ["string methods", exporting("'A, B'.split(',').map((n) => make(n.trim().toLowerCase()))")],
    ["a namespace", exporting("[make(N.a), make('b')]", "namespace N { export const a = 'a'; }")],
    ["a generator", exporting("[make('a'), ...more()]", "function* more() { yield make('b'); }")],
  ])("%s", (_, source, names = ["a", "b"]) => expect(toolsOf(source)).toEqual(names));

  test("imports, re-exports, folders and JSON", () => {
    const modules = {
      "lib/index.ts": 'export * from "./a.js"; export { default as b } from "./b";',
      "lib/a.ts": 'import names from "../names.json" with { type: "json" }; export const a = names.first;',
      "lib/b.ts": 'export default "b";',
      "names.json": '{ "first": "a" }',
    };
    expect(toolsOf(exporting("[make(lib.a), make(lib.b)]", 'import * as lib from "./lib";'), modules)).toEqual([
      "a",
      "b",
    ]);
  });

  test("an import cycle", () => {
    const modules = {
      "a.ts": 'import { b } from "./b.js"; export const a = "a"; export const both = () => [a, b];',
      "b.ts": 'import "./a.js"; export const b = "b";',
    };
    expect(toolsOf(exporting("both().map(make)", 'import { both } from "./a.js";'), modules)).toEqual(["a", "b"]);
  });
});

describe("what only a run reveals", () => {
  const UNKNOWN = [
    ["a flag", exporting("[make('a'), ...(process.env.MORE ? [make('b')] : [])]")],
    ["a guarded push", exporting("list", "const list = [make('a')]; if (process.env.MORE) list.push(make('b'));")],
    ["a package's list", exporting("[make('a'), ...more]", "import { more } from 'toolbox';")],
    [
      "a list given to a package",
      exporting("list", "import { fill } from 'toolbox'; const list = [make('a')]; fill(list);"),
    ],
    ["a computed name", exporting("[make('a'), make(`b${process.env.SUFFIX ?? ''}`)]")],
    ["a path alias", exporting("[make('a'), ...more]", "import { more } from '@/tools';")],
    ["a falsy item", exporting("[make('a'), process.env.MORE && make('b')].filter(Boolean)")],
    ["a dynamic import", exporting("[make('a'), ...(await import(process.env.MORE)).tools]")],
  ];

  test.each(UNKNOWN)("%s leaves the list open", (_, source) => expect(toolsOf(source)).toEqual(["a", "…"]));

  test.each([
    ...UNKNOWN,
    ["a package's wrapper", "import { traced } from 'toolbox';\nexport default traced({ name: 'p', tools: [] });"],
    ["an endless loop", exporting("list", "const list = []; while (true) list.push(make('a'));")],
    ["runaway recursion", exporting("grow(0)", "function grow(n) { return [...grow(n + 1), ...grow(n + 1)]; }")],
    ["deep nesting", exporting(`${"[".repeat(20_000)}${"]".repeat(20_000)}`)],
  ])("%s raises no alarm, and one note", (_, source) => {
    const files = team({ "plugin.ts": PRELUDE + source, "tools.json": grants({ b: "ask" }) });
    expect(faultsIn(files)).toEqual([]);
    expect(findingsIn(files).filter(({ code }) => code === "not-checked")).toHaveLength(1);
  });

  test.each([
    ["{ name: 'p', tools: load(), actions: load() }", "Some of this plugin's tools and actions were not checked"],
    ["load()", "This plugin was not checked"],
  ])("the note on %s names what is unknown", (exported, opening) => {
    const files = team({ "plugin.ts": `import { load } from "toolbox";\nexport default ${exported};` });
    expect(findingsIn(files).find(({ code }) => code === "not-checked").message).toContain(opening);
  });
});
