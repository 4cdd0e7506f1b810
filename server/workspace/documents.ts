import { memoByKey } from "../base/memo";
import type { Sources } from "../model/sources";
import { readDefinition } from "../readers/definition";
import type { TextFile } from "../readers/document";
import { readEnv } from "../readers/env";
import { readJson } from "../readers/json";
import { readLock, readState } from "../readers/lock";
import type { PluginReader } from "../readers/plugin-facts";
import { readSettings } from "../readers/settings";
import { readAgent, readManifest, readProcess } from "../readers/team-files";
import { readToolsJson } from "../readers/tools-json";
import type { Files } from "./files";

/** Pairs each format's reader with the files, so that a file is read again only after it changes. */
export function createSources(files: Files, readPlugin: PluginReader, processEnv: ReadonlySet<string>): Sources {
  const cached = <T>(read: (file: TextFile) => T): ((path: string) => T | undefined) =>
    memoByKey((path) => {
      const file = files.read(path);
      return file && read(file);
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
    settings: cached(readSettings),
    lock: cached(readLock),
    state: cached(readState),
    plugin: memoByKey((path) => readPlugin(path, files.read, files.realPath)),
    realPath: files.realPath,
    processEnv,
  };
}
