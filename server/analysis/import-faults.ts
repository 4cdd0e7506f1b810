/** What the imports of a plugin show: why Ravel would fail to load it, and what depends on a `tsconfig.json`. */
import type * as ts from "typescript";
import { flatMap } from "../base/collections";
import { startOf } from "../base/location";
import { nameOf, parentOf, relative } from "../base/paths";
import { quote } from "../base/wording";
import { PACKAGE_EXPORTS, RAVEL_PACKAGE } from "../platform/ravel";
import type { LoadFault, PluginFacts } from "../readers/facts/code";
import { mayShowName } from "./common-js-names";
import { type LocalModule, mayExport, type ModuleLink } from "./evaluator/module-exports";
import type { RequestedName } from "./evaluator/module-syntax";
import { MODULE_FILE, type ModuleLoader } from "./evaluator/modules";
import { locate } from "./locate";

type ImportFacts = Pick<PluginFacts, "loadFaults" | "aliasedImport">;

export function importFacts(loader: ModuleLoader, entry: LocalModule): ImportFacts {
  const faultsOf = (imports: readonly ModuleLink[]): LoadFault[] => flatMap(imports, (each) => faultsIn(each, loader));
  const all = importsFrom(entry, () => true);
  // Telling which imports the compiler keeps takes a search of each file, which most plugins can be spared.
  const isNotable = faultsOf(all).length > 0 || all.some(tsconfigOf);
  const kept = isNotable ? importsFrom(entry, isKept) : [];
  const aliased = kept.find(tsconfigOf);
  const tsconfig = aliased && tsconfigOf(aliased);
  return {
    loadFaults: [...manifestFaults(loader, entry), ...faultsOf(kept), ...cycleFaults(loader, entry)],
    aliasedImport:
      aliased && tsconfig
        ? { value: aliased.request.specifier.text, at: locate(aliased.request.specifier), tsconfig }
        : undefined,
  };
}

/** The first `import()` or `require()` of an alias. Handlers make those too, so it is known only after them. */
export function aliasedCall({ aliasedCall: call }: ModuleLoader): PluginFacts["aliasedImport"] {
  if (!call) return undefined;
  const { importer, specifier, tsconfig } = call;
  const { fileName: path, text } = importer.file;
  const [start] = ['"', "'", "`"].map((mark) => text.indexOf(mark + specifier + mark)).filter((index) => index >= 0);
  const at = start === undefined ? startOf(path) : { path, start, end: start + specifier.length + 2 };
  return { value: specifier, at, tsconfig };
}

/** Source that stands in for build output is left out: its build may settle what looks like a fault. */
function importsFrom(entry: LocalModule, isWanted: (each: ModuleLink) => boolean): ModuleLink[] {
  const imports: ModuleLink[] = [];
  const reached = new Set([entry]);
  for (const importer of reached) {
    for (const link of importer.links) {
      const { resolution, target } = link;
      if ((resolution.kind === "file" && resolution.standsInFor?.lacks === "build") || !isWanted(link)) continue;
      imports.push(link);
      if (target.kind === "local") reached.add(target);
    }
  }
  return imports;
}

/** A name that is only re-exported may be a type, so its import counts only if it resolves to a module. */
function isKept({ request, target, importer }: ModuleLink): boolean {
  const isExported = ({ name }: RequestedName): boolean => [...importer.syntax.exports.values()].includes(name.text);
  return request.isKept() || (target.kind === "local" && request.names.some(isExported));
}

function tsconfigOf({ resolution }: ModuleLink): string | undefined {
  return resolution.kind === "file" ? resolution.tsconfig : undefined;
}

function faultsIn(each: ModuleLink, loader: ModuleLoader): LoadFault[] {
  const { request, resolution, target } = each;
  const { specifier } = request;
  const fault = (problem: string): LoadFault[] => [
    faultAt(specifier, `the import ${quote(specifier.text)} ${problem}`),
  ];
  if (resolution.kind === "missing" && resolution.referencedTsconfig !== undefined)
    return fault(
      `is an alias of ${nameOf(resolution.referencedTsconfig)}, and Ravel does not follow the "references" of a tsconfig.json. Import it by a relative path`,
    );
  if (resolution.kind === "missing") return resolution.sought === "file" ? fault("matches no file") : [];
  if (resolution.kind === "file" && target.kind === "foreign") {
    const { path } = resolution;
    const isNotText = MODULE_FILE.test(path) && loader.finder.readFile(path)?.obstacle?.kind === "not-text";
    return isNotText ? fault("leads to a file that is binary or saved as UTF-16. Save it as UTF-8") : [];
  }
  if (isMistakenForEsModule(each, loader))
    return fault('leads to CommonJS code in a package with "type": "module". Rename that file to end in .cjs or .cts');
  return flatMap(request.names, (name) =>
    [...missingExport(each, name, loader), ...unlinkedName(each, name, loader)].slice(0, 1),
  );
}

/** What only an ES module fails on, since Node links its names before anything runs. */
function unlinkedName(
  { request, target, importer }: ModuleLink,
  { name, imported, isUsed }: RequestedName,
  { finder }: ModuleLoader,
): LoadFault[] {
  if (imported === undefined || imported === "default" || target.kind !== "local") return [];
  if (finder.isCommonJs(importer.syntax.file.fileName)) return [];
  const { file, types } = target.syntax;
  const source = request.specifier.getText();
  const isPassedOn = request.role === "export" || [...importer.syntax.exports.values()].includes(name.text);
  if (target.commonJs) {
    const isHidden = /\.c?js$/.test(file.fileName) && finder.isCommonJs(file.fileName) && !mayShowName(file, imported);
    const message = `Node does not find the name ${quote(imported)} in the CommonJS module ${source}. Import that module as a whole, or write exports.${imported} = … in it`;
    return isHidden && (isPassedOn || isUsed()) ? [faultAt(name, message)] : [];
  }
  if (!isPassedOn || mayExport(target, imported)) return [];
  const message = types.has(imported)
    ? `${quote(imported)} is a type, which does not exist when the code runs. Write "type" before it`
    : `${source} exports no value ${quote(imported)}. If that is a type, write "type" before it`;
  return [faultAt(name, message)];
}

/** The evaluator follows imports that the compiler drops too, so the order is worked out again without them. */
function cycleFaults({ finder }: ModuleLoader, entry: LocalModule): LoadFault[] {
  const reads = entry.scope.machine.earlyReads.found.filter(({ reader, owner }) => reader !== owner);
  if (reads.length === 0) return [];
  const [entered, order] = [new Set<LocalModule>(), [] as string[]];
  const run = (module: LocalModule): void => {
    if (entered.has(module)) return;
    entered.add(module);
    for (const link of module.links) if (link.target.kind === "local" && isKept(link)) run(link.target);
    order.push(module.syntax.file.fileName);
  };
  run(entry);
  const early = reads.find(
    ({ reader, owner }) =>
      order.includes(reader) &&
      order.indexOf(reader) < order.indexOf(owner) &&
      ![reader, owner].some((path) => finder.isCommonJs(path)),
  );
  if (!early) return [];
  const { name, owner } = early;
  const message = `${quote(name.text)} is read before ${nameOf(owner)} has run, because the imports form a cycle. Import it from a module outside the cycle`;
  return [faultAt(name, message)];
}

function isMistakenForEsModule({ request, target, importer }: ModuleLink, { finder }: ModuleLoader): boolean {
  if (target.kind !== "local" || !target.syntax.assignsExports) return false;
  const { fileName: path, text } = target.syntax.file;
  const isCommonJs = [path, importer.syntax.file.fileName].some((each) => finder.isCommonJs(each));
  const takesNames = request.names.some(({ imported, isUsed }) => imported !== undefined && isUsed());
  return !isCommonJs && takesNames && /^(?:module\.exports\b|exports\.|export\s*=)/m.test(text);
}

function missingExport(
  { request, target, importer }: ModuleLink,
  { name, imported, isUsed }: RequestedName,
  loader: ModuleLoader,
): LoadFault[] {
  if (imported === undefined || request.role !== "import") return [];
  if (request.specifier.text === RAVEL_PACKAGE && !PACKAGE_EXPORTS.includes(imported) && isUsed())
    return [{ ...faultAt(name, `${RAVEL_PACKAGE} has no export ${quote(imported)}`), isOfKnownReleases: true }];
  if (target.kind !== "local" || target.syntax.types.has(imported) || mayExport(target, imported)) return [];
  if (!isUsed() || (imported === "default" && loader.givesWholeAsDefault(importer, target))) return [];
  const what = imported === "default" ? "default export" : `export ${quote(imported)}`;
  return [faultAt(name, `${request.specifier.getText()} has no ${what}`)];
}

function manifestFaults({ finder }: ModuleLoader, entry: LocalModule): LoadFault[] {
  const plugin = entry.syntax.file.fileName;
  const manifest = finder.manifestOf(plugin);
  if (!manifest?.hasByteOrderMark) return [];
  const message = `${relative(parentOf(plugin), manifest.path)} starts with a byte order mark. Save it as UTF-8 without BOM`;
  return [{ at: startOf(plugin), message }];
}

function faultAt(node: ts.Node, message: string): LoadFault {
  return { at: locate(node), message };
}
