/** Finds an MCP server's tools by loading its entry file in the evaluator, with a recorder in its framework's place. */
import * as ts from "typescript";
import { flatMap, uniqueBy } from "../../base/collections";
import { locationKey, startOf } from "../../base/location";
import { once } from "../../base/memo";
import { quote } from "../../base/wording";
import { ENTRY_METHODS, FRAMEWORKS, frameworkWith, REGISTERING_TEXT } from "../../platform/mcp/frameworks";
import type { TextFile } from "../../readers/document";
import type { Note, OutsideTools, PluginInputs } from "../../readers/facts/code";
import type { ServerFacts, ServerReader } from "../../readers/facts/server";
import { codeFacts, unreadableCode } from "../code-facts";
import { runCallbacks } from "../evaluator/callbacks";
import { methodAt } from "../evaluator/data-methods";
import { findProperty } from "../evaluator/members";
import type { Machine } from "../evaluator/machine";
import { exportOf, type LocalModule, required } from "../evaluator/module-exports";
import { ModuleLoader } from "../evaluator/modules";
import type { Performer } from "../evaluator/rehearsal";
import { ModuleFinder } from "../evaluator/resolve";
import { isCallable, isNullish, optionsOf, UNKNOWN, type Value } from "../evaluator/values";
import { HandlerQueue } from "../handler-queue";
import { headOf } from "../locate";
import { readOutsideTools } from "../outside-tools";
import { contextOf, lastOfEach, ToolHandlers } from "./handlers";
import { ServerInterpreter } from "./interpreter";
import { itemsIn, type Recorder, type ToolOffer, type RequestHandler } from "./recorder";
import { readTools } from "./tools";

const NO_TOOLS = { tools: [], gaps: [], duplicates: [], stdio: undefined, prints: [] };

export const readServer: ServerReader = (entry, inputs): ServerFacts => {
  const file = inputs.readFile(entry);
  if (!file || file.obstacle) return { ...unreadableCode(entry, file), ...NO_TOOLS };
  const interpreter = new ServerInterpreter(inputs.declared);
  const { machine, recorder, stdout } = interpreter;
  const loader = new ModuleLoader(machine, new ModuleFinder(entry, inputs, "sources"));
  interpreter.withinLimits(startOf(entry), () => start(interpreter, loader, file));
  const offers = [...recorder.offers];
  for (const list of lastOfEach(recorder.requests.list))
    interpreter.withinLimits(headOf(list.site), () => offers.push(...listedBy(machine, recorder, list)));
  const queue = new HandlerQueue(machine, loader.mayLoadMore());
  const handlers = new ToolHandlers(machine, stdout, recorder.requests.call, queue);
  const found = readTools(offers, handlers);
  // Which files the server has is among its own facts, so if only its handlers can tell, none is put off.
  if (!loader.readAhead()) queue.followAll();
  const gaps = [...interpreter.overruns, ...found.gaps, ...unreadModules(loader), ...missedCalls(loader, recorder)];
  for (const site of recorder.handovers)
    gaps.push({ at: headOf(site), message: "this call hands the server to code that Plugwright does not read" });
  if (recorder.count === 0) gaps.push({ at: startOf(entry), message: "no call that registers a tool was reached" });
  return {
    ...codeFacts({ path: entry, problems: [] }, loader, "The server cannot start."),
    ...found,
    prepareHandlers: queue.prepare,
    outsideTools: outsideToolsOf(file, inputs, found.tools),
    gaps: uniqueBy(gaps, ({ at }) => locationKey(at)),
    stdio: stdout.start && headOf(stdout.start),
    prints: stdout.printsAtLoad(),
  };
};

function start({ machine, recorder }: ServerInterpreter, loader: ModuleLoader, file: TextFile): void {
  const module = loader.loadEntry(file, true);
  // A package may only export the function that makes its server.
  if (recorder.count === 0) callExports(module);
  // Or its entry may load the real one by a path that it works out.
  for (const other of loader.localModules())
    if (recorder.count === 0 && other !== module && other.syntax.file.text.search(REGISTERING_TEXT) >= 0)
      callExports(other);
  callHooks(machine, module.syntax.file);
}

/** Apart from `readServer`, so that what it gives holds on to no machine. */
function outsideToolsOf(file: TextFile, inputs: PluginInputs, tools: ServerFacts["tools"]): () => OutsideTools {
  return once(() => {
    const interpreter = new ServerInterpreter(inputs.declared);
    const { machine, recorder } = interpreter;
    const loader = new ModuleLoader(machine, new ModuleFinder(file.path, inputs, "sources"));
    const load = (): Performer[] => {
      start(interpreter, loader, file);
      for (const list of lastOfEach(recorder.requests.list)) listedBy(machine, recorder, list);
      return recorder.requests.other.map(({ handler, site }) => ({ handler, site, owner: UNKNOWN }));
    };
    return readOutsideTools(
      machine,
      loader,
      load,
      tools.map(({ handler }) => handler),
    );
  });
}

function callExports(module: LocalModule): void {
  const { scope, syntax } = module;
  const call = (callee: Value, receiver?: Value): Value =>
    scope.machine.perhaps(() => scope.machine.call(callee, [UNKNOWN, UNKNOWN], syntax.file, receiver));
  const all = required(module);
  const names = all.kind === "object" ? [...all.properties.keys()] : ["default"];
  for (const value of names.map((name) => exportOf(module, name, scope, syntax.file))) {
    const made = isCallable(value) ? call(value) : value;
    for (const method of made.kind === "object" ? ENTRY_METHODS.flatMap((key) => findProperty(made, key) ?? []) : [])
      if (isCallable(method.value)) call(method.value, made);
  }
}

function callHooks(machine: Machine, site: ts.Node): void {
  const hooks = FRAMEWORKS.flatMap((framework) => framework.hooks);
  for (const { properties } of [...machine.patches.values()]) {
    for (const [path, { value }] of properties)
      if (hooks.some((hook) => path.endsWith(`.${hook}`))) runCallbacks(machine, [value], site);
  }
}

/** Asks a low-level server's handler for its list. */
function listedBy(machine: Machine, recorder: Recorder, { handler, ...call }: RequestHandler): ToolOffer[] {
  const answer = machine.perhaps(() => machine.call(handler, [UNKNOWN, contextOf(machine, call.framework)], call.site));
  return flatMap(optionsOf(answer), (option) => {
    const list = machine.member(option, "tools", call.site);
    const certain: readonly Value[] = list.kind === "array" ? list.items : [];
    return itemsIn(list)
      .filter((tool) => !isNullish(tool))
      .map((tool) => {
        // Only what is certain to be in one list can be there twice.
        const server = certain.includes(tool) && option === answer ? call.server : undefined;
        return recorder.described({ ...call, server }, tool, "inputSchema");
      });
  });
}

function unreadModules(loader: ModuleLoader): Note[] {
  return loader.localModules().flatMap(({ limit, links, syntax }) => [
    ...(limit ? [{ at: startOf(syntax.file.fileName), message: `the code ${limit}` }] : []),
    ...links.flatMap(({ target, request: { specifier, isKept } }) => {
      const obstacle = target.kind === "foreign" && target.value.kind === "external" && target.value.obstacle;
      const isCode = obstacle && !specifier.text.endsWith(".json") && isKept();
      return isCode ? [{ at: headOf(specifier), message: `${quote(specifier.text)} ${obstacle.cause}` }] : [];
    }),
  ]);
}

/** Calls that look like registrations, and that loading the server did not reach. */
function missedCalls(loader: ModuleLoader, { sites }: Recorder): Note[] {
  return loader.localModules().flatMap(({ syntax: { file, body } }) =>
    [...file.text.matchAll(REGISTERING_TEXT)].flatMap(({ index }) => {
      const call = body
        .map((node) => (node.pos <= index && index < node.end ? methodCallAt(node, index + 1) : undefined))
        .find(Boolean);
      const isMissed = call && !sites.has(call) && mayRegister(call);
      return isMissed ? [{ at: headOf(call), message: "Plugwright could not follow the code to this call" }] : [];
    }),
  );
}

/** `log.tool("list", "called")` gives no handler. */
function mayRegister(call: ts.CallExpression): boolean {
  const last = call.arguments.at(-1);
  if (!last || ts.isLiteralExpression(last) || ts.isTemplateExpression(last)) return false;
  const method = methodAt(call)?.name.text ?? "";
  return !ts.isObjectLiteralExpression(last) || frameworkWith(method)?.methods[method]?.form === "object";
}

/** The call whose method's name starts at this offset. Undefined in a comment or a string. */
function methodCallAt(node: ts.Node, offset: number): ts.CallExpression | undefined {
  if (ts.isCallExpression(node) && methodAt(node)?.name.pos === offset) return node;
  return ts.forEachChild(node, (inner) =>
    inner.pos <= offset && offset < inner.end ? methodCallAt(inner, offset) : undefined,
  );
}
