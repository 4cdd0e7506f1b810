/** On a Node that runs module hooks only in a thread of their own, this is all that the thread loads. */
import type { InitializeHook, LoadHook, ResolveHook } from "node:module";
import type { MessagePort } from "node:worker_threads";
import { type HookData, ImportHooks } from "./hooks";

let hooks: ImportHooks;

export const initialize: InitializeHook<HookData & { warnings: MessagePort }> = (data) => {
  hooks = new ImportHooks(data, (text) => data.warnings.postMessage(text));
};

export const resolve: ResolveHook = async (specifier, context, next) => {
  const lookup = hooks.lookupFor(specifier, context.parentURL);
  try {
    return await next(lookup?.specifier ?? specifier, context);
  } catch (error) {
    if (!lookup) throw error;
    return lookup.orElse(error);
  }
};

export const load: LoadHook = (url, context, next) => hooks.load(url) ?? next(url, context);
