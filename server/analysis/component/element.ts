/** Runs one source file of a component. Its top level is a function's body, or else it exports `init`. */
import * as ts from "typescript";
import type { UnreadCode } from "../../readers/facts/code";
import { executeAll } from "../evaluator/blocks";
import type { Machine } from "../evaluator/machine";
import type { ModuleSyntax } from "../evaluator/module-syntax";
import { parse } from "../evaluator/parse";
import { activation, Scope } from "../evaluator/scope";
import {
  type Closure,
  importedPackage,
  join,
  native,
  type ObjectValue,
  optionsOf,
  stringOf,
  UNDEFINED,
  UNFOLLOWED,
  unreadModule,
  type Value,
} from "../evaluator/values";
import { headOf } from "../locate";
import type { ComponentRuntime } from "./runtime";

export interface ElementRun {
  /** Undefined when the element certainly ends the whole component. */
  readonly result: Value | undefined;
  /** A function that RevoEngine may call in a way that is not known. */
  readonly idleFunction?: UnreadCode;
}

const LOCAL_IMPORT = {
  cause: "is a file outside the component's elements",
  advice: "Plugwright reads only the elements of a component.",
};

/** Call paths start below the outermost frame, so an element needs a function to stand for it. */
const ELEMENT_FUNCTION = parse({ path: "element.ts", text: "function element() {}" }).file.statements.find(
  ts.isFunctionDeclaration,
);

export function runElement(syntax: ModuleSyntax, runtime: ComponentRuntime): ElementRun {
  const { machine } = runtime;
  const { file } = syntax;
  const module = machine.object({ exports: machine.object() });
  const scope = outerScope(syntax, runtime, module).nested(activation(UNDEFINED));
  const { region, narrowings } = machine;
  if (ELEMENT_FUNCTION)
    machine.frame = { callee: { kind: "function", node: ELEMENT_FUNCTION, scope }, site: file, caller: undefined };
  const reachesEnd = executeAll(syntax.body, scope);
  Object.assign(machine, { region, narrowings });
  const results = [...scope.activation.exits.map(({ value }) => value), ...(reachesEnd ? [UNDEFINED] : [])];

  const exported = exportedFunctions(syntax, scope, module);
  const declared = functionsAmong(scope.variables());
  // Low-code that runs by itself may have a helper called `init`.
  const isIdle = !runtime.hasReadInput && scope.activation.exits.length === 0;
  const candidates = exported.size > 0 ? exported : isIdle ? declared : new Map<string, Closure>();
  const init = candidates.get("init") ?? candidates.get("default");
  if (init) return { result: machine.call(init, [runtime.initArgument()], init.node) };

  const [idle] = exported.size > 0 || file.statements.every(onlyDeclares) ? candidates.values() : [];
  return {
    result: results.length > 0 ? join(results) : undefined,
    idleFunction: idle && {
      at: headOf(idle.node),
      message: "which of the component's functions RevoEngine calls",
      advice: "Plugwright follows the top level of each element, and a function called init.",
    },
  };
}

/** What an element finds already declared: the runtime's globals and its own imports. */
function outerScope({ file, requests }: ModuleSyntax, runtime: ComponentRuntime, module: ObjectValue): Scope {
  const { machine } = runtime;
  const scope = new Scope({ machine, path: file.fileName, load }, activation(UNDEFINED));
  const given: Record<string, Value> = {
    ...runtime.globals,
    module,
    exports: machine.member(module, "exports", file),
    require: native(([specifier]) => load(stringOf(specifier))),
    // In a file with no import or export, the parser reads `await (…)` as a call.
    await: native(([value = UNDEFINED]) => value),
  };
  for (const [name, value] of Object.entries(given)) scope.declare(name, value);
  for (const { specifier, role, names } of requests) {
    for (const { name, imported } of role === "import" ? names : [])
      scope.declare(name.text, memberOf(machine, load(specifier.text), imported, name));
  }
  return scope;
}

function load(specifier: string | undefined): Value {
  if (specifier === undefined) return UNFOLLOWED;
  return /^[./]/.test(specifier) ? unreadModule(specifier, LOCAL_IMPORT) : importedPackage(specifier);
}

function memberOf(machine: Machine, module: Value, key: string | undefined, site: ts.Node): Value {
  return key === undefined ? module : machine.member(module, key, site);
}

function exportedFunctions({ exports }: ModuleSyntax, scope: Scope, module: ObjectValue): Map<string, Closure> {
  const assigned = module.properties.get("exports")?.value ?? UNDEFINED;
  const named = [...exports].map(([name, local]): [string, Value] => [name, scope.read(local) ?? UNDEFINED]);
  const holders = [assigned, ...named.map(([, value]) => value)].flatMap(optionsOf);
  const members = holders.flatMap((holder) =>
    holder.kind === "object" ? [...holder.properties].map(([name, { value }]): [string, Value] => [name, value]) : [],
  );
  return functionsAmong([["default", assigned], ...named, ...members]);
}

function functionsAmong(values: readonly (readonly [string, Value])[]): Map<string, Closure> {
  return new Map(
    values.flatMap(([name, value]) =>
      optionsOf(value).flatMap((option): [string, Closure][] => (option.kind === "function" ? [[name, option]] : [])),
    ),
  );
}

function onlyDeclares(statement: ts.Statement): boolean {
  return ts.isVariableStatement(statement)
    ? statement.declarationList.declarations.every(
        ({ initializer }) => !initializer || !ts.isAwaitExpression(initializer),
      )
    : ts.isFunctionDeclaration(statement) ||
        ts.isClassDeclaration(statement) ||
        ts.isImportDeclaration(statement) ||
        ts.isInterfaceDeclaration(statement) ||
        ts.isTypeAliasDeclaration(statement);
}
