/** Attach and detach. RevoEngine replaces each settings object whole, so it is read, changed in one place and sent back. */
import { isDeepStrictEqual } from "node:util";
import type { AttachPlace, AttachReport } from "../../../schemas/remote";
import { list, quote } from "../../base/wording";
import { holds, withoutEagerLoading, withPlugin } from "../../model/instance/attachment";
import { covers } from "../../model/instance/fields";
import { DEFAULTS_KIND, MOST_ATTACHED, ROUTES } from "../../platform/revoengine/api";
import { ACTIVE_DEFAULTS, AGENT, CONFIG, type InstanceConfig } from "../../platform/revoengine/replies";
import { findAgent } from "./agents";
import type { Instance } from "./client";
import { InstanceError } from "./failures";
import type { PublishedPlugin } from "./registry";

interface AttachPlan extends Pick<AttachReport, "agent" | "before" | "after" | "notes"> {
  /** Gives the list as it is read back. */
  readonly apply: () => Promise<readonly string[]>;
}

export interface AttachRequest {
  readonly action: AttachReport["action"];
  readonly place: AttachPlace;
  readonly confirm: (planned: AttachReport) => Promise<boolean>;
}

export async function changeAttachment(
  instance: Instance,
  { id, plugin: { uuid }, notes }: PublishedPlugin,
  { action, place, confirm }: AttachRequest,
): Promise<AttachReport> {
  const isAttached = action === "attach";
  const { apply, ...plan } =
    place.list === "defaults"
      ? await planForDefaults(instance, uuid, isAttached)
      : await planForAgent(instance, uuid, isAttached, place);
  const planned = instance.redactor.data<AttachReport>({
    ...{ instance: instance.origin, id, uuid, action, list: place.list, outcome: "planned" },
    ...plan,
    notes: [...(isAttached ? notes : []), ...plan.notes],
  });
  if (isDeepStrictEqual(plan.before, plan.after)) return { ...planned, outcome: "unchanged" };
  if (!(await confirm(planned))) return planned;
  try {
    const after = await apply();
    if (holds(after, uuid) !== isAttached)
      throw new Error(`The instance accepted the change, but when it is read back, ${quote(id)} is not ${action}ed.`);
    return { ...planned, outcome: "done", after: instance.redactor.data(after) };
  } catch (error) {
    if (!(error instanceof InstanceError && error.isUncertain)) throw error;
    const advice = "The change may or may not have been made. Run the command again, which reads the list first.";
    throw new InstanceError(`${error.message} ${advice}`, true, error.httpStatus);
  }
}

async function planForAgent(
  instance: Instance,
  uuid: string,
  isAttached: boolean,
  { list: own, agent: nameOrUuid }: Extract<AttachPlace, { agent: string }>,
): Promise<AttachPlan> {
  const agent = await findAgent(instance, nameOrUuid);
  const { agentId, name, version } = agent;
  const other = own === "config" ? "policy" : "config";
  const sent = { [own]: withPlugin(agent[own], uuid, isAttached) };
  const [before, after] = [agent[own].pluginIds ?? [], sent[own]?.pluginIds ?? []];
  if (after.length > Math.max(before.length, MOST_ATTACHED))
    throw new Error(`The ${own} of ${quote(name)} has ${MOST_ATTACHED} plugins, which is the most. Detach one first.`);

  const notes: string[] = [];
  if (!isAttached) {
    if (holds(agent[other].pluginIds, uuid)) notes.push(`The Agent still has the plugin through its ${other}.`);
    else if (holds(await instance.get(ROUTES.activeDefaults, ACTIVE_DEFAULTS), uuid))
      notes.push("The plugin is also among the instance's defaults, so the Agent may still inherit it.");
    else if (holds(before, uuid) && holds(agent.config.eagerPluginIds, uuid)) {
      sent.config = withoutEagerLoading(sent.config ?? agent.config, uuid);
      notes.push('It also leaves "eagerPluginIds" in the config, which may name only plugins that the Agent has.');
    }
  }

  async function apply(): Promise<readonly string[]> {
    await instance.send("PATCH", ROUTES.agent(agentId), { ...sent, version });
    const now = await readBack(instance.get(ROUTES.agent(agentId), AGENT));
    for (const part of ["config", "policy"] as const) {
      requireKept(instance, `the Agent's ${part}`, { ...(sent[part] ?? agent[part]), pluginIds: undefined }, now[part]);
    }
    return now[own].pluginIds ?? [];
  }
  return { agent: { agentId, name }, before, after, notes, apply };
}

async function planForDefaults(instance: Instance, uuid: string, isAttached: boolean): Promise<AttachPlan> {
  const { defaults } = await readConfig(instance);

  async function apply(): Promise<readonly string[]> {
    // This write takes no version, so it starts from a reading made after the user's answer.
    const latest = await readConfig(instance);
    await instance.send("PUT", ROUTES.config, { [DEFAULTS_KIND]: withPlugin(latest.defaults, uuid, isAttached) });
    const now = await readBack(instance.get(ROUTES.config, CONFIG));
    requireKept(instance, "the instance's configuration", latest.otherKinds, now.otherKinds);
    requireKept(instance, DEFAULTS_KIND, { ...latest.defaults, pluginIds: undefined }, now.defaults);
    return now.defaults.pluginIds ?? [];
  }
  const after = withPlugin(defaults, uuid, isAttached).pluginIds ?? [];
  return { before: defaults.pluginIds ?? [], after, notes: [], apply };
}

/** The published list of active defaults proves that the configuration was read rightly, so that none is dropped. */
async function readConfig(instance: Instance): Promise<InstanceConfig> {
  const config = await instance.get(ROUTES.config, CONFIG).catch((error: unknown) => {
    if (!(error instanceof InstanceError && error.httpStatus === 403)) throw error;
    throw new InstanceError(`${error.message} Changing the defaults takes the role INSTANCE_ADMIN.`, false, 403);
  });
  const active = await instance.get(ROUTES.activeDefaults, ACTIVE_DEFAULTS);
  if (active.every((uuid) => holds(config.defaults.pluginIds, uuid))) return config;
  throw new InstanceError(
    `The instance has default plugins that GET ${ROUTES.config} does not show, and a write would drop them, so Plugwright stopped. It expected ${CONFIG.expected}.`,
  );
}

async function readBack<T>(reading: Promise<T>): Promise<T> {
  return reading.catch((error: unknown) => {
    throw error instanceof InstanceError ? new InstanceError(error.message, true, error.httpStatus) : error;
  });
}

/** It names the settings and not their values, which may be private. */
function requireKept(instance: Instance, what: string, sent: object, now: Readonly<Record<string, unknown>>): void {
  const lost = Object.entries(sent).filter(([key, value]) => value !== null && !covers(now[key], value));
  if (lost.length === 0) return;
  const names = list(lost.map(([key]) => quote(instance.redactor.text(key))));
  throw new Error(
    `The instance accepted the change, but when ${what} is read back, ${names} changed too. Check that on the instance.`,
  );
}
