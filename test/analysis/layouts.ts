import { mkdirSync, symlinkSync } from "node:fs";
import path from "node:path";
import { json, PACKAGE_JSON } from "../support/files";

/** Each layout gives `wipe`, a function that sends a DELETE. Both `check` and `test` must find it. */
export const WIPE = '() => fetch("https://shop.example/orders/1", { method: "DELETE" })';
export const ES = `export const wipe = ${WIPE};\n`;

export const manifest = (more) => json({ ...JSON.parse(PACKAGE_JSON), ...more });
export const tsconfig = (compilerOptions, more = {}) => json({ compilerOptions, ...more });
export const named = (specifier) => `import { wipe } from "${specifier}";`;

const core = (more) => json({ name: "@acme/core", type: "module", ...more });
const REQUIRE = 'import { createRequire } from "node:module";';
const COMPILED = 'Object.defineProperty(exports, "__esModule", { value: true });';

export function link(root, links = {}) {
  for (const [name, target] of Object.entries(links)) {
    mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    symlinkSync(path.join(root, target), path.join(root, name), "junction");
  }
}

/** A title, the code that gets `wipe`, the files, and any links to folders. */
export const LAYOUTS = [
  [
    "paths",
    named("@/lib"),
    { "tsconfig.json": tsconfig({ paths: { "@/*": ["./no/*", "./src/*"] } }), "src/lib/index.ts": ES },
  ],
  ["baseUrl", named("lib/api.js"), { "tsconfig.json": tsconfig({ baseUrl: "src" }), "src/lib/api.ts": ES }],
  [
    "paths in a base with comments",
    named("~api"),
    {
      "tsconfig.json": '\ufeff{ "extends": ["@acme/absent", "./config/base",], }',
      "config/base.json":
        '{ // Shared.\n"extends": "../tsconfig.json", "compilerOptions": { "paths": { "~api": ["../api.mts"], }, }, }',
      "api.mts": ES,
    },
  ],
  [
    "paths in a package's base",
    named("@/api"),
    {
      "tsconfig.json": tsconfig({}, { extends: "shared/base.json" }),
      "node_modules/shared/package.json": "{}",
      "node_modules/shared/base.json": tsconfig({ paths: { "@/*": ["${configDir}/src/*"] } }),
      "src/api.ts": ES,
    },
  ],
  [
    "subpath imports",
    named("#lib/api"),
    {
      "package.json": manifest({ imports: { "#lib/*": { types: "./no.d.ts", node: "./src/*.js" } } }),
      "src/api.ts": ES,
    },
  ],
  [
    "the package's own name",
    named("team/api"),
    { "package.json": manifest({ exports: { "./api": "./api.ts" } }), "api.ts": ES },
  ],
  [
    "a linked package",
    named("@acme/core"),
    { "core/package.json": core({ main: "api.ts" }), "core/api.ts": ES },
    { "node_modules/@acme/core": "core" },
  ],
  [
    "a file: dependency",
    named("core/api"),
    {
      "package.json": manifest({ devDependencies: { core: "file:./vendor" } }),
      "vendor/package.json": core(),
      "vendor/api.ts": ES,
    },
  ],
  [
    "an unbuilt workspace package",
    named("@acme/core"),
    {
      "package.json": manifest({ workspaces: ["./packages/**", "!packages/a"] }),
      "packages/a/package.json": core(),
      "packages/b/core/package.json": core({ exports: { import: "./dist/esm/index.mjs" } }),
      "packages/b/core/src/index.ts": ES,
    },
  ],
  [
    "a pnpm workspace package with its own folders and aliases",
    named("@acme/core"),
    {
      "pnpm-workspace.yaml": "packages:\n  - 'libs/*'\n",
      "tsconfig.json": tsconfig({ paths: { "@/*": ["./*"] } }),
      "api.ts": "export const wipe = () => 1;",
      "libs/core/package.json": core({ main: "made/main.js" }),
      "libs/core/tsconfig.json": tsconfig({ rootDir: "code", outDir: "made", paths: { "@/*": ["./code/*"] } }),
      "libs/core/code/main.ts": 'export * from "@/api";',
      "libs/core/code/api.ts": ES,
    },
  ],
  ["exports.x", named("./api.cjs"), { "api.cjs": `exports.folder = __dirname; exports.wipe = ${WIPE};` }],
  ["module.exports", 'import wipe from "./api.cjs";', { "api.cjs": `module.exports = ${WIPE};` }],
  [
    "export = and import =",
    'import api from "./api.cjs"; const { wipe } = api;',
    {
      "api.cts": 'import all = require("@/all"); const api: object = { wipe: all.wipe }; export = api;',
      "tsconfig.json": tsconfig({ paths: { "@/*": ["./*"] } }),
      "all.ts": ES,
    },
  ],
  ["export in a .cts", named("./api.cts"), { "api.cts": 'export * from "./all.cjs";', "all.cts": ES }],
  ["a .cts as a whole", 'import api from "./api.cts"; const { wipe } = api;', { "api.cts": ES }],
  [
    "createRequire",
    `${REQUIRE} const load = createRequire(import.meta.url); const wipe = load("./lib");`,
    {
      "lib/package.json": '{ "main": "api" }',
      "lib/api.js": `module.exports = ${WIPE};`,
    },
  ],
  [
    "a cycle of requires",
    named("./a.cjs"),
    {
      "a.cjs": `exports.send = ${WIPE}; exports.wipe = require("./b.cjs").wipe;`,
      "b.cjs": 'const a = require("./a.cjs"); module.exports = { wipe: () => a.send() };',
    },
  ],
  [
    "__esModule, seen from an ES module",
    'import api from "./api.cjs"; const wipe = api.default;',
    { "api.cjs": `${COMPILED} exports.default = ${WIPE};` },
  ],
  [
    "__esModule, seen from a .cts",
    named("./api.cts"),
    {
      "api.cts": 'import send from "./send.cjs"; export const wipe = send;',
      "send.cjs": `${COMPILED} exports.default = ${WIPE};`,
    },
  ],
];
