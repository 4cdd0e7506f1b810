/** What a plugin's or a server's code does apart from its tools. Only a comparison of two revisions asks for this. */
import * as ts from "typescript";
import { flatMap, isDefined } from "../base/collections";
import { type Located, locationKey } from "../base/location";
import { quote } from "../base/wording";
import { servesRequests } from "../platform/mcp/frameworks";
import type { HandlerFacts, OutsideTools } from "../readers/facts/code";
import { isLocalFunction } from "./evaluator/callbacks";
import { isDataMethodName } from "./evaluator/data-methods";
import { type Machine, OutOfSteps } from "./evaluator/machine";
import { TOO_DEEP, TOO_MANY_STEPS } from "./evaluator/module-obstacles";
import type { ModuleLoader } from "./evaluator/modules";
import type { Performer } from "./evaluator/rehearsal";
import type { Exit } from "./evaluator/scope";
import { type ModuleObstacle, UNKNOWN, type Value } from "./evaluator/values";
import { asTarget } from "./flows/texts";
import { EffectCollector } from "./handlers/effect-collector";
import { FlowTracker } from "./handlers/flows";
import { exitsOf, traceHandler } from "./handlers/trace";
import { calleeName, headOf } from "./locate";
import { contentsOf } from "./packages/kept";

export const NOTHING_OUTSIDE: OutsideTools = {
  atLoad: { effects: [], reads: [], unreadCalls: [], packages: [], hasLostTrack: false },
  callbacks: [],
  importedForEffect: [],
  unfollowedCalls: [],
};

/**
 * `load` runs on a machine of its own, because an observer changes what a load leaves behind for the handlers. It gives
 * the callbacks that it has kept from the observer.
 */
export function readOutsideTools(
  machine: Machine,
  loader: ModuleLoader,
  load: () => readonly Performer[] | undefined,
  handlers: readonly (HandlerFacts | undefined)[],
): OutsideTools {
  const flows = new FlowTracker(machine);
  const collector = new EffectCollector(machine, flows);
  const finished = handlers.filter(isDefined).filter(({ trace }) => trace.steps > 0);
  const ofTools = new Set(flatMap(finished, ({ functions }) => functions.map(locationKey)));
  const followed = new Set<string>();
  const keyOf = (value: Value): string => (value.kind === "function" ? locationKey(headOf(value.node)) : "");
  const handedOver: Performer[] = [];
  const ignore = (): undefined => undefined;
  machine.observer = {
    entered: ({ node }) => followed.add(locationKey(headOf(node))),
    calledExternal: (callee, args, site) => {
      flows.sources.calledExternal(callee, args);
      collector.calledExternal(callee, args, site);
      // A wrapper or a client runs what it is given for the tool that uses it, but a listener runs by itself.
      for (const [, handler] of contentsOf(args))
        if (servesRequests(callee) || !ofTools.has(keyOf(handler))) handedOver.push({ handler, site, owner: UNKNOWN });
    },
    calledUnknown: (callee, args, site) => collector.calledUnknown(callee, args, site),
    changed: (target) => flows.sources.changed(target),
    notFollowed: (what, site) => collector.notFollowed(what, site),
    ...{ calledMethod: ignore, compared: ignore, mentioned: ignore, tested: ignore, failedCheck: ignore },
    ...{ dereferenced: ignore, used: ignore, member: ignore },
  };
  let obstacle: ModuleObstacle | undefined;
  try {
    handedOver.push(...(load() ?? []));
  } catch (error) {
    if (!(error instanceof OutOfSteps || error instanceof RangeError)) throw error;
    obstacle = error instanceof OutOfSteps ? TOO_MANY_STEPS : TOO_DEEP;
  }
  const modules = loader.localModules();
  for (const { syntax, limit = obstacle?.cause } of modules)
    if (limit) collector.notFollowed(`the rest of a module that ${limit}`, syntax.file);
  machine.observer = undefined;
  const callbacks = handedOver.flatMap((callback) => {
    const { handler, site } = callback;
    if (followed.has(keyOf(handler)) || !isLocalFunction(handler)) return [];
    const run = (): readonly Exit[] => exitsOf(machine, callback, [UNKNOWN, UNKNOWN, UNKNOWN]);
    const facts = traceHandler(machine, { handler, site, caller: () => ({ run }) });
    for (const at of facts.functions) followed.add(locationKey(at));
    return [facts];
  });
  for (const key of ofTools) followed.add(key);
  return {
    atLoad: collector.facts(),
    callbacks,
    importedForEffect: flatMap(modules, ({ links }) =>
      links
        .filter(({ request, target }) => target.kind === "foreign" && request.role === "import")
        .filter(({ request }) => request.names.length === 0 && request.isKept())
        .map(({ request: { specifier } }) => ({ value: specifier.text, at: headOf(specifier) })),
    ),
    unfollowedCalls: flatMap(modules, ({ syntax, limit = obstacle?.cause }) =>
      callsOutside(syntax.body, limit ? undefined : followed),
    ),
  };
}

/** With no `followed`, all the calls. Each is spelt without the names that a refactoring changes. */
function callsOutside(body: readonly ts.Node[], followed: ReadonlySet<string> | undefined): Located<string>[] {
  const calls: Located<string>[] = [];
  const waiting = body.map((node) => ({ node, isFollowed: followed !== undefined }));
  for (const { node, isFollowed: isOuterFollowed } of waiting) {
    const isFollowed = ts.isFunctionLike(node) ? followed?.has(locationKey(headOf(node))) === true : isOuterFollowed;
    if (!isFollowed && (ts.isCallExpression(node) || ts.isNewExpression(node) || ts.isTaggedTemplateExpression(node))) {
      const args = ts.isTaggedTemplateExpression(node) ? [node.template] : (node.arguments ?? []);
      const texts = flatMap([...args], writtenTexts).map((text) => quote(asTarget(text)));
      const [, owner, name = ""] = /^(.*\.)?(.*)$/.exec(calleeName(node)) ?? [];
      const onlyComputes = owner ? owner === "console." || isDataMethodName(name, true) : name.endsWith("Error");
      if (!onlyComputes) calls.push({ value: `${name}(${texts.join(", ")})`, at: headOf(node) });
    }
    ts.forEachChild(node, (inner) => void waiting.push({ node: inner, isFollowed }));
  }
  return calls;
}

function writtenTexts(node: ts.Node): string[] {
  if (ts.isStringLiteralLike(node)) return [node.text];
  if (ts.isTemplateExpression(node))
    return [[node.head, ...node.templateSpans.map(({ literal }) => literal)].map(({ text }) => text).join("*")];
  const isMethod = (each: ts.Node): each is ts.PropertyAssignment =>
    ts.isPropertyAssignment(each) && each.name.getText() === "method";
  return ts.isObjectLiteralExpression(node)
    ? node.properties.filter(isMethod).flatMap(({ initializer }) => writtenTexts(initializer))
    : [];
}
