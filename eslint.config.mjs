import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";
import { layersRule } from "./scripts/eslint-layers.mjs";

const UP_TO_MODEL = ["base", "platform", "readers", "model"];

/** The layers that each layer may import. `docs/architecture.md` gives the reasons. */
const LAYERS = {
  schemas: [],
  client: [],
  base: [],
  platform: ["base"],
  readers: ["base", "platform"],
  analysis: ["base", "platform", "readers"],
  model: ["base", "platform", "readers"],
  workspace: UP_TO_MODEL,
  edits: UP_TO_MODEL,
  rules: [...UP_TO_MODEL, "edits"],
  ide: [...UP_TO_MODEL, "edits"],
  reports: UP_TO_MODEL,
  views: [...UP_TO_MODEL, "edits", "reports"],
  runtime: [...UP_TO_MODEL, "analysis"],
  engine: [...UP_TO_MODEL, "analysis", "workspace", "edits", "rules", "ide", "views", "reports", "runtime"],
  lsp: ["engine"],
  cli: ["engine", "lsp"],
};

/** Modules that reach outside the process or are costly to load, and the only layers that may import them. */
const RESERVED = {
  typescript$: ["analysis", "runtime"],
  "(node:)?fs(/|$)": ["workspace", "runtime", "cli", "client"],
  "(node:)?(child_process|net|https?)$|@modelcontextprotocol/": ["runtime"],
  "vscode-languageserver(/|$)": ["lsp"],
  vscode$: ["client"],
};

export default defineConfig(
  globalIgnores(["dist", "out", ".vscode-test"]),
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ["**/*.ts"], extends: [tseslint.configs.recommended] },
  {
    files: ["client/**/*.ts", "schemas/**/*.ts", "server/**/*.ts"],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { plugwright: { rules: { layers: layersRule(LAYERS, RESERVED) } } },
    rules: {
      "plugwright/layers": "error",
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
  // What a user or a server wrote must pass `server/cli/output.ts`.
  { files: ["server/cli/**"], rules: { "no-console": "error" } },
  // VS Code's API names classes, such as Disposable and TreeItem, where it takes any object of that shape.
  { files: ["client/**"], rules: { "@typescript-eslint/no-unsafe-class-instance-assignment": "off" } },
  // With no tsconfig.json, only a reference brings a declaration file to a plugin.
  { files: ["examples/**"], rules: { "@typescript-eslint/triple-slash-reference": "off" } },
);
