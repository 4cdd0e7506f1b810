import { isDeepStrictEqual } from "node:util";
import { memoByKey, sameItems } from "../base/memo";
import { child, nameOf, parentOf, upward } from "../base/paths";
import type { Sources } from "../model/team/sources";
import { FILES } from "../platform/files";
import { canHoldAgent, RAVEL_PACKAGE } from "../platform/ravel";
import * as evidence from "../readers/recognition";
import type { Files } from "./files";

/** Yes-or-no questions about what is ours. Each is a memo, so typing disturbs discovery only when an answer flips. */
export interface Claims {
  /** Whether the chain of `agent.md` folders that starts here is a Ravel team. */
  isTeam(folder: string): boolean;
  /** Whether this `plugin.ts` is Ravel's even with no `agent.md` beside it. */
  isLonePlugin(path: string): boolean;
  /** Whether this folder, which has no `agent.md`, holds other files that count only at a team's root. */
  isRootWithoutAgent(folder: string): boolean;
  /** Whether a file with one of Ravel's names, in a place where Ravel does not look, was meant for Ravel. */
  isMeantForRavel(path: string): boolean;
  isToolCatalogue(path: string): boolean;
  isDefinition(path: string): boolean;
  /** Whether a `*.calls.json` inside a project is ours. One that is broken or only just begun is. */
  isSavedCalls(path: string): boolean;
  /** The entry files of the MCP servers of the package in this folder. */
  serversIn(folder: string): readonly string[];
  /** Whether this `plugwright.json` names the source of a server. */
  namesServers(path: string): boolean;
  modulesOf(plugin: string): readonly string[];
  realPath(path: string): string;
}

export function createClaims(files: Files, sources: Sources): Claims {
  const textOf = (path: string): string => files.read(path)?.text ?? "";
  const has = (folder: string, name: string): boolean => files.list(folder).files.includes(name);

  /** The folder of the nearest `package.json`, if that depends on Ravel. */
  function ravelPackageAround(folder: string): string | undefined {
    const owner = upward(folder).find((candidate) => has(candidate, FILES.package));
    const root = owner === undefined ? undefined : sources.json(child(owner, FILES.package))?.root;
    return root && evidence.ravelDependency(root) ? owner : undefined;
  }

  function hasProcesses(folder: string): boolean {
    const { folders, links } = files.list(folder);
    return (
      (folders.includes(FILES.processFolder) || links?.includes(FILES.processFolder) === true) &&
      files.list(child(folder, FILES.processFolder)).files.some((name) => name.endsWith(FILES.processSuffix))
    );
  }

  function agentFoldersIn(folder: string): string[] {
    return files
      .list(folder)
      .folders.filter(canHoldAgent)
      .map((name) => child(folder, name))
      .filter((inner) => has(inner, FILES.agent));
  }

  function showsRavel(folder: string): boolean {
    const names = files.list(folder).files;
    const tools = names.includes(FILES.tools) ? sources.tools(child(folder, FILES.tools))?.root : undefined;
    const isNamed = (): boolean => evidence.looksLikeAgent(textOf(child(folder, FILES.agent)));
    return (
      hasProcesses(folder) ||
      (tools !== undefined && (evidence.hasPolicies(tools) || (evidence.fitsToolsJson(tools) && isNamed()))) ||
      (names.includes(FILES.plugin) && evidence.looksLikePlugin(textOf(child(folder, FILES.plugin)))) ||
      (names.includes(FILES.manifest) && textOf(child(folder, FILES.manifest)).includes('"runtimeVersion"')) ||
      agentFoldersIn(folder).some(showsRavel)
    );
  }

  function showsDefinition(path: string): boolean {
    const root = sources.definition(path)?.root;
    return root !== undefined && evidence.isDefinition(root);
  }

  const claims: Claims = {
    isTeam: memoByKey((folder) => {
      const owner = ravelPackageAround(folder);
      if (owner === folder) return true;
      // Further down in such a package, an agent.md may be anyone's notes.
      const isAgent = (): boolean =>
        has(folder, FILES.tools) ||
        has(folder, FILES.plugin) ||
        evidence.hasNamedFrontmatter(textOf(child(folder, FILES.agent)));
      return (owner !== undefined && isAgent()) || showsRavel(folder);
    }),
    isLonePlugin: memoByKey((path) => {
      const source = textOf(path);
      if (!evidence.looksLikePlugin(source)) return false;
      return (
        evidence.importsRavel(source) ||
        (!source.includes(RAVEL_PACKAGE) && ravelPackageAround(parentOf(path)) !== undefined)
      );
    }),
    isRootWithoutAgent: memoByKey((folder) => {
      const names = files.list(folder).files;
      if (names.includes(FILES.agent)) return false;
      const isAgentFile = (name: string): boolean =>
        (name === FILES.tools || name.toLowerCase() === FILES.agent) && claims.isMeantForRavel(child(folder, name));
      const isMember = (inner: string): boolean =>
        claims.isTeam(inner) || (evidence.looksLikeAgent(textOf(child(inner, FILES.agent))) && showsRavel(folder));
      const hasMembers = (): boolean =>
        agentFoldersIn(folder).some(
          (inner) => !has(inner, FILES.package) && !has(inner, FILES.manifest) && isMember(inner),
        );
      return names.some(isAgentFile) || hasProcesses(folder)
        ? ravelPackageAround(folder) === folder || hasMembers()
        : names.includes(FILES.manifest) && hasMembers();
    }),
    isMeantForRavel: memoByKey((path) => {
      const name = nameOf(path).toLowerCase();
      if (name === FILES.plugin) return evidence.looksLikePlugin(textOf(path));
      if (name !== FILES.tools) return evidence.hasNamedFrontmatter(textOf(path));
      const root = sources.json(path)?.root;
      return root !== undefined && (evidence.hasPolicies(root) || evidence.fitsToolsJson(root));
    }),
    isToolCatalogue: memoByKey((path) => {
      const root = sources.json(path)?.root;
      return root !== undefined && evidence.isToolCatalogue(root);
    }),
    isDefinition: memoByKey((path) => {
      if (showsDefinition(path)) return true;
      // A file that shows too little, being empty, half typed or in UTF-16, is judged by its neighbours.
      const document = sources.definition(path);
      if (!document || !(document.isBroken || evidence.hasOnlyDefinitionKeys(document.root))) return false;
      const folder = parentOf(path);
      const siblings = files.list(folder).files.filter((name) => name.endsWith(FILES.definitionSuffix));
      return (
        siblings.some((name) => showsDefinition(child(folder, name))) ||
        (files.read(path)?.obstacle !== undefined && ravelPackageAround(folder) !== undefined)
      );
    }),
    isSavedCalls: memoByKey((path) => {
      const { root, isBroken } = sources.calls(path) ?? {};
      if (!root || isBroken) return root !== undefined;
      return (
        root.get("steps").exists || typeof root.get("version").value === "number" || isDeepStrictEqual(root.value, {})
      );
    }),
    serversIn: (folder) => sources.serverEntries.inPackage(folder),
    namesServers: memoByKey((path) => (sources.settings(path)?.root.get("servers").entries().length ?? 0) > 0),
    modulesOf: memoByKey((plugin) => sources.plugin(plugin).modules, sameItems),
    realPath: files.realPath,
  };
  return claims;
}
