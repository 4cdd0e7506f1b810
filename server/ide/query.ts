import type { Location } from "../base/location";
import type { Role } from "../model/team/file-roles";
import type { Project } from "../model/team/project";
import type { Plugin } from "../model/team/team";
import type { CursorReader } from "../readers/cursor";
import type { TextFile } from "../readers/document";
import type { PluginFacts, PluginReader } from "../readers/facts/code";

/** One of our files. */
export interface Place {
  readonly project: Project;
  readonly role: Role;
  readonly file: TextFile;
}

/** A question about one position in one of our files. */
export interface Query extends Place {
  readonly offset: number;
  readonly host: FeatureHost;
}

/** What the features need from the layers that they may not import. */
export interface FeatureHost {
  readonly rules: readonly { readonly code: string; readonly summary: string; readonly severity: string }[];
  readonly parser: { readonly readPlugin: PluginReader; readonly sourceCursor: CursorReader };
  /** The line counts from 1. */
  addressOf(at: Location): { readonly uri: string; readonly line: number };
}

/** What a plugin would be if these files replaced the real ones. */
export function factsWith(host: FeatureHost, plugin: Plugin, files: readonly TextFile[]): PluginFacts {
  const { sources } = plugin.team.project;
  const readFile = (path: string): TextFile | undefined =>
    files.find((file) => file.path === path) ?? sources.text(path);
  return host.parser.readPlugin(plugin.path, { ...sources.pluginInputs(plugin.path), readFile });
}
