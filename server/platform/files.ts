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
  settings: "plugwright.json",
  lock: "plugwright.lock.json",
  stateFolder: ".plugwright",
  state: "state.json",
} as const;
