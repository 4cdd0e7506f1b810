// Imports on which Node fails before, or while, the modules run.
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { findingsIn } from "../support/engine";
import { folderWith, json, team } from "../support/files";
import { plugin, tool } from "../support/plugins";

const using = (specifier, files) =>
  team({
    "plugin.ts": plugin({ before: `import { rate } from "${specifier}";`, tools: [tool("a", "() => rate")] }),
    ...files,
  });

const faultsIn = (files) =>
  findingsIn(files)
    .filter(({ code }) => code === "invalid-plugin")
    .map(({ file, text }) => `${file} ${text}`);

const RATE = { "rate.ts": "export interface Rate {}\nexport const rate = 1;" };

test.each([
  ['export { rate, Rate } from "./rate.js";', ["index.ts Rate"]],
  ['import { rate, Rate } from "./rate.js"; export { rate, Rate };', ["index.ts Rate"]],
  ['export { rate, type Rate } from "./rate.js";', []],
  ['import { rate, type Rate } from "./rate.js"; export { rate, Rate };', []],
  ['export * from "./rate.js";', []],
])("a type that is exported again: %s", (index, faults) => {
  expect(faultsIn(using("./index.js", { ...RATE, "index.ts": index }))).toEqual(faults);
});

test.each([
  "const api = { rate: 1 }; module.exports = api;",
  "module.exports = { rate: () => 1 };",
  "const rate = 1; module.exports = { first: () => 1, rate };",
  "const rate = 1, first = 2; module.exports = { first, rate };",
  "module.exports = { rate: function () {} };",
  "module.exports = { rate() {} };",
  "exports.rate = 1;",
  'Object.defineProperty(exports, "rate", { value: 1 });',
  'module.exports = require("./other.cjs");',
])("a name of a CommonJS module is a fault exactly when Node does not find it: %s", (legacy) => {
  const files = using("./legacy.cjs", { "legacy.cjs": legacy, "other.cjs": "exports.rate = 1;" });
  const script = ["--input-type=module", "-e", 'import { rate } from "./legacy.cjs";'];
  const { status } = spawnSync(process.execPath, script, { cwd: folderWith(files) });
  expect(faultsIn(files)).toEqual(status === 0 ? [] : ["plugin.ts rate"]);
});

test.each(["@/rate", "~/rate"])("the alias %s is not found in a tsconfig that is only referenced", (specifier) => {
  const paths = json({ compilerOptions: { paths: { [`${specifier[0]}/*`]: ["./*"] } } });
  const referenced = {
    "tsconfig.json": json({ references: [{ path: "./tsconfig.app.json" }] }),
    "tsconfig.app.json": paths,
  };
  expect(faultsIn(using(specifier, { ...RATE, ...referenced }))).toEqual([`plugin.ts "${specifier}"`]);
  expect(faultsIn(using(specifier, { ...RATE, ...referenced, "tsconfig.json": paths }))).toEqual([]);
});

test.each([
  ["reads it at once", "export const rate = BASE * 2;", ["rate.ts BASE"]],
  ["reads it through a function", "const twice = () => BASE * 2; export const rate = twice();", ["rate.ts BASE"]],
  ["reads it in a later call", "export const rate = () => BASE * 2;", []],
  ["reads it after waiting", "export const rate = (async () => { await 0; return BASE; })();", []],
])("a module in a cycle, whose constant comes later, %s", (_, code, faults) => {
  const files = {
    "index.ts": 'export * from "./rate.js";\nexport * from "./base.js";',
    "rate.ts": `import { BASE } from "./index.js";\n${code}`,
    "base.ts": "export const BASE = 1;",
  };
  expect(faultsIn(using("./index.js", files))).toEqual(faults);
});

test("a cycle that only a type closes is none", () => {
  const files = {
    "base.ts": 'import { Rate } from "./rate.js";\nexport const BASE: Rate = 1;\nexport const rate = 1;',
    "rate.ts": 'import { BASE } from "./base.js";\nexport type Rate = number;\nexport const twice = BASE * 2;',
  };
  expect(faultsIn(using("./base.js", files))).toEqual([]);
});
