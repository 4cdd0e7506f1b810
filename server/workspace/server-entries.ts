/** Finds the entry files of MCP servers by their text alone, so that no other project makes the parser load. */
import { flatMap, isDefined, isRecord } from "../base/collections";
import { memoByKey, sameItems } from "../base/memo";
import { canonical } from "../base/paths";
import type { ServerEntries } from "../model/team/sources";
import { frameworkOf, holdsFramework, isServerImport, REGISTERING_TEXT } from "../platform/mcp/frameworks";
import { Resolver } from "../platform/ravel/resolver";
import { type JsonObject, objectIn, SourceTree, stringsIn } from "../platform/ravel/source-tree";
import { DEPENDENCY_SECTIONS } from "../readers/recognition";
import type { Files } from "./files";

const SPECIFIER = /\b(?:from|import|require\w*)\s*\(?\s*["']([^"'\n]+)["']/g;
const COMMENT_LINE = /^[ \t]*(?:\/\/|\/?\*).*/gm;
const CODE_FILE = /\.[cm]?[jt]sx?$/;
/** Tried when a `package.json` names no entry that is a server's. */
const USUAL_ENTRIES = ["src/index", "src/server", "src/main", "index", "server"];

export function createServerEntries(files: Files): ServerEntries {
  const access = {
    readFile: files.read,
    foldersIn: (path: string) => files.list(path).folders,
    realPath: files.realPath,
  };
  const [tree, resolver] = [new SourceTree(access), new Resolver(access)];
  const codeOf = (path: string): string => files.read(path)?.text.replace(COMMENT_LINE, "") ?? "";
  const specifiersIn = memoByKey(
    (path) => Array.from(codeOf(path).matchAll(SPECIFIER), ([, specifier = ""]) => specifier),
    sameItems,
  );
  const hasFramework = memoByKey((path) => specifiersIn(path).some(isServerImport) || holdsFramework(codeOf(path)));
  const registers = memoByKey((path) => codeOf(path).search(REGISTERING_TEXT) >= 0);

  /** The files that give the server at this entry its tools. None if it is no server. */
  const registeringFiles = memoByKey((entry): string[] => {
    // Whether it is a server cannot be told, and its author should hear why.
    if (files.read(entry)?.obstacle?.kind === "too-large") return [entry];
    const reached = new Set([entry]);
    for (const path of reached) {
      for (const specifier of specifiersIn(path)) {
        const found = resolver.resolveToSource(specifier, path, "import", entry);
        if (found.kind === "file" && !found.path.endsWith(".json")) reached.add(found.path);
      }
    }
    const paths = [...reached];
    return paths.some(hasFramework) ? paths.filter(registers) : [];
  }, sameItems);

  function sourceOf(path: string): string | undefined {
    const found = resolver.resolveToSource(path, path, "import", path);
    return found.kind === "file" ? found.path : undefined;
  }

  return {
    sourceOf,
    isServer: (entry) => registeringFiles(entry).length > 0,
    inPackage: memoByKey((folder) => {
      const manifest = tree.packageAt(folder)?.manifest ?? {};
      const dependencies = flatMap(DEPENDENCY_SECTIONS, (section) => Object.keys(objectIn(manifest[section])));
      if (!dependencies.some(frameworkOf)) return [];
      const entries: string[] = [];
      for (const candidates of candidatesIn(manifest)) {
        for (const entry of candidates.map((path) => sourceOf(canonical(folder, path))).filter(isDefined)) {
          // Two commands that offer the same tools, as over stdio and over HTTP, are one server.
          const [own, taken] = [registeringFiles(entry), flatMap(entries, registeringFiles)];
          if (own.length > 0 && !own.some((path) => taken.includes(path))) entries.push(entry);
        }
        if (entries.length > 0) break;
      }
      return entries;
    }, sameItems),
  };
}

/** Paths that may be entries, in groups from the likeliest down. */
function candidatesIn({ bin, main, exports, scripts }: JsonObject): string[][] {
  const { start, dev } = objectIn(scripts);
  const started = stringsIn([start, dev]).flatMap((line) => line.split(/\s+/).filter((word) => CODE_FILE.test(word)));
  const exported = pathsIn(exports).filter((path) => CODE_FILE.test(path) && !/\*|\.d\.[cm]?ts$/.test(path));
  return [pathsIn(bin), stringsIn(main), exported, started, USUAL_ENTRIES];
}

function pathsIn(value: unknown): string[] {
  return isRecord(value) ? Object.values(value).flatMap(pathsIn) : stringsIn(value);
}
