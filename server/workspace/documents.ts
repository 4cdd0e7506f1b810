import { isDeepStrictEqual } from "node:util";
import { memoByKey } from "../base/memo";
import { child, parentOf } from "../base/paths";
import type { FormatReaders, Sources } from "../model/team/sources";
import { FILES } from "../platform/files";
import type { CodeReaders } from "../readers/facts/component";
import type { TextFile } from "../readers/document";
import { FORMAT_IDS, FORMATS } from "../readers/formats";
import { readJson } from "../readers/json";
import { readState } from "../readers/lock";
import type { PluginInputs } from "../readers/facts/code";
import type { Files } from "./files";
import { markedRoot } from "./projects";
import { createServerEntries } from "./server-entries";

/** Pairs each format's reader with the files, so that a file is read again only after it changes. */
export function createSources(
  files: Files,
  { readPlugin, readComponent, readServer }: CodeReaders,
  environment: Pick<Sources, "processEnv" | "startFolder" | "pluginLoads" | "proposals" | "masked">,
): Sources {
  // Not memos: each edit would have two more cached results to check for every agent.
  const cached = <T>(read: (file: TextFile) => T): ((path: string) => T | undefined) => {
    const readings = new Map<string, { readonly file: TextFile; readonly document: T }>();
    return (path) => {
      const file = files.read(path);
      if (!file) readings.delete(path);
      else if (readings.get(path)?.file !== file) readings.set(path, { file, document: read(file) });
      return readings.get(path)?.document;
    };
  };
  const readers = Object.fromEntries(FORMAT_IDS.map((id) => [id, cached(FORMATS[id].read)])) as FormatReaders;
  const declaredIn = memoByKey((folder) => {
    const root = markedRoot(files, folder);
    const settings = root === undefined ? undefined : readers.settings(child(root, FILES.settings));
    return { effects: settings?.effects ?? {}, routes: settings?.routes ?? {}, env: settings?.env ?? {} };
  }, isDeepStrictEqual);
  const pluginInputs = (path: string): PluginInputs => ({
    readFile: files.read,
    foldersIn: (folder) => files.list(folder).folders,
    realPath: files.realPath,
    declared: declaredIn(parentOf(path)),
  });
  return {
    ...readers,
    text: files.read,
    json: cached(readJson),
    state: cached(readState),
    plugin: memoByKey((path) => readPlugin(path, pluginInputs(path))),
    pluginInputs,
    readComponent,
    server: memoByKey((entry) => readServer(entry, pluginInputs(entry))),
    serverEntries: createServerEntries(files),
    list: (folder) => files.list(folder),
    realPath: files.realPath,
    stamp: files.stamp,
    ...environment,
  };
}
