import { constants, existsSync } from "node:fs";
import { access, mkdir, mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { canonical, child } from "../base/paths";
import { FILES } from "../platform/files";

const READ_ONLY_CODES = ["EACCES", "EPERM", "EROFS"];

/** Makes `.plugwright/` in a folder, with the file by which git ignores it. Undefined in a read-only checkout. */
export async function stateFolderIn(folder: string): Promise<string | undefined> {
  const stateFolder = child(folder, FILES.stateFolder);
  const ignoreFile = child(stateFolder, ".gitignore");
  try {
    if (!existsSync(stateFolder)) await access(folder, constants.W_OK);
    await mkdir(stateFolder, { recursive: true });
    await access(stateFolder, constants.W_OK);
    if (!existsSync(ignoreFile)) await writeFile(ignoreFile, "*\n");
    return stateFolder;
  } catch (error) {
    if (READ_ONLY_CODES.includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  }
}

/**
 * Lends an empty folder as deep inside the team as Ravel's `.ravel/agents/<id>`.
 * So a relative script path fails, and `npx` finds the team's packages, both as under Ravel.
 * A read-only checkout gets one of the system's temporary folders instead.
 */
export async function inWorkFolder<T>(teamFolder: string, use: (folder: string) => Promise<T>): Promise<T> {
  const stateFolder = await stateFolderIn(teamFolder);
  const parent = stateFolder === undefined ? canonical(await realpath(tmpdir())) : child(stateFolder, "work");
  await mkdir(parent, { recursive: true });
  const folder = await mkdtemp(child(parent, "run-"));
  try {
    return await use(folder);
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
