/**
 * Every assumption about what a RevoEngine instance answers. The requests are published, but the replies about plugins
 * are not, so each shape here asks for as little as it can.
 *
 * - A list is `{ "data": [...] }`, paged by `skip` and `take`. It ends at an empty page, or when `next` is `false` or `null`.
 * - A listed plugin has `agentPluginId`, and the author's `id`, which is unique among live plugins. A create answers with
 *   `agentPluginId`. One plugin also has `version`, `active`, and its fields as the create request names and nests them.
 * - A list holds disabled plugins, and may hold deleted ones. A deleted plugin has `deletedAt`, or answers 404.
 * - An empty field, an absent one and one at its default mean the same. Space around a text, the order of `pluginIds`,
 *   `package.metadata` and `metadata` keys that start with `__` do not count.
 * - An update clears a text with `""`, a list with `[]`, and `routing`, `approvalPolicy` or a toolset with `{}`.
 * - A stale `version` gives 409, a bad key 401 and a missing role 403. An error has `message`, and may have `validationErrors`.
 * - A listed Agent has `agentId` and `name`.
 * - `GET /config/instance` has the defaults at `config["ai.plugins.default"].pluginIds`. A `PUT` replaces that list and keeps
 *   the other kinds. Both are checked around the write, which takes the role `INSTANCE_ADMIN`.
 * - A message awaits an approval or a clarification when it has `actionRequired`, or its thread's status is `ACTION_REQUIRED`.
 */
import * as z from "zod";
import { kindSchema } from "../../../schemas/definition";
import { isRecord } from "../../base/collections";
import { FIELDS_BY_KIND, PROMPT_TOKENS, READ_ONLY_IN_PACKAGE } from ".";
import { DEFAULTS_KIND } from "./api";

export interface ReplyShape<T> {
  /** Completes "Plugwright expected …". */
  readonly expected: string;
  readonly schema: z.ZodType<T>;
}

export interface ListPage<Row> {
  readonly rows: readonly Row[];
  readonly isLast: boolean;
}

/** `next` is never followed, since it may be an address. Without it, only an empty page ends a list. */
function pageOf<Row>(row: z.ZodType<Row>, expected: string): ReplyShape<ListPage<Row>> {
  return {
    expected: `{ "data": [...] }, with ${expected}`,
    schema: z
      .object({ data: z.array(row), next: z.unknown().optional() })
      .transform(({ data, next }) => ({ rows: data, isLast: data.length === 0 || next === false || next === null })),
  };
}

const uuid = z.guid().toLowerCase();

export interface ListedPlugin {
  readonly uuid: string;
  readonly id: string;
  readonly deletedAt: string | undefined;
}

const listedPlugin = z
  .looseObject({ agentPluginId: uuid, id: z.string().min(1), deletedAt: z.string().nullish() })
  // Otherwise no definition would find its plugin, and each would be created a second time.
  .refine(({ agentPluginId, id }) => id.toLowerCase() !== agentPluginId, {
    path: ["id"],
    error: "it is the UUID, not the id that the author gave",
  });

function listed({ agentPluginId, id, deletedAt }: z.infer<typeof listedPlugin>): ListedPlugin {
  return { uuid: agentPluginId, id, deletedAt: deletedAt ?? undefined };
}

export const PLUGIN_PAGE = pageOf(listedPlugin.transform(listed), 'the "agentPluginId" and "id" of each plugin');

export interface InstancePlugin extends ListedPlugin {
  readonly version: number;
  readonly isActive: boolean;
  /** The fields that a definition has too, under the names that the create request gives them. */
  readonly body: Readonly<Record<string, unknown>>;
}

export const PLUGIN: ReplyShape<InstancePlugin> = {
  expected: 'the plugin as it was sent, with its "agentPluginId", "version" and "active"',
  schema: listedPlugin
    .safeExtend({ name: z.string(), version: z.number(), active: z.boolean(), kind: kindSchema.default("tools") })
    .superRefine((plugin, context) => {
      const field = FIELDS_BY_KIND[plugin.kind].required;
      if (!plugin[field]) context.addIssue({ code: "custom", path: [field], message: "it is missing" });
    })
    .transform((plugin) => ({
      ...listed(plugin),
      version: plugin.version,
      isActive: plugin.active,
      body: withoutOwnData(plugin),
    })),
};

/** The instance keeps data of its own in a package's metadata, and under the reserved keys of the plugin's. */
function withoutOwnData(plugin: Record<string, unknown>): Record<string, unknown> {
  const without = (value: unknown, isOwn: (key: string) => boolean): unknown =>
    isRecord(value) ? Object.fromEntries(Object.entries(value).filter(([key]) => !isOwn(key))) : value;
  return {
    ...plugin,
    metadata: without(plugin.metadata, (key) => key.startsWith("__")),
    package: without(plugin.package, (key) => key === READ_ONLY_IN_PACKAGE),
  };
}

/** A reply may spell out these values where the request left them out. */
export const IMPLIED_VALUES: ReadonlyMap<string, unknown> = new Map<string, unknown>([
  ["kind", "tools"],
  ["autoDiscovery", false],
  ["format", "markdown"],
  ["maxPromptTokens", PROMPT_TOKENS.implied],
  ["networkAccess", "public"],
  ["authMode", "none"],
]);

export const CREATED_PLUGIN: ReplyShape<string> = {
  expected: 'the new plugin, with its "agentPluginId"',
  schema: z.object({ agentPluginId: uuid }).transform(({ agentPluginId }) => agentPluginId),
};

const listedAgent = z.object({ agentId: uuid, name: z.string() });

export const AGENT_PAGE = pageOf(listedAgent, 'the "agentId" and "name" of each Agent');

/** It is sent back whole, so every other key is kept as it came. */
const pluginHolder = z.looseObject({
  pluginIds: z.array(z.string()).nullish(),
  eagerPluginIds: z.array(z.string()).nullish(),
});
export type PluginHolder = z.infer<typeof pluginHolder>;

const agent = listedAgent.extend({ version: z.number(), config: pluginHolder, policy: pluginHolder });
export type InstanceAgent = z.infer<typeof agent>;

export const AGENT: ReplyShape<InstanceAgent> = {
  expected: 'an Agent with its "agentId", "name", "version", "config" and "policy"',
  schema: agent,
};

export const ACTIVE_DEFAULTS: ReplyShape<string[]> = {
  expected: '{ "pluginIds": [...] }',
  schema: z.object({ pluginIds: z.array(uuid) }).transform(({ pluginIds }) => pluginIds),
};

export interface InstanceConfig {
  readonly defaults: PluginHolder;
  readonly otherKinds: Readonly<Record<string, unknown>>;
}

export const CONFIG: ReplyShape<InstanceConfig> = {
  expected: `{ "config": { "${DEFAULTS_KIND}": { "pluginIds": [...] } } }`,
  schema: z
    .object({ config: z.looseObject({ [DEFAULTS_KIND]: pluginHolder.required({ pluginIds: true }).nullish() }) })
    .transform(({ config: { [DEFAULTS_KIND]: defaults, ...otherKinds } }) => ({
      defaults: defaults ?? {},
      otherKinds,
    })),
};

export interface Turn {
  readonly outcome: "answered" | "pending" | "running" | "failed" | "no-answer";
  /** Of the thread or the run. */
  readonly id: string | undefined;
  readonly text: string | undefined;
}

export const MESSAGE: ReplyShape<Turn> = {
  expected: 'an object with "thread", "output" or "actionRequired"',
  schema: z
    .object({
      thread: z.object({ assistantThreadId: z.string(), status: z.string() }).nullish(),
      output: z.object({ text: z.string() }).nullish(),
      actionRequired: z.unknown().optional(),
    })
    .transform(({ thread, output, actionRequired }): Turn => {
      const isPending = Boolean(actionRequired) || thread?.status === "ACTION_REQUIRED";
      const outcome = isPending ? "pending" : thread?.status === "ERROR" ? "failed" : output ? "answered" : "no-answer";
      return { outcome, id: thread?.assistantThreadId, text: output?.text };
    }),
};

const RUN_OUTCOMES = {
  CREATED: "running",
  PENDING: "running",
  PROCESSING: "running",
  ACTION_REQUIRED: "pending",
  FINISHED: "answered",
  ERROR: "failed",
  CANCELLED: "failed",
} as const;

export const RUN: ReplyShape<Turn & { readonly id: string }> = {
  expected: 'a run with its "agentRunId" and "status"',
  schema: z
    .object({
      agentRunId: z.string().min(1),
      status: z.enum(Object.keys(RUN_OUTCOMES) as (keyof typeof RUN_OUTCOMES)[]),
      result: z.object({ output: z.unknown().optional(), summary: z.unknown().optional() }).nullish(),
    })
    .transform(({ agentRunId, status, result }) => {
      const text = [result?.output, result?.summary].find((value) => typeof value === "string");
      const outcome = status === "FINISHED" && text === undefined ? "no-answer" : RUN_OUTCOMES[status];
      return { outcome, id: agentRunId, text };
    }),
};

const failure = z.object({
  message: z.union([z.string(), z.array(z.string())]).optional(),
  validationErrors: z.unknown().optional(),
});

/** The instance's own words on why it refused. Undefined when the reply is not one of its errors. */
export function reasonIn(reply: unknown): string | undefined {
  const { message = [], validationErrors } = failure.safeParse(reply).data ?? {};
  return [message, validationErrors ? JSON.stringify(validationErrors) : []].flat().join(" ") || undefined;
}

/** The header by which RevoEngine's support finds a request. */
export const REQUEST_ID_HEADER = "x-revo-oid";
