import Module from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { MessageChannel, receiveMessageOnPort } from "node:worker_threads";
import { canonical, parentOf } from "../../../base/paths";
import { isThirdParty } from "../../../platform/ravel/specifiers";
import { type HostSetup, LOAD_PARAMETER } from "../protocol";
import { type HookData, ImportHooks } from "./hooks";
import { hookRequire } from "./require-hooks";
import { offerStandIns } from "./stand-ins";

interface HookContext {
  readonly parentURL?: string;
  readonly conditions?: Iterable<string>;
}
type Hook = (name: string, context: HookContext, next: (name: string, context: HookContext) => unknown) => unknown;

let loads = 0;
let warningsSoFar: (() => string[]) | undefined;

/** The plugin's default export. No state in the author's modules is left from an earlier load. */
export async function importPlugin(plugin: string): Promise<unknown> {
  const { cache } = Module.createRequire(__filename);
  for (const file of Object.keys(cache)) {
    const isOurs = parentOf(file) === __dirname;
    if (!isOurs && !isThirdParty(canonical(file))) Reflect.deleteProperty(cache, file);
  }
  // The first load keeps plain URLs, which is how a debugger knows the files.
  const query = loads++ === 0 ? "" : `?${LOAD_PARAMETER}=${loads}`;
  return ((await import(pathToFileURL(plugin).href + query)) as { default?: unknown }).default;
}

export function loadWarnings(): string[] {
  return warningsSoFar?.() ?? [];
}

/** It must come before the guard, which lets no thread start. */
export function installHooks(setup: HostSetup): void {
  const standIns = offerStandIns(setup.zodMajor);
  const data: HookData = { plugin: setup.path, teamFolder: setup.teamFolder, standIns: standIns.exportNames };
  hookRequire(setup);
  const ofHooks = setup.hooksNeedThread ? hookInThread(data) : hookHere(data);
  warningsSoFar = () => [...standIns.warnings(), ...ofHooks()];
}

function hookHere(data: HookData): () => Set<string> {
  const warnings = new Set<string>();
  const hooks = new ImportHooks(data, (text) => warnings.add(text));
  // These hooks see `require` too, which has hooks of its own.
  const isImport = ({ conditions = [] }: HookContext): boolean => ![...conditions].includes("require");
  const resolve: Hook = (specifier, context, next) => {
    const lookup = isImport(context) ? hooks.lookupFor(specifier, context.parentURL) : undefined;
    try {
      return next(lookup?.specifier ?? specifier, context);
    } catch (error) {
      if (!lookup) throw error;
      return lookup.orElse(error);
    }
  };
  const load: Hook = (url, context, next) => (isImport(context) && hooks.load(url)) || next(url, context);
  (Module as unknown as { registerHooks(hooks: Record<string, Hook>): void }).registerHooks({ resolve, load });
  return () => warnings;
}

function hookInThread(data: HookData): () => Set<string> {
  const { port1: warnings, port2: fromHooks } = new MessageChannel();
  const thread = pathToFileURL(path.join(__dirname, "plugin-hooks.js"));
  Module.register(thread, { data: { ...data, warnings }, transferList: [warnings] });
  const received = new Set<string>();
  return () => {
    for (let next; (next = receiveMessageOnPort(fromHooks));) received.add(String(next.message));
    return received;
  };
}
