/** The functions that TypeScript, esbuild and Babel add to their output. Their own code is too reflective to follow. */
import type * as ts from "typescript";
import { runClosure } from "./functions";
import type { Machine } from "./machine";
import { setMember } from "./member-writes";
import { findProperty, mayHaveMore } from "./members";
import type { Exit } from "./scope";
import { declaredNames } from "./syntax";
import { join, native, primitive, truthOf, UNDEFINED, UNFOLLOWED, UNKNOWN, type Value } from "./values";

type Helper = (machine: Machine, args: readonly Value[], site: ts.Node) => Value;

/** The objects that stand for an ES module, as those with `__esModule` do. */
export const ES_NAMESPACES = new WeakSet<Value>();

export function isEsModule(exports: Value): boolean {
  return exports.kind === "object" && (ES_NAMESPACES.has(exports) || findProperty(exports, "__esModule") !== undefined);
}

/** What `import * as` gives for `module.exports`. Node makes that the default export, whatever `__esModule` says. */
export function asNamespace(machine: Machine, exports: Value, isNode: boolean): Value {
  if (exports.kind === "union") return join(exports.options.map((option) => asNamespace(machine, option, isNode)));
  if (exports.kind === "external" || (!isNode && isEsModule(exports))) return exports;
  const namespace = machine.object({ default: exports }, { region: 0 });
  exportAll(machine, exports, namespace);
  return namespace;
}

function exportAll(machine: Machine, exports: Value, target: Value): Value {
  if (target.kind !== "object") return UNFOLLOWED;
  const source = exports.kind === "function" ? exports.members : exports.kind === "class" ? exports.statics : exports;
  if (source?.kind !== "object" || mayHaveMore(source) || source.prototype || source.inherited) {
    target.isOpen = true;
    target.others = UNFOLLOWED;
  }
  if (source?.kind !== "object") return target;
  machine.tick(source.properties.size >> 4);
  for (const [key, property] of source.properties)
    if (key !== "default" && !target.properties.has(key)) target.properties.set(key, property);
  return target;
}

const interop: Helper = (machine, [exports = UNKNOWN]) => asNamespace(machine, exports, false);

const awaiter: Helper = (machine, [receiver = UNDEFINED, args = UNDEFINED, , body = UNKNOWN], site) => {
  const given = args.kind === "array" ? args.items : [];
  if (body.kind !== "function" || !body.node.asteriskToken) return machine.call(body, given, site, receiver);
  // A call would give what the generator yields. What it returns is the result here.
  let exits: readonly Exit[] = [];
  runClosure(body, given, site, receiver, (scope) => (exits = scope.activation.exits));
  return join(exits.map(({ value }) => value));
};

const HELPERS = new Map(
  Object.entries<Helper>({
    __importDefault: interop,
    __importStar: interop,
    _interopRequireDefault: interop,
    _interopRequireWildcard: interop,
    __toESM: (machine, [exports = UNKNOWN, isNode = UNDEFINED]) =>
      asNamespace(machine, exports, truthOf(isNode) === true),
    __exportStar: (machine, [source = UNKNOWN, target = UNKNOWN]) => exportAll(machine, source, target),
    __reExport: (machine, [target = UNKNOWN, source = UNKNOWN]) => exportAll(machine, source, target),
    __export: (machine, [target = UNKNOWN, getters = UNKNOWN]) => {
      if (getters.kind !== "object") machine.escape(target);
      else
        for (const [key, getter] of getters.properties) setMember(machine, target, key, { ...getter, isGetter: true });
      return UNDEFINED;
    },
    __toCommonJS: (machine, [exports = UNKNOWN]) => {
      setMember(machine, exports, "__esModule", { value: primitive(true) });
      return exports;
    },
    __awaiter: awaiter,
    __async: (machine, [receiver = UNDEFINED, args = UNDEFINED, body = UNKNOWN], site) =>
      awaiter(machine, [receiver, args, UNDEFINED, body], site),
    __generator: (machine, [receiver, body = UNKNOWN], site) => {
      machine.perhaps(() => machine.call(body, [UNKNOWN], site, receiver));
      return UNFOLLOWED;
    },
  }),
);

export function isCompilerHelper(statement: ts.Statement): boolean {
  const names = declaredNames(statement);
  return names.length > 0 && names.every((name) => HELPERS.has(name));
}

export function compilerHelpers(machine: Machine): Record<string, Value> {
  return Object.fromEntries([...HELPERS.keys()].map((name) => [name, compilerHelper(machine, name)]));
}

export function compilerHelper(machine: Machine, name: string): Value {
  return native((args, site) => HELPERS.get(name)?.(machine, args, site) ?? UNKNOWN);
}
