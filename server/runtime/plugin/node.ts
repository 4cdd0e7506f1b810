/** Which Node runs a plugin, and with what flags. */
import { execFile } from "node:child_process";
import { realpath } from "node:fs/promises";
import { promisify } from "node:util";
import satisfies from "semver/functions/satisfies";
import which from "which";
import { engines } from "../../../package.json";
import { quote } from "../../base/wording";
import type { Scratch } from "../host/protocol";
import { inheritedVariables } from "../processes/environment";
import { ProviderError, type RunOptions } from "../run";

export interface NodeRuntime {
  readonly path: string;
  readonly version: string;
}

const OWN: NodeRuntime = { path: process.execPath, version: process.versions.node };
const PROBE_MS = 10_000;

/** The one that Ravel would use in this folder. With none on the PATH that is new enough, it is the one that runs us. */
export async function nodeFor(folder: string, { nodePath }: Pick<RunOptions, "nodePath">): Promise<NodeRuntime> {
  const found = await probe(nodePath || "node", folder).catch(() => undefined);
  if (found && satisfies(found.version, engines.node, { includePrerelease: true })) return found;
  if (!nodePath) return OWN;
  const fault = found ? `is Node ${found.version}, and Plugwright needs ${engines.node}` : "does not start Node";
  throw new ProviderError(
    `The setting plugwright.nodePath is ${quote(nodePath)}, which ${fault}. Correct it, or empty it to use the PATH.`,
  );
}

/** A version manager's shim picks its Node by the folder, and would not work in the bare environment of a replay. */
async function probe(command: string, cwd: string): Promise<NodeRuntime> {
  const file = await which(command);
  if ((await realpath(file)) === OWN.path) return OWN;
  const script = "JSON.stringify({ path: process.execPath, version: process.versions.node })";
  const { stdout } = await promisify(execFile)(file, ["-p", script], {
    cwd,
    env: inheritedVariables(),
    timeout: PROBE_MS,
  });
  return JSON.parse(stdout) as NodeRuntime;
}

/** Node 22.15 brought hooks that need no thread. Until these releases they broke CommonJS modules. */
export function hooksNeedThread({ version }: NodeRuntime): boolean {
  return !satisfies(version, "^22.22.3 || ^24.11.1 || >=25.1", { includePrerelease: true });
}

/** With `scratch`, Node itself refuses a write anywhere else, a subprocess and an addon. The guard judges the network. */
export function flagsFor(node: NodeRuntime, scratch: Scratch | undefined): string[] {
  const quiet = ["ExperimentalWarning", "SecurityWarning"].map((kind) => `--disable-warning=${kind}`);
  if (!scratch) return quiet;
  const major = parseInt(node.version);
  return [
    ...quiet,
    satisfies(node.version, "<22.13 || >=23 <23.5") ? "--experimental-permission" : "--permission",
    "--allow-fs-read=*",
    ...Object.values(scratch).map((folder) => `--allow-fs-write=${folder}`),
    ...(hooksNeedThread(node) ? ["--allow-worker"] : []),
    ...(major >= 25 ? ["--allow-net"] : []),
  ];
}
