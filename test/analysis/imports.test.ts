import { symlinkSync } from "node:fs";
import { transformSync } from "esbuild";
import ts from "typescript";
import { describe, expect, test } from "vitest";
import { exportOf } from "../../server/analysis/evaluator/module-exports";
import { ModuleLoader } from "../../server/analysis/evaluator/modules";
import { ModuleFinder } from "../../server/analysis/evaluator/resolve";
import { createMachine } from "../../server/analysis/packages";
import { engineAt, faultsIn, open } from "../support/engine";
import { folderWith, json, PACKAGE_JSON, team, writeFiles } from "../support/files";
import { plugin, tool } from "../support/plugins";
import { ES, LAYOUTS, link, manifest, named, tsconfig, WIPE } from "./layouts";

const calling = (before) => plugin({ before, tools: [tool("a", "() => wipe()")] });
const ALIAS = { "tsconfig.json": tsconfig({ paths: { "@/*": ["./src/*"] } }) };

function load(files, links?) {
  const root = folderWith(team(files));
  link(root, links);
  const engine = engineAt(root);
  return { root, engine, facts: () => engine.sources.plugin(`${root}/plugin.ts`) };
}

/** For each tool: what it is proven to do. A guess from the name `wipe` does not count. */
function outcomes({ tools, loadFaults, isBroken }) {
  expect({ loadFaults, isBroken }).toEqual({ loadFaults: [], isBroken: false });
  return tools.items.map(({ handler: { effects, unread } }) => {
    const proven = effects.find(({ evidence }) => evidence === "proof");
    return proven?.intent ?? (unread.length + effects.length > 0 ? "unread" : "nothing");
  });
}

const outcomeOf = (before, files, links?) =>
  outcomes(load({ "plugin.ts": calling(before), ...files }, links).facts())[0];

/** The value that the plugin's file exports as `wipe`. */
function imported(specifier, files) {
  const { root, engine } = open(team({ "plugin.ts": `export { wipe } from "${specifier}";`, ...files }));
  const path = `${root}/plugin.ts`;
  const loader = new ModuleLoader(createMachine({}), new ModuleFinder(path, engine.sources.pluginInputs(path)));
  const entry = loader.loadEntry(engine.files.read(path));
  return exportOf(entry, "wipe", entry.scope, entry.syntax.file);
}

describe("resolution", () => {
  test.each(LAYOUTS.map(([title, ...rest]) => [title, rest]))("follows %s", (_, [before, files, links]) => {
    expect(outcomeOf(before, files, links)).toBe("destructive");
  });

  test.each([
    ["installed", { "node_modules/@x/sdk/package.json": "{}", "node_modules/@x/sdk/v2.js": ES }],
    ["not installed", {}],
    ["matched by a wide alias", { "tsconfig.json": tsconfig({ paths: { "*": ["./*"], "@*": ["./*"] } }) }],
    [
      "listed, and matched by an alias",
      {
        "tsconfig.json": tsconfig({ paths: { "@x/*": ["./*"] } }),
        "package.json": manifest({ dependencies: { "@x/sdk": "^1" } }),
      },
    ],
  ])("a third party's package that is %s stays a package", (_, files) => {
    const value = imported("@x/sdk/v2", files);
    expect(value).toMatchObject({ kind: "external", module: "@x/sdk", parent: { entry: "v2" } });
    expect(value.parent.obstacle).toBeUndefined();
  });

  test("tools that come through an alias are read whole, and the alias is noted", () => {
    const { root, facts } = load({
      ...ALIAS,
      "plugin.ts":
        'import { Shape } from "@/types";\nimport { tools } from "@/tools";\nexport default { name: "p", tools } as Shape;',
      "src/types.ts": 'import "./generated.js"; export interface Shape {}',
      "src/tools.ts": `export const tools = [${tool("a", WIPE)}];`,
    });
    expect(outcomes(facts())).toEqual(["destructive"]);
    expect(facts()).toMatchObject({
      tools: { isComplete: true },
      aliasedImport: { value: "@/tools", tsconfig: `${root}/tsconfig.json` },
    });
  });

  test("an alias in import() is noted, and a subpath import is not", () => {
    const files = { ...ALIAS, "package.json": manifest({ imports: { "#api": "./src/api.ts" } }), "src/api.ts": ES };
    const aliasIn = (before) => load({ ...files, "plugin.ts": calling(before) }).facts().aliasedImport?.value;
    expect(aliasIn('const wipe = () => import("@/api");')).toBe("@/api");
    expect(aliasIn(named("#api"))).toBeUndefined();
  });

  test("follows buffers and new files, also in a folder opened through a link", () => {
    const top = folderWith({});
    writeFiles(`${top}/real`, team({ ...ALIAS, "plugin.ts": calling(named("@/api")), "other/api.ts": ES }));
    link(top, { opened: "real" });
    const root = `${top}/opened`;
    const engine = engineAt(root);
    const outcome = () => outcomes(engine.sources.plugin(`${root}/plugin.ts`))[0];
    expect(outcome()).toBe("unread");
    writeFiles(root, { "src/api.ts": ES });
    engine.files.refresh([`${root}/src`]);
    expect(outcome()).toBe("destructive");
    engine.files.setBuffer(`${root}/src/api.ts`, "export const wipe = () => 1;");
    expect(outcome()).toBe("nothing");
    engine.files.setBuffer(`${root}/tsconfig.json`, tsconfig({ paths: { "@/*": ["./other/*"] } }));
    expect(outcome()).toBe("destructive");
  });

  test("a package that is linked later is then read", () => {
    const { root, engine, facts } = load({
      "plugin.ts": calling(named("core")),
      "core/package.json": "{}",
      "core/index.ts": ES,
    });
    expect(facts().modules).toHaveLength(1);
    link(root, { "node_modules/core": "core" });
    engine.files.refresh([`${root}/node_modules`]);
    expect(outcomes(facts())).toEqual(["destructive"]);
  });

  test.each([
    [
      "tsconfig.json",
      '{ "compilerOptions": { "paths": { "**": ["**"], "@/*": 3, "a": [null] }, "baseUrl": [] }, "extends": {} }',
    ],
    ["tsconfig.json", "[".repeat(100_000)],
    ["pnpm-workspace.yaml", "packages: [*a, '"],
    ["package.json", manifest({ workspaces: ["", "!", 3, "**/**"], exports: 3, imports: [], dependencies: null })],
  ])("a damaged %s costs nothing else", (name, text) => {
    expect(
      outcomeOf(`import "sdk"; import "#x"; import "team"; ${named("./api")}`, { [name]: text, "api.ts": ES }),
    ).toBe("destructive");
  });
});

describe("compiled code", () => {
  const SOURCES = {
    index: 'export * from "./more"; export { default as other } from "./send";',
    more: 'export { wipe } from "./api";',
    api: 'import send from "./send"; import * as names from "./names"; export async function wipe() { await send(names.METHOD); }',
    names: 'export const METHOD = "DELETE";',
    send: 'export default (method) => fetch("https://shop.example/1", { method });',
  };
  const byTypeScript = (more) => (source) =>
    ts.transpileModule(source, { compilerOptions: { module: "commonjs", ...more } }).outputText;

  test.each([
    ["TypeScript", byTypeScript({ target: "es2022" })],
    ["TypeScript for ES2015", byTypeScript({ target: "es2015" })],
    ["TypeScript with tslib", byTypeScript({ target: "es2015", importHelpers: true })],
    ["esbuild", (source) => transformSync(source, { format: "cjs" }).code],
  ])("from %s is followed", (_, compile) => {
    const files = Object.fromEntries(
      Object.entries(SOURCES).map(([name, source]) => [`dist/${name}.js`, compile(source)]),
    );
    expect(outcomeOf(named("./dist"), { ...files, "dist/package.json": "{}" })).toBe("destructive");
  });
});

describe("a module that a handler loads", () => {
  test.each([
    ["its top level", `await (${WIPE})(); export const wipe = () => 1;`],
    [
      "state that another call may have set",
      `let isArmed = false; export const arm = () => { isArmed = true; }; export const wipe = () => isArmed && (${WIPE})();`,
    ],
  ])("gives each the effects of %s", (_, source) => {
    const handler = 'async () => (await import("./api.js")).wipe()';
    const { facts } = load({
      "plugin.ts": plugin({ tools: [tool("a", handler), tool("b", handler)] }),
      "api.ts": source,
    });
    expect(outcomes(facts())).toEqual(["destructive", "destructive"]);
  });
});

test("a module that one handler loads changes nothing for the next", () => {
  const tools = [tool("a", '() => import("./arm.js")'), tool("b", `() => state.send()`)];
  const outcomesFor = (order) =>
    outcomes(
      load({
        "plugin.ts": plugin({ before: 'import { state } from "./state.js";', tools: order }),
        "state.ts": "export const state = { send: () => 1 };",
        "arm.ts": `import { state } from "./state.js"; export function arm() { state.send = ${WIPE}; }`,
      }).facts(),
    );
  expect(outcomesFor(tools)).toEqual(outcomesFor([...tools].reverse()).reverse());
});

describe("what cannot be read", () => {
  const HEAVY = "let n = 0; for (const a of R) for (const b of R) for (const c of R) n += a;";
  const RANGE = `const R = [${Array.from({ length: 100 }, (_, index) => index)}];`;

  test.each([
    ["./api.js", { "api.ts": `${ES}//${"x".repeat(2 ** 21)}` }, /larger than 2 MiB/],
    ["./api.js", { "api.ts": Buffer.from(ES, "utf16le") }, /not UTF-8/],
    ["./api.js", { "api.ts": `export const wipe = ${"[".repeat(20_000)}${"]".repeat(20_000)};` }, /nested too deeply/],
    ["./api.js", { "api.ts": `${RANGE} export const wipe = (() => { ${HEAVY} })();` }, /steps/],
    ["./api.json", { "api.json": "{" }, /not valid JSON/],
    ["./api.wasm", { "api.wasm": "\0asm" }, /not TypeScript/],
    ["./api.js", {}, /no file/],
    ["@/api", {}, /alias/],
    ["@app/api", { "tsconfig.json": tsconfig({ paths: { "@app/*": ["./*"] } }) }, /alias/],
    ["#api", {}, /no file/],
    ["core", { "package.json": manifest({ dependencies: { core: "workspace:*" } }) }, /not found/],
    [
      "core",
      { "package.json": manifest({ workspaces: ["core"] }), "core/package.json": json({ name: "core" }) },
      /not found/,
    ],
  ])("%s says why (%#)", (specifier, files, cause) => {
    const value = imported(specifier, files);
    expect((value.parent ?? value).obstacle.cause).toMatch(cause);
  });

  test.each([
    ["a long array", `const DATA = [${"{ a: 1, b: [2, 3, 4], c: 'x' },".repeat(60_000)}];`],
    ["heavy setup", RANGE + HEAVY],
  ])("%s costs neither the module's functions nor the plugin", (_, setup) => {
    expect(outcomeOf(named("./api.js"), { "api.ts": `${setup}\n${ES}` })).toBe("destructive");
    expect(outcomeOf(`${setup}\n${ES}`, {})).toBe("destructive");
  });

  test("a list that unfinished setup may add to is not taken for complete", () => {
    const { facts } = load({
      "plugin.ts": 'import { tools } from "./list.js"; import "./setup.js"; export default { name: "p", tools };',
      "list.ts": `export const tools = [${tool("a")}]; export const add = (each) => tools.push(each);`,
      "setup.ts": `import { add } from "./list.js"; ${RANGE} function setUp() { ${HEAVY} add(${tool("b")}); } setUp();`,
    });
    expect(facts().tools).toMatchObject({ items: [{ name: { value: "a" } }], isComplete: false });
  });
});

describe("Ravel skips the plugin", () => {
  test.each([
    ["package.json has a byte order mark", "", { "package.json": `\ufeff${PACKAGE_JSON}` }, ""],
    ["a module is UTF-16", named("./api.js"), { "api.ts": Buffer.from(`\ufeff${ES}`, "utf16le") }, ' "./api.js"'],
    [
      "a .js file of an ES package is CommonJS",
      named("./api.js"),
      { "api.js": "exports.wipe = () => 1;" },
      ' "./api.js"',
    ],
  ])("when %s", (_, before, files, text) => {
    expect(faultsIn(team({ "plugin.ts": calling(before), ...files }))).toEqual([
      `error invalid-plugin plugin.ts${text}`,
    ]);
  });

  test("when a helper lies only beside a link to it", () => {
    const root = folderWith(team({ "lib/real.ts": calling(named("./api.js")), "api.ts": ES }));
    symlinkSync("lib/real.ts", `${root}/plugin.ts`);
    expect(engineAt(root).sources.plugin(`${root}/plugin.ts`).loadFaults).toMatchObject([
      { message: 'the import "./api.js" matches no file' },
    ]);
  });
});

describe("an export * index", () => {
  function stepsThrough(size, before, call) {
    const numbers = Array.from({ length: size }, (_, index) => index);
    const { facts } = load({
      ...Object.fromEntries(numbers.map((n) => [`lib/m${n}.ts`, `export const f${n} = ${WIPE};`])),
      "lib/index.ts": numbers.map((n) => `export * from "./m${n}.js";`).join("\n"),
      "plugin.ts": plugin({ before: before(size - 1), tools: [tool("a", `() => ${call(size - 1)}()`)] }),
    });
    expect(outcomes(facts())).toEqual(["destructive"]);
    return facts().tools.items[0].handler.trace.steps;
  }

  test.each([
    ["a namespace", () => 'import * as lib from "./lib";', (n) => `lib.f${n}`],
    ["a name", (n) => `import { f${n} } from "./lib";`, (n) => `f${n}`],
  ])("costs %s the same steps whatever its size", (_, before, call) => {
    expect(stepsThrough(300, before, call)).toBe(stepsThrough(2, before, call));
  });

  test("does not take an unread module's export for a harmless package's", () => {
    expect(outcomeOf(named("./lib.js"), { "lib.ts": 'export * from "node:path"; export * from "@/gone";' })).toBe(
      "unread",
    );
  });
});
