/** Reads what a module exports. A read costs the same however many modules an `export *` index gathers. */
import type * as ts from "typescript";
import { compareText } from "../../base/collections";
import { PACKAGE_EXPORTS, RAVEL_PACKAGE } from "../../platform/ravel";
import type { Resolution } from "../../platform/ravel/resolver";
import { asNamespace, ES_NAMESPACES, isEsModule } from "./compiler-helpers";
import { getMember } from "./members";
import type { ModuleRequest, ModuleSyntax } from "./module-syntax";
import type { Scope } from "./scope";
import {
  isKnown,
  isUndefined,
  join,
  type ObjectValue,
  type Property,
  UNDEFINED,
  UNFOLLOWED,
  type Value,
} from "./values";

export type Module = LocalModule | ForeignModule;

export interface LocalModule {
  readonly kind: "local";
  /** As the first importer wrote it. */
  readonly specifier: string;
  readonly syntax: ModuleSyntax;
  readonly scope: Scope;
  readonly links: ModuleLink[];
  /** Its exports by name, but for those of `export *`. */
  readonly exports: Map<string, () => Value>;
  /** The `module` of a CommonJS module, or of a JSON file. */
  readonly commonJs: ObjectValue | undefined;
  state: "linked" | "running" | "done";
  /** The limit that part of its top level ran into, as a verb phrase. */
  limit?: string;
  table?: ExportTable;
  namespace?: Value;
}

/** A package, or a module of the project that could not be read. */
export interface ForeignModule {
  readonly kind: "foreign";
  readonly value: Value;
}

export interface ModuleLink {
  readonly importer: LocalModule;
  readonly request: ModuleRequest;
  readonly resolution: Resolution;
  readonly target: Module;
}

interface ExportTable {
  readonly names: ReadonlyMap<string, () => Value>;
  /** The targets of `export *` whose names no syntax gives. */
  readonly unlisted: readonly Module[];
}

function tableOf(module: LocalModule): ExportTable {
  if (module.table) return module.table;
  const names = new Map<string, () => Value>();
  const unlisted: Module[] = [];
  const reached = new Set<Module>([module]);
  for (const each of reached) {
    if (each.kind === "foreign" || each.commonJs) {
      unlisted.push(each);
      continue;
    }
    for (const [name, read] of each.exports)
      if (!names.has(name) && (name !== "default" || each === module)) names.set(name, read);
    for (const { request, target } of each.links) if (request.role === "export-all") reached.add(target);
  }
  return (module.table = { names, unlisted });
}

/** False when the module provably has no such export. */
export function mayExport(module: LocalModule, name: string): boolean {
  if (module.commonJs || module.exports.has(name)) return true;
  return name !== "default" && (tableOf(module).names.has(name) || tableOf(module).unlisted.length > 0);
}

/** What `require` gives. */
export function required(module: Module): Value {
  if (module.kind === "foreign") return module.value;
  const { commonJs, scope, syntax } = module;
  return commonJs ? getMember(scope.machine, commonJs, "exports", syntax.file) : namespaceOf(module);
}

/** The export of that name, as compiled code sees it. */
export function exportOf(module: Module, name: string, importer: Scope, site: ts.Node): Value {
  if (module.kind === "local" && !module.commonJs) {
    const read = module.exports.get(name) ?? tableOf(module).names.get(name);
    return read ? read() : name === "default" ? UNFOLLOWED : unlistedExport(module, name, site);
  }
  const exports = required(module);
  return name === "default" && !isEsModule(exports) ? exports : getMember(importer.machine, exports, name, site);
}

function unlistedExport(module: LocalModule, name: string, site: ts.Node): Value {
  const values = tableOf(module)
    .unlisted.map(required)
    .filter((each) => each.kind !== "external" || each.module !== RAVEL_PACKAGE || PACKAGE_EXPORTS.includes(name))
    .map((each) => getMember(module.scope.machine, each, name, site))
    .filter((value) => !isUndefined(value));
  return values.find(isKnown) ?? (values.length > 0 ? join(values) : UNFOLLOWED);
}

/** What `import * as` gives in an ES module. */
export function namespaceOf(module: Module): Value {
  if (module.kind === "foreign") return module.value;
  if (module.namespace) return module.namespace;
  const { machine } = module.scope;
  if (module.commonJs) {
    const namespace = asNamespace(machine, required(module), true);
    return module.state === "done" ? (module.namespace = namespace) : namespace;
  }
  const { names, unlisted } = tableOf(module);
  const onMissing: ObjectValue["onMissing"] = (key, site) => {
    if (key === undefined) return join([UNFOLLOWED, ...[...names.values()].map((read) => read())]);
    return key === "default" ? UNDEFINED : unlistedExport(module, key, site);
  };
  const modulePath = module.scope.module.path;
  const isOpen = unlisted.length > 0;
  const sorted = [...names].sort(([a], [b]) => compareText(a, b));
  const properties = new Map(sorted.map(([name, read]): [string, Property] => [name, new LiveProperty(read)]));
  // It belongs to the module, whichever handler first asks for it.
  const namespace = machine.object({}, { region: 0, modulePath, properties, ...(isOpen && { isOpen, onMissing }) });
  ES_NAMESPACES.add(namespace);
  return (module.namespace = namespace);
}

/** It follows the variable that it exports. */
class LiveProperty implements Property {
  constructor(private readonly read: () => Value) {}

  get value(): Value {
    return this.read();
  }
}
