import * as ts from "typescript";
import { LIMITS } from "../base/limits";
import { startOf } from "../base/location";
import { obstacleProblem, type Problem, type TextFile } from "../readers/document";
import type { PluginFacts, PluginReader } from "../readers/plugin-facts";
import { silencesIn } from "./comments";
import { commonJsFaults } from "./common-js";
import { type Machine, OutOfSteps } from "./evaluator/machine";
import { type LocalModule, ModuleLoader } from "./evaluator/modules";
import { ModuleFinder } from "./evaluator/resolve";
import { UNKNOWN, type Value } from "./evaluator/values";
import { locate } from "./locate";
import { createMachine } from "./packages";
import { PluginObject, unknownPlugin } from "./plugin-object";

export const readPlugin: PluginReader = (path, inputs) => {
  const file = inputs.readFile(path);
  if (!file || file.obstacle) {
    return {
      ...unknownPlugin(path),
      isBroken: true,
      problems: file?.obstacle ? [obstacleProblem(path, file.obstacle)] : [],
    };
  }
  const machine = createMachine(inputs.effects);
  const loader = new ModuleLoader(machine, new ModuleFinder(path, inputs));
  const facts = withinLimits(path, () => evaluatePlugin(machine, loader, file));
  const locals = [...loader.modules.values()].filter((module) => module.kind === "local");
  const syntax = locals.flatMap(syntaxProblem);
  return {
    ...facts,
    modules: [...new Set([path, ...loader.modules.keys()])],
    silences: locals.flatMap((module) => silencesIn(module.file)),
    ...(syntax.length > 0 ? { isBroken: true, problems: syntax } : {}),
  };
};

function withinLimits(path: string, evaluate: () => PluginFacts): PluginFacts {
  try {
    return evaluate();
  } catch (error) {
    if (!(error instanceof OutOfSteps || error instanceof RangeError)) throw error;
    const limit =
      error instanceof OutOfSteps
        ? `takes more than ${LIMITS.evaluationSteps} steps to load`
        : "is nested too deeply to read";
    return { ...unknownPlugin(path), gaps: [{ at: startOf(path), part: "plugin", limit }] };
  }
}

function evaluatePlugin(machine: Machine, loader: ModuleLoader, file: TextFile): PluginFacts {
  const module = loader.loadEntry(file);
  const faults = [...loader.faults, ...commonJsFaults(machine, loader, file)].map(({ node, ...fault }) => ({
    at: locate(node),
    ...fault,
  }));
  const exported = loader.exportOf(module, "default", module.file);
  const site = module.file.statements.find(ts.isExportAssignment)?.getFirstToken();
  const fallback = site ? locate(site) : startOf(file.path);
  if (exported) return new PluginObject(machine, exported, module.file, fallback).read(faults);

  // Ravel skips the plugin, but it is checked as if the author had exported it.
  const [name, value = UNKNOWN] =
    [...module.exports].map(([key, read]) => [key, read()] as const).find(([, each]) => isPluginLike(each)) ?? [];
  const facts = new PluginObject(machine, value, module.file, fallback).read(faults);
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

/** Only the first, since the parser's later errors mostly follow from it. */
function syntaxProblem({ file, errors: [error] }: LocalModule): Problem[] {
  if (!error) return [];
  const at = { path: file.fileName, start: error.start, end: Math.min(error.start + error.length, file.text.length) };
  const cause = ts.flattenDiagnosticMessageText(error.messageText, " ");
  return [{ code: "syntax", at, message: `${cause} Ravel skips a plugin that it cannot parse.`, isCommonSyntax: true }];
}
