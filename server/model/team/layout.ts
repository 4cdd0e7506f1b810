/** Which files make up a project. Plain data, so that two layouts can be compared. */
export interface ProjectLayout {
  readonly root: string;
  readonly teams: readonly TeamLayout[];
  readonly definitions: readonly string[];
  /** The MCP servers that a `package.json` leads to. */
  readonly servers: readonly { readonly folder: string; readonly entry: string }[];
  /** The files of saved calls. */
  readonly calls: readonly string[];
  readonly unreadableFolders: readonly { readonly path: string; readonly reason: string }[];
}

export interface TeamLayout {
  readonly root: AgentLayout;
  readonly strays: readonly Stray[];
  /** Its root has a `plugin.ts` or other files of a team, and no `agent.md`. */
  readonly isRootless: boolean;
}

export interface AgentLayout {
  readonly folder: string;
  /** The names in the folder that may be ours. */
  readonly files: readonly string[];
  readonly processes: readonly string[];
  readonly children: readonly AgentLayout[];
}

/** A file that was meant for Ravel and lies where Ravel does not look. */
export interface Stray {
  readonly path: string;
  /** The first folder on the way to it that is not an agent. */
  readonly gap: string | undefined;
  /** That folder is a symbolic link. */
  readonly isBehindLink?: boolean;
}
