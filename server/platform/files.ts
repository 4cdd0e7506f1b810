/** The names of the files that Plugwright reads. Letter case matters. */
export const FILES = {
  agent: "agent.md",
  tools: "tools.json",
  plugin: "plugin.ts",
  manifest: "ravel.json",
  env: ".env",
  package: "package.json",
  tsconfig: "tsconfig.json",
  pnpmWorkspace: "pnpm-workspace.yaml",
  processFolder: "processes",
  processSuffix: ".process.md",
  definitionSuffix: ".plugin.json",
  callsSuffix: ".calls.json",
  settings: "plugwright.json",
  lock: "plugwright.lock.json",
  disabled: "plugwright.disabled.json",
  /** Ravel makes this folder in a team when it first runs it. */
  ravelState: ".ravel",
  stateFolder: ".plugwright",
  state: "state.json",
  published: "published.json",
} as const;
