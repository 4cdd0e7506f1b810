import { createRequire, register } from "node:module";
import { pathToFileURL } from "node:url";
import { MessageChannel, receiveMessageOnPort } from "node:worker_threads";
import { canonical } from "../../base/paths";
import { isThirdParty } from "../../platform/ravel/specifiers";
import type { HookData } from "./hooks";
import { type HostLoad, LOAD_PARAMETER } from "./protocol";
import { hookRequire } from "./require-hooks";
import { offerStandIns } from "./stand-ins";

let loads = 0;
let warningsSoFar = (): string[] => [];

/** The plugin's default export. No state in the author's modules is left from an earlier load. */
export async function importPlugin(request: HostLoad): Promise<unknown> {
  if (loads === 0) installHooks(request);
  const { cache } = createRequire(__filename);
  for (const path of Object.keys(cache))
    if (path !== __filename && !isThirdParty(canonical(path))) Reflect.deleteProperty(cache, path);
  // The first load keeps plain URLs, which is how a debugger knows the files.
  const query = loads++ === 0 ? "" : `?${LOAD_PARAMETER}=${loads}`;
  return ((await import(pathToFileURL(request.path).href + query)) as { default?: unknown }).default;
}

export function loadWarnings(): string[] {
  return warningsSoFar();
}

/** The hooks for `import` run in a thread of their own, and those for `require` in this one. */
function installHooks(request: HostLoad): void {
  const standIns = offerStandIns(request.zodMajor);
  const { port1: warnings, port2: fromHooks } = new MessageChannel();
  const data: HookData = { teamFolder: request.teamFolder, standIns: standIns.exportNames, warnings };
  hookRequire(request);
  register(pathToFileURL(__filename), { data, transferList: [warnings] });
  const received = new Set<string>();
  warningsSoFar = () => {
    for (let next; (next = receiveMessageOnPort(fromHooks));) received.add(String(next.message));
    return [...standIns.warnings(), ...received];
  };
}
