import path from "node:path";
import { ESLint } from "eslint";
import tseslint from "typescript-eslint";
import { expect, test } from "vitest";

// The repository's own configuration, without the type information that only other rules need.
const eslint = new ESLint({
  cwd: path.join(import.meta.dirname, ".."),
  overrideConfig: tseslint.configs.disableTypeChecked,
  ruleFilter: ({ ruleId }) => ruleId === "plugwright/layers",
});

async function complaints(filePath, code) {
  const [{ messages }] = await eslint.lintText(code, { filePath });
  return messages.map(({ message }) => message);
}

test.each([
  ["server/cli/a.ts", 'import { a } from "../model/team/team";', "cli may not import model"],
  ["server/cli/formats/a.ts", 'export * from "../../engine/../rules";', "cli may not import rules"],
  ["server/lsp/a.ts", 'import type { A } from "../ide/query";', "lsp may not import ide"],
  ["server/lsp/a.ts", 'type A = import("../ide/query").Query;', "lsp may not import ide"],
  ["server/lsp/a.ts", 'await import("../runtime");', "lsp may not import runtime"],
  ["server/lsp/a.ts", 'require("../runtime");', "lsp may not import runtime"],
  ["client/a.ts", 'import { a } from "../server/engine";', "client may not import engine"],
  ["server/rules/a.ts", 'import fs from "fs/promises";', "may import fs/promises"],
  ["server/ide/a.ts", 'import { spawn } from "child_process";', "Only runtime may"],
  ["server/new/a.ts", 'import { a } from "../base/paths";', "Add the new layer"],
])("%s may not have: %s", async (file, code, complaint) => {
  expect(await complaints(file, code)).toEqual([expect.stringContaining(complaint)]);
});

test("a front end may import the engine and the schemas", async () => {
  const code = 'import "../engine/sync"; import "../../schemas/runs"; import "./shell";';
  expect(await complaints("server/cli/a.ts", code)).toEqual([]);
});
