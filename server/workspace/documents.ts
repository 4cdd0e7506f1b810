import { isDeepStrictEqual } from "node:util";
import { getOrAdd, memoByKey } from "../base/memo";
import { child, parentOf } from "../base/paths";
import type { Sources } from "../model/team/sources";
import { FILES } from "../platform/files";
import type { CodeReaders } from "../readers/component-facts";
import { readDefinition } from "../readers/definition";
import type { TextFile } from "../readers/document";
import { readEnv } from "../readers/env";
import { readJson } from "../readers/json";
import { readLock, readState } from "../readers/lock";
import type { PluginInputs } from "../readers/plugin-facts";
import { readSettings } from "../readers/settings";
import { readAgent, readManifest, readProcess } from "../readers/team-files";
import { readToolsJson } from "../readers/tools-json";
import type { Files } from "./files";
import { markedRoot } from "./projects";

/** Pairs each format's reader with the files, so that a file is read again only after it changes. */
export function createSources(
  files: Files,
  { readPlugin, readComponent }: CodeReaders,
  processEnv: ReadonlySet<string>,
): Sources {
  const cached = <T>(read: (file: TextFile) => T): ((path: string) => T | undefined) =>
    memoByKey((path) => {
      const file = files.read(path);
      return file && read(file);
    });
  const settings = cached(readSettings);
  const effectsIn = memoByKey((folder) => {
    const root = markedRoot(files, folder);
    return (root === undefined ? undefined : settings(child(root, FILES.settings))?.effects) ?? {};
  }, isDeepStrictEqual);
  const identities = new Map<string, object>();
  const pluginInputs = (path: string): PluginInputs => ({
    readFile: files.read,
    foldersIn: (folder) => files.list(folder).folders,
    realPath: files.realPath,
    effects: effectsIn(parentOf(path)),
    identity: getOrAdd(identities, path, () => ({})),
  });
  return {
    text: files.read,
    json: cached(readJson),
    agent: cached(readAgent),
    tools: cached(readToolsJson),
    process: cached(readProcess),
    manifest: cached(readManifest),
    env: cached(readEnv),
    definition: cached(readDefinition),
    settings,
    lock: cached(readLock),
    state: cached(readState),
    plugin: memoByKey((path) => readPlugin(path, pluginInputs(path))),
    pluginInputs,
    readComponent,
    list: (folder) => files.list(folder),
    realPath: files.realPath,
    processEnv,
  };
}
