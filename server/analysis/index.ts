import * as ts from "typescript";
import { startOf } from "../base/location";
import { once } from "../base/memo";
import type { TextFile } from "../readers/document";
import type { LoadFault, OutsideTools, PluginFacts, PluginInputs, PluginReader } from "../readers/facts/code";
import { codeFacts, unreadableCode } from "./code-facts";
import { commonJsFaults } from "./common-js";
import { type Machine, OutOfSteps } from "./evaluator/machine";
import { exportOf, type LocalModule, mayExport } from "./evaluator/module-exports";
import { TOO_DEEP, TOO_MANY_STEPS } from "./evaluator/module-obstacles";
import { ModuleLoader } from "./evaluator/modules";
import { ModuleFinder } from "./evaluator/resolve";
import { UNKNOWN, type Value } from "./evaluator/values";
import { HandlerQueue } from "./handler-queue";
import { aliasedCall, importFacts } from "./import-faults";
import { locate } from "./locate";
import { readOutsideTools } from "./outside-tools";
import { createMachine } from "./packages";
import type { Tracer } from "./plugin-item";
import { PluginObject, unknownPlugin } from "./plugin-object";

export { readComponent } from "./component";
export { readServer } from "./servers";

export const readPlugin: PluginReader = (path, inputs) => {
  const file = inputs.readFile(path);
  if (!file || file.obstacle) return { ...unknownPlugin(path), ...unreadableCode(path, file) };
  const machine = createMachine(inputs.declared);
  const loader = new ModuleLoader(machine, new ModuleFinder(path, inputs));
  const facts = withinLimits(path, () => evaluatePlugin(machine, loader, file));
  return {
    ...facts,
    ...codeFacts(facts, loader, "Ravel skips a plugin that it cannot parse."),
    outsideTools: outsideToolsOf(file, inputs, facts),
  };
};

/** Kept outside `readPlugin`, so that the returned closure does not keep that evaluator in memory. */
function outsideToolsOf(file: TextFile, inputs: PluginInputs, { tools, actions }: PluginFacts): () => OutsideTools {
  return once(() => {
    const machine = createMachine(inputs.declared);
    const loader = new ModuleLoader(machine, new ModuleFinder(file.path, inputs));
    const load = (): undefined => void loader.loadEntry(file);
    const handlers = [...tools.items, ...actions.items].map(({ handler }) => handler);
    return readOutsideTools(machine, loader, load, handlers);
  });
}

function withinLimits(path: string, evaluate: () => PluginFacts): PluginFacts {
  try {
    return evaluate();
  } catch (error) {
    if (!(error instanceof OutOfSteps || error instanceof RangeError)) throw error;
    const { cause: limit } = error instanceof OutOfSteps ? TOO_MANY_STEPS : TOO_DEEP;
    return { ...unknownPlugin(path), gaps: [{ at: startOf(path), part: "plugin", limit }] };
  }
}

function evaluatePlugin(machine: Machine, loader: ModuleLoader, file: TextFile): PluginFacts {
  const module = loader.loadEntry(file);
  const mayLoadMore = loader.mayLoadMore();
  const handlers = new HandlerQueue(machine, mayLoadMore);
  const { loadFaults, aliasedImport } = importFacts(loader, module);
  const facts = readDefaultExport(machine, handlers.trace, module, [
    ...loadFaults,
    ...commonJsFaults(machine, loader, file),
  ]);
  // A handler that loads a module adds to the plugin's own facts, so then none is put off.
  if (mayLoadMore) handlers.followAll();
  const { limit } = module;
  return {
    ...facts,
    prepareHandlers: handlers.prepare,
    gaps: facts.gaps.map((gap) => (gap.part === "plugin" && limit ? { ...gap, limit } : gap)),
    aliasedImport: aliasedImport ?? aliasedCall(loader),
  };
}

function readDefaultExport(
  machine: Machine,
  trace: Tracer,
  module: LocalModule,
  faults: readonly LoadFault[],
): PluginFacts {
  const { file } = module.syntax;
  const exported = mayExport(module, "default") && exportOf(module, "default", module.scope, file);
  const site = file.statements.find(ts.isExportAssignment)?.getFirstToken();
  const fallback = site ? locate(site) : startOf(file.fileName);
  if (exported) return new PluginObject(machine, trace, exported, file, fallback).read(faults);

  // Ravel skips the plugin, but it is checked as if the author had exported it.
  const [name, value = UNKNOWN] =
    [...module.exports].map(([key, read]) => [key, read()] as const).find(([, each]) => isPluginLike(each)) ?? [];
  const facts = new PluginObject(machine, trace, value, file, fallback).read(faults);
  const fault = { at: facts.anchor, message: "it has no default export", missingDefault: name };
  return { ...facts, gaps: name === undefined ? [] : facts.gaps, loadFaults: [fault, ...facts.loadFaults] };
}

function isPluginLike(value: Value): boolean {
  return (
    value.kind === "object" &&
    value.properties.has("name") &&
    (value.properties.has("tools") || value.properties.has("actions"))
  );
}
