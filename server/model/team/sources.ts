import type { LoadEvent, RavelProposal } from "../../../schemas/ravel-state";
import type { ComponentReader } from "../../readers/facts/component";
import type { DataDocument, TextFile } from "../../readers/document";
import type { DocumentOf, FormatId } from "../../readers/formats";
import type { SyncState } from "../../readers/lock";
import type { PluginFacts, PluginInputs } from "../../readers/facts/code";
import type { ServerFacts } from "../../readers/facts/server";
import type { Agent } from "./team";

/** Undefined when there is no such file. */
type Reader<T> = (path: string) => T | undefined;

export type FormatReaders = { readonly [Id in FormatId]: Reader<DocumentOf<Id>> };

/** All that the model knows of the world. Each answer is cached until its file changes. */
export interface Sources extends FormatReaders {
  readonly text: Reader<TextFile>;
  readonly json: Reader<DataDocument>;
  readonly state: Reader<SyncState>;
  readonly plugin: (path: string) => PluginFacts;
  readonly pluginInputs: (path: string) => PluginInputs;
  /** Not cached: its caller is. */
  readonly readComponent: ComponentReader;
  readonly server: (entry: string) => ServerFacts;
  readonly serverEntries: ServerEntries;
  readonly stamp: Reader<FileStamp>;
  /** From Ravel's audit log: its last attempt to load the plugin of each agent, by the agent's id. */
  readonly pluginLoads: (path: string) => ReadonlyMap<string, LoadEvent>;
  /** Undefined until the file has been whole once. */
  readonly proposals: Reader<readonly RavelProposal[]>;
  /** A text from Ravel's files, fit to be shown. `input` is that of the call that it is about. */
  readonly masked: (agent: Agent, text: string, input?: unknown) => string;
  /** The names in a folder. */
  readonly list: (folder: string) => { readonly folders: readonly string[]; readonly files: readonly string[] };
  /** Where a path leads once symbolic links are followed. */
  readonly realPath: (path: string) => string;
  /** The names of the variables in the process environment. */
  readonly processEnv: Pick<ReadonlySet<string>, "has">;
  /** The folder from which Ravel would be started for the team in this folder. */
  readonly startFolder: (teamFolder: string) => string;
}

export interface FileStamp {
  readonly size: number;
  /** In milliseconds since 1970. */
  readonly modified: number;
}

/** Tells where MCP servers start, with no parser loaded. */
export interface ServerEntries {
  /** Those of the package in this folder. */
  inPackage(folder: string): readonly string[];
  /** The file to read for a path that is run, which may be a built one. */
  sourceOf(path: string): string | undefined;
  isServer(entry: string): boolean;
}
