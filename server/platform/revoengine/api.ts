/** The requests of RevoEngine's published API (1.9.5) that Plugwright sends. `replies.ts` has what it reads back. */

export const API_PATH = "/api/v1";

export const ROUTES = {
  plugins: "/agent/plugins",
  plugin: (uuid: string): string => `/agent/plugins/${uuid}`,
  pluginAction: (uuid: string, action: "restore" | "test" | "sync"): string => `/agent/plugins/${uuid}/${action}`,
  agents: "/agents",
  agent: (uuid: string): string => `/agents/${uuid}`,
  startRun: (agent: string): string => `/agents/${agent}/run`,
  run: (id: string): string => `/agents/runs/${encodeURIComponent(id)}`,
  /** It leaves out disabled plugins, so nothing is ever written from it. */
  activeDefaults: "/agents/pluginDefaults",
  config: "/config/instance",
  message: "/assistant/responses",
} as const;

export const PAGE_SIZE = 100;

/** The kind of instance configuration that holds the default plugins. */
export const DEFAULTS_KIND = "ai.plugins.default";

/** For each of an Agent's two lists. */
export const MOST_ATTACHED = 64;

/** Under `default`, side effects wait for approval. The thread is listed, so that someone can give that approval. */
export function messageRequest(content: string, plugin: string): object {
  return {
    content,
    pluginIds: [plugin],
    permissions: "default",
    toolNames: ["plugin_load", "plugin_call"],
    contextMode: "minimal",
    persistThread: true,
  };
}

/** What an update sends to take a top-level field away. For any other field, no way is published. */
export const CLEARING_VALUES: ReadonlyMap<string, unknown> = new Map<string, unknown>([
  ["kind", "tools"],
  ["description", ""],
  ["category", ""],
  ["sideEffectSummary", ""],
  ["sideEffectCategories", []],
  ["routing", {}],
  ["approvalPolicy", {}],
  ["componentToolset", {}],
  ["mcpToolset", {}],
  ["autoDiscovery", false],
  ["metadata", null],
  ["componentDigest", null],
]);

/** To leave one of these out of a definition is a choice, such as to track the latest component. */
export const MEANINGFUL_WHEN_ABSENT: readonly string[] = [
  "kind",
  "componentDigest",
  "componentToolset",
  "mcpToolset",
  "autoDiscovery",
];
