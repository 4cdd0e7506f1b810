import fs, { readdirSync, readFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { replaceFile } from "../../server/runtime/storage/replace-file";
import { folderWith } from "../support/files";

async function replacedAfter(...codes) {
  const root = folderWith({ file: "old" });
  // Test files share their modules, so a mocked import would miss one that is loaded already.
  const rename = vi.spyOn(fs, "renameSync");
  syncBuiltinESMExports();
  onTestFinished(() => {
    rename.mockRestore();
    syncBuiltinESMExports();
  });
  for (const code of codes)
    rename.mockImplementationOnce(() => {
      throw Object.assign(new Error(code), { code });
    });
  const error = await Promise.resolve()
    .then(() => replaceFile(path.join(root, "file"), "new"))
    .catch(({ code }) => code);
  return { error, text: readFileSync(path.join(root, "file"), "utf8"), files: readdirSync(root) };
}

test("a rename is tried again while another program has the file open, as on Windows", async () => {
  expect(await replacedAfter("EPERM", "EBUSY")).toEqual({ error: undefined, text: "new", files: ["file"] });
});

test("any other failure leaves the old file, and nothing beside it", async () => {
  expect(await replacedAfter("ENOSPC")).toEqual({ error: "ENOSPC", text: "old", files: ["file"] });
});
