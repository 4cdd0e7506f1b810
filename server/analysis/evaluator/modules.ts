import { getOrAdd, once } from "../../base/memo";
import { nameOf } from "../../base/paths";
import { RAVEL_PACKAGE } from "../../platform/ravel";
import type { Resolution } from "../../platform/ravel/resolver";
import type { ImportKind } from "../../platform/ravel/specifiers";
import type { TextFile } from "../../readers/document";
import { hoist } from "./blocks";
import { asNamespace, compilerHelper, compilerHelpers, isEsModule } from "./compiler-helpers";
import type { Machine } from "./machine";
import {
  exportOf,
  type ForeignModule,
  type LocalModule,
  type Module,
  type ModuleLink,
  namespaceOf,
  required,
} from "./module-exports";
import { fileObstacle, INVALID_JSON, NOT_FOUND, TOO_DEEP, UNKNOWN_TYPE } from "./module-obstacles";
import { forgetSyntax, type ModuleSyntax, moduleSyntax, type RequestedName } from "./module-syntax";
import type { ModuleFinder } from "./resolve";
import { activation, Scope } from "./scope";
import { runTopLevel } from "./top-level";
import {
  importedPackage,
  type ModuleObstacle,
  native,
  stringOf,
  UNDEFINED,
  UNFOLLOWED,
  UNKNOWN,
  unreadModule,
  type Value,
} from "./values";

export const MODULE_FILE = /\.(?:[cm]?[jt]sx?|json)$/;

/** An `import()` or `require()` that went through a path alias. */
export interface AliasedCall {
  readonly importer: ModuleSyntax;
  readonly specifier: string;
  readonly tsconfig: string;
}

/** Loads a plugin's module graph as Node would: all linked before any runs, each module once, bindings live. */
export class ModuleLoader {
  /** Every file of the project that was reached, with its syntax if it could be read. */
  readonly reached = new Map<string, ModuleSyntax | undefined>();
  aliasedCall: AliasedCall | undefined;
  private readonly modules = new Map<string, Module>();
  /** The modules that handlers loaded in the rehearsal, with all that they left there. */
  private readonly rehearsed = new Map<string, Module>();
  private readonly unlinked: LocalModule[] = [];

  constructor(
    private readonly machine: Machine,
    readonly finder: ModuleFinder,
  ) {}

  /** Ravel takes a plugin for an ES module, whatever it assigns. */
  loadEntry(file: TextFile, mayBeCommonJs = false): LocalModule {
    const syntax = moduleSyntax(file);
    const entry = this.create(nameOf(file.path), mayBeCommonJs ? syntax : { ...syntax, assignsExports: false });
    this.modules.set(file.path, entry);
    this.start(entry);
    // The trees of all the plugins of a large team would take too much memory.
    if (!this.hasOpenFile()) forgetSyntax(file);
    return entry;
  }

  localModules(): LocalModule[] {
    return [...this.modules.values()].filter((module) => module.kind === "local");
  }

  /** Whether a function may yet load a file of the project that is not loaded, or go through a path alias. */
  mayLoadMore(): boolean {
    return [...this.reached.values()].some((syntax) =>
      syntax?.lateImports.some(({ specifier, kind }) => {
        if (specifier === undefined) return true;
        const found = this.resolve(syntax, specifier, kind);
        return found.kind === "file" && (found.tsconfig !== undefined || !this.modules.has(found.path));
      }),
    );
  }

  /** Reads, without running them, the files that functions may yet load. Tells whether those are all that they can. */
  readAhead(): boolean {
    let isComplete = true;
    for (const syntax of this.reached.values()) {
      const requests = syntax?.requests.map(({ specifier, kind }) => ({ specifier: specifier.text, kind })) ?? [];
      for (const { specifier, kind } of [...requests, ...(syntax?.lateImports ?? [])]) {
        isComplete &&= specifier !== undefined;
        const found = syntax && specifier !== undefined ? this.resolve(syntax, specifier, kind) : undefined;
        if (found?.kind !== "file" || this.reached.has(found.path)) continue;
        const read = this.syntaxOf(found.path);
        this.reached.set(found.path, "file" in read ? read : undefined);
      }
    }
    return isComplete;
  }

  private hasOpenFile(): boolean {
    return [...this.reached.keys()].some((path) => this.finder.readFile(path)?.isInEditor);
  }

  /** `import()` or `require()`. */
  private load(importer: ModuleSyntax, specifier: string, kind: ImportKind): Value {
    const { machine } = this;
    const resolution = this.resolve(importer, specifier, kind);
    if (resolution.kind === "file" && resolution.tsconfig)
      this.aliasedCall ??= { importer, specifier, tsconfig: resolution.tsconfig };
    const load = (): Module => this.start(this.moduleAt(resolution, specifier, importer));
    const isNew = resolution.kind === "file" && !this.modules.has(resolution.path);
    const loaded = isNew && machine.isInHandler ? this.forThisHandler(load) : load();
    const target = (resolution.kind === "file" ? this.rehearsed.get(resolution.path) : undefined) ?? loaded;
    const isScript = target.kind === "local" && target.commonJs;
    return kind === "import" && isScript ? asNamespace(machine, required(target), false) : required(target);
  }

  /**
   * Any handler may be the first to load a module, so each loads it anew and answers for its top level. And any may
   * come later, so it then goes on with the module as the rehearsal left it.
   */
  private forThisHandler(load: () => Module): Module {
    const { machine, modules, rehearsed } = this;
    const { observer, frame, postponed, isRehearsing } = machine;
    const known = modules.size;
    machine.afterHandler(() => {
      for (const [path, module] of [...modules].slice(known)) {
        modules.delete(path);
        if (isRehearsing) rehearsed.set(path, module);
        if (module.kind === "local") machine.setModuleScope(module.syntax.file, undefined);
      }
    });
    if (isRehearsing) for (const [path, module] of rehearsed) modules.set(path, module);
    const loaded = machine.inEarlierCall(() => {
      Object.assign(machine, { observer, frame, postponed });
      return load();
    });
    for (const [path, module] of rehearsed)
      if (module.kind === "local" && modules.has(path)) machine.setModuleScope(module.syntax.file, module.scope);
    return loaded;
  }

  private resolve(importer: ModuleSyntax, specifier: string, kind: ImportKind): Resolution {
    if (specifier === RAVEL_PACKAGE) return { kind: "package", specifier };
    return this.finder.resolve(specifier, importer.file.fileName, kind);
  }

  private moduleAt(resolution: Resolution, specifier: string, importer: ModuleSyntax): Module {
    switch (resolution.kind) {
      case "package":
        return { kind: "foreign", value: this.packageValue(resolution.specifier, importer) };
      case "missing":
        return unread(specifier, NOT_FOUND[resolution.sought]);
      case "file":
        return getOrAdd(this.modules, resolution.path, (path) => this.open(path, specifier));
    }
  }

  /** Two packages take part in loading modules. */
  private packageValue(specifier: string, importer: ModuleSyntax): Value {
    const inherited = importedPackage(specifier);
    if (inherited.module === "tslib") return this.machine.object(compilerHelpers(this.machine), { inherited });
    if (inherited.module !== "module") return inherited;
    return this.machine.object({ createRequire: native(() => this.requireIn(importer)) }, { inherited });
  }

  private requireIn(importer: ModuleSyntax): Value {
    return native(([argument]) => {
      const specifier = stringOf(argument);
      return specifier === undefined ? UNFOLLOWED : this.load(importer, specifier, "require");
    });
  }

  private open(path: string, specifier: string): Module {
    this.reached.set(path, undefined);
    const read = this.syntaxOf(path);
    return "file" in read ? this.create(specifier, read) : unread(specifier, read);
  }

  private syntaxOf(path: string): ModuleSyntax | ModuleObstacle {
    const file = this.finder.readFile(path);
    if (!file) return NOT_FOUND.file;
    if (!MODULE_FILE.test(path)) return UNKNOWN_TYPE;
    if (file.obstacle) return fileObstacle(file.obstacle);
    try {
      const syntax = moduleSyntax(file);
      return path.endsWith(".json") && syntax.errors.length > 0 ? INVALID_JSON : syntax;
    } catch (error) {
      if (error instanceof RangeError) return TOO_DEEP;
      throw error;
    }
  }

  private create(specifier: string, syntax: ModuleSyntax): LocalModule {
    const { machine } = this;
    const { file } = syntax;
    const exports = syntax.assignsExports || file.fileName.endsWith(".json") ? machine.object() : undefined;
    const commonJs = exports && machine.object({ exports }, { isOpen: true });
    const load = (name: string, kind: ImportKind = "require"): Value => this.load(syntax, name, kind);
    const scope = new Scope({ path: file.fileName, machine, load }, activation(exports ?? UNDEFINED));
    if (commonJs) {
      const given = {
        module: commonJs,
        exports,
        require: this.requireIn(syntax),
        __dirname: UNKNOWN,
        __filename: UNKNOWN,
      };
      for (const [name, value] of Object.entries(given)) scope.declare(name, value);
    }
    for (const name of syntax.helpers) scope.declare(name, compilerHelper(machine, name));
    for (const [name, value] of syntax.inlined) scope.declare(name, value);
    hoist(syntax.body, scope);
    machine.setModuleScope(file, scope);
    const module: LocalModule = {
      kind: "local",
      specifier,
      syntax,
      scope,
      commonJs,
      links: [],
      exports: new Map(),
      state: "linked",
    };
    for (const [name, local] of syntax.exports) module.exports.set(name, () => scope.read(local) ?? UNFOLLOWED);
    this.reached.set(file.fileName, syntax);
    this.unlinked.push(module);
    return module;
  }

  private start<T extends Module>(module: T): T {
    for (let next; (next = this.unlinked.pop());) this.link(next);
    this.run(module);
    return module;
  }

  private run(module: Module): void {
    if (module.kind === "foreign" || module.state !== "linked") return;
    module.state = "running";
    for (const { target } of module.links) this.run(target);
    runTopLevel(module);
    module.state = "done";
  }

  private link(module: LocalModule): void {
    for (const request of module.syntax.requests) {
      const { text } = request.specifier;
      const resolution = this.resolve(module.syntax, text, request.kind);
      const link = { importer: module, request, resolution, target: this.moduleAt(resolution, text, module.syntax) };
      module.links.push(link);
      for (const each of request.names) {
        const follow = withoutCycles(this.reader(link, each));
        if (request.role === "import") module.scope.declare(each.name.text, UNFOLLOWED, undefined, follow);
        else module.exports.set(each.name.text, follow);
      }
    }
  }

  private reader({ importer, request, target }: ModuleLink, { name, imported }: RequestedName): () => Value {
    if (request.kind === "require") return () => required(target);
    const isWhole = once(() => target.kind === "local" && this.givesWholeAsDefault(importer, target));
    if (imported === "default")
      return () => (isWhole() ? required(target) : exportOf(target, imported, importer.scope, name));
    if (imported !== undefined) return () => exportOf(target, imported, importer.scope, name);
    const isCompiled = target.kind === "local" && target.commonJs && !isWhole();
    return () => (isCompiled && isEsModule(required(target)) ? required(target) : namespaceOf(target));
  }

  /** To an ES module, the default export of a CommonJS module is all that it exports, even if it is written with `export`. */
  givesWholeAsDefault(importer: LocalModule, target: LocalModule): boolean {
    const isCommonJs = ({ syntax }: LocalModule): boolean => this.finder.isCommonJs(syntax.file.fileName);
    return !isCommonJs(importer) && isCommonJs(target);
  }
}

function unread(specifier: string, obstacle: ModuleObstacle): ForeignModule {
  return { kind: "foreign", value: unreadModule(specifier, obstacle) };
}

/** Re-exports that go round in a circle are unknown. */
function withoutCycles(read: () => Value): () => Value {
  let isFollowing = false;
  return () => {
    if (isFollowing) return UNFOLLOWED;
    isFollowing = true;
    try {
      return read();
    } finally {
      isFollowing = false;
    }
  };
}
