/** Adds a plugin to one of an instance's lists, or takes it out, and keeps all else. */
import type { PluginHolder } from "../../platform/revoengine/replies";

export function holds(uuids: readonly string[] | null | undefined, uuid: string): boolean {
  return (uuids ?? []).some((each) => each.toLowerCase() === uuid);
}

export function withPlugin(holder: PluginHolder, uuid: string, isAttached: boolean): PluginHolder {
  if (holds(holder.pluginIds, uuid) === isAttached) return holder;
  return { ...holder, pluginIds: isAttached ? [...(holder.pluginIds ?? []), uuid] : without(holder.pluginIds, uuid) };
}

/** RevoEngine refuses a config that loads eagerly a plugin which the Agent no longer has. */
export function withoutEagerLoading(config: PluginHolder, uuid: string): PluginHolder {
  return { ...config, eagerPluginIds: without(config.eagerPluginIds, uuid) };
}

function without(uuids: readonly string[] | null | undefined, uuid: string): string[] {
  return (uuids ?? []).filter((each) => each.toLowerCase() !== uuid);
}
