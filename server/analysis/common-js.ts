import { child, isWithin, parentOf, upward } from "../base/paths";
import { FILES } from "../platform/files";
import type { TextFile } from "../readers/document";
import type { LoadFault } from "../readers/facts/code";
import type { Machine } from "./evaluator/machine";
import type { ModuleLoader } from "./evaluator/modules";
import { locate } from "./locate";

const REPLACEMENTS = new Map([
  ["__dirname", "import.meta.dirname"],
  ["__filename", "import.meta.filename"],
]);

const SHIM = /\bglobal(?:This)?\b[^;\n]*__(?:dir|file)name/;

/** Uses of what only a CommonJS module has. Node's types declare these, so an editor lets them pass. */
export function commonJsFaults({ loadedGlobals }: Machine, loader: ModuleLoader, plugin: TextFile): LoadFault[] {
  const isShimmed = (): boolean => [...loader.reached.values()].some((syntax) => syntax && SHIM.test(syntax.file.text));
  const mayBeCommonJs = (path: string): boolean =>
    /\.c[jt]s$/.test(path) ||
    upward(parentOf(path)).some(
      (folder) => !isWithin(folder, plugin.path) && loader.finder.readFile(child(folder, FILES.package)),
    );
  return [...loadedGlobals].flatMap((node) => {
    const replacement = REPLACEMENTS.get(node.text);
    if (!replacement || mayBeCommonJs(node.getSourceFile().fileName) || isShimmed()) return [];
    return { at: locate(node), message: `an ES module has no ${node.text}. Use ${replacement}` };
  });
}
