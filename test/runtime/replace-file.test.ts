import { readdirSync, readFileSync } from "node:fs";
import { rename } from "node:fs/promises";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { replaceFile } from "../../server/runtime/replace-file";
import { folderWith } from "../support/files";

vi.mock("node:fs/promises", async (original) => {
  const real = await original();
  return { ...real, rename: vi.fn(real.rename) };
});

async function replacedAfter(...codes) {
  const root = folderWith({ file: "old" });
  for (const code of codes) rename.mockRejectedValueOnce(Object.assign(new Error(code), { code }));
  const error = await replaceFile(path.join(root, "file"), "new").catch(({ code }) => code);
  return { error, text: readFileSync(path.join(root, "file"), "utf8"), files: readdirSync(root) };
}

test("a rename is tried again while another program has the file open, as on Windows", async () => {
  expect(await replacedAfter("EPERM", "EBUSY")).toEqual({ error: undefined, text: "new", files: ["file"] });
});

test("any other failure leaves the old file, and nothing beside it", async () => {
  expect(await replacedAfter("ENOSPC")).toEqual({ error: "ENOSPC", text: "old", files: ["file"] });
});
