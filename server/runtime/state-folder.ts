import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { child } from "../base/paths";
import { FILES } from "../platform/files";

/** Makes `.plugwright/` in a folder, with the file by which git ignores it. */
export async function stateFolderIn(folder: string): Promise<string> {
  const stateFolder = child(folder, FILES.stateFolder);
  const ignoreFile = child(stateFolder, ".gitignore");
  await mkdir(stateFolder, { recursive: true });
  if (!existsSync(ignoreFile)) await writeFile(ignoreFile, "*\n");
  return stateFolder;
}

/**
 * Lends an empty folder as deep inside the team as Ravel's `.ravel/agents/<id>`.
 * So a relative script path fails, and `npx` finds the team's packages, both as under Ravel.
 */
export async function inWorkFolder<T>(teamFolder: string, use: (folder: string) => Promise<T>): Promise<T> {
  const parent = child(await stateFolderIn(teamFolder), "work");
  await mkdir(parent, { recursive: true });
  const folder = await mkdtemp(child(parent, "run-"));
  try {
    return await use(folder);
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
