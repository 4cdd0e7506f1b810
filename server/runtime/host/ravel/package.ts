/** What a plugin may import from `@runravel/ravel`, for a team that has not installed it. */
import pLimit, { type LimitFunction } from "p-limit";
import { uniqueBy } from "../../../base/collections";
import { getOrAdd } from "../../../base/memo";
import { type MemoryStore, nameOfScope, type MemoryScope } from "./memory";
import { shapeFault } from "./plugin-shape";

export { MemoryStore } from "./memory";

export function definePlugin<T>(plugin: T): T {
  return plugin;
}

export function isPluginDefinition(value: unknown): boolean {
  return shapeFault(value) === undefined;
}

export function json(value: unknown): { content: { type: "text"; text: string }[] } {
  return { content: [{ type: "text", text: JSON.stringify(value) }] };
}

export function resolveScope(
  name: string | undefined,
  { nodeId, managerNodeId }: { nodeId: string; managerNodeId: string },
): MemoryScope {
  const scopes: MemoryScope[] = [{ kind: "agent", nodeId }, { kind: "org" }];
  return scopes.find(({ kind }) => kind === name) ?? { kind: "team", managerNodeId };
}

export function lockKey(scope: MemoryScope, key: string): string {
  return `${nameOfScope(scope)}#${key}`;
}

const queues = new Map<string, LimitFunction>();

export function withLock<T>(key: string, work: () => Promise<T>): Promise<T> {
  return getOrAdd(queues, key, () => pLimit(1))(work);
}

export async function readJson<T>(memory: MemoryStore, scope: MemoryScope, key: string, fallback: T): Promise<T> {
  const text = await memory.get(scope, key);
  try {
    return text ? (JSON.parse(text) as T) : fallback;
  } catch {
    return fallback;
  }
}

interface Queue {
  readonly memory: MemoryStore;
  readonly scope: MemoryScope;
  readonly key: string;
  readonly allowOrgWrite: boolean | undefined;
}

export function queueAppend(
  memory: MemoryStore,
  scope: MemoryScope,
  key: string,
  items: unknown[],
  {
    dedupBy,
    cap = Infinity,
    prepend,
    allowOrgWrite,
  }: { dedupBy?: string; cap?: number; prepend?: boolean; allowOrgWrite?: boolean },
): Promise<object> {
  const identify = (item: unknown): string =>
    dedupBy && hasFields(item) && dedupBy in item ? `=${String(item[dedupBy])}` : JSON.stringify(item);
  return rewriteQueue({ memory, scope, key, allowOrgWrite }, (queued) => {
    const known = new Set(queued.map(identify));
    const added = uniqueBy(items, identify).filter((item) => !known.has(identify(item)));
    const surplus = Math.max(0, queued.length + added.length - cap);
    const kept = prepend ? [...added, ...queued].slice(0, cap) : [...queued, ...added].slice(surplus);
    const isUnchanged = added.length === 0 && surplus === 0;
    return { kept, isUnchanged, appended: added.length, skipped: items.length - added.length };
  });
}

export function queueClear(
  memory: MemoryStore,
  scope: MemoryScope,
  key: string,
  field: string,
  values: unknown[],
  allowOrgWrite?: boolean,
): Promise<object> {
  const unwanted = values.map(String);
  return rewriteQueue({ memory, scope, key, allowOrgWrite }, (queued) => {
    const kept = queued.filter((item) => !hasFields(item) || !unwanted.includes(String(item[field])));
    return { kept, cleared: queued.length - kept.length };
  });
}

/** An array counts too, so that a position can serve as a field. */
function hasFields(item: unknown): item is Record<string, unknown> {
  return typeof item === "object" && item !== null;
}

function rewriteQueue(
  { memory, scope, key, allowOrgWrite }: Queue,
  rewrite: (queued: unknown[]) => { kept: unknown[]; isUnchanged?: boolean },
): Promise<object> {
  return withLock(lockKey(scope, key), async () => {
    if (scope.kind === "org" && !allowOrgWrite) return { ok: false, error: "An org write needs allowOrgWrite." };
    const { kept, isUnchanged, ...counts } = rewrite(await readJson<unknown[]>(memory, scope, key, []));
    if (!isUnchanged) await memory.set(scope, key, JSON.stringify(kept), { allowOrgWrite });
    return { ok: true, ...counts, count: kept.length };
  });
}
