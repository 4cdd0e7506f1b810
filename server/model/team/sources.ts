import type { ComponentReader } from "../../readers/component-facts";
import type { DefinitionDocument } from "../../readers/definition";
import type { DataDocument, TextFile } from "../../readers/document";
import type { EnvFile } from "../../readers/env";
import type { LockDocument, SyncState } from "../../readers/lock";
import type { PluginFacts, PluginInputs } from "../../readers/plugin-facts";
import type { Settings } from "../../readers/settings";
import type { ToolsConfig } from "../../readers/tools-json";

/** Undefined when there is no such file. */
type Reader<T> = (path: string) => T | undefined;

/** All that the model knows of the world. Each answer is cached until its file changes. */
export interface Sources {
  readonly text: Reader<TextFile>;
  readonly json: Reader<DataDocument>;
  readonly agent: Reader<DataDocument>;
  readonly tools: Reader<ToolsConfig>;
  readonly process: Reader<DataDocument>;
  readonly manifest: Reader<DataDocument>;
  readonly env: Reader<EnvFile>;
  readonly definition: Reader<DefinitionDocument>;
  readonly settings: Reader<Settings>;
  readonly lock: Reader<LockDocument>;
  readonly state: Reader<SyncState>;
  readonly plugin: (path: string) => PluginFacts;
  readonly pluginInputs: (path: string) => PluginInputs;
  /** Not cached: its caller is. */
  readonly readComponent: ComponentReader;
  /** The names in a folder. */
  readonly list: (folder: string) => { readonly folders: readonly string[]; readonly files: readonly string[] };
  /** Where a path leads once symbolic links are followed. */
  readonly realPath: (path: string) => string;
  /** The names of the variables in the process environment. */
  readonly processEnv: ReadonlySet<string>;
}
