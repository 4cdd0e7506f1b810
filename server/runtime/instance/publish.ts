/** Carries out a plan. It keeps no journal: the next run reads the instance, and so finds what is left to do. */
import { isDeepStrictEqual } from "node:util";
import type { PublishStep } from "../../../schemas/remote";
import { list, messageOf, quote } from "../../base/wording";
import type { Ids } from "../../model/definitions/body";
import { baselineOf, fieldsNotKept } from "../../model/instance/compare";
import { fieldsOf } from "../../model/instance/fields";
import { createRequest, type PlannedWrite, updateRequest } from "../../model/instance/plan";
import { activityOf } from "../../model/instance/status";
import { idsIn, type Survey } from "../../model/instance/survey";
import type { Project } from "../../model/team/project";
import { ROUTES } from "../../platform/revoengine/api";
import { CREATED_PLUGIN, type InstancePlugin } from "../../platform/revoengine/replies";
import { saveBaselines } from "./baselines";
import type { Instance } from "./client";
import { InstanceError } from "./failures";
import { readPlugin, readPluginIfThere } from "./registry";

export function plannedStep({ action, status }: PlannedWrite): PublishStep {
  return { action, ...status, outcome: "planned" };
}

/** Stops at the first request that fails. The survey that it returns is the instance as the writes left it. */
export async function applyWrites(
  instance: Instance,
  project: Project,
  writes: readonly PlannedWrite[],
  survey: Survey,
): Promise<{ steps: PublishStep[]; survey: Survey }> {
  const steps = writes.map(plannedStep);
  const [ids, counterparts] = [new Map(idsIn(survey)), new Map(survey.counterparts)];
  for (const [at, write] of writes.entries()) {
    if (instance.options.signal?.aborted) break;
    const { wanted, counterpart, fields } = write;
    const progress = { hasWritten: false };
    instance.options.onProgress?.({ waitingFor: wanted.id, done: at, total: writes.length });
    try {
      if (write.action === "delete") await remember(instance, project, write, ids);
      const plugin = await perform(instance, write, ids, progress);
      ids.set(wanted.id, plugin.uuid);
      const baseline = baselineOf(instance.origin, wanted, ids, { before: counterpart, written: fields, plugin });
      counterparts.set(wanted.id, { plugin, baseline });
      await saveBaselines(project, new Map([[plugin.uuid, baseline]]));
      const after = { uuid: plugin.uuid, version: plugin.version, activity: activityOf(plugin) };
      steps[at] = { ...plannedStep(write), ...after, ...verdictOn(write, plugin, ids) };
    } catch (error) {
      const isUncertain = progress.hasWritten || (error instanceof InstanceError && error.isUncertain);
      const httpStatus = error instanceof InstanceError ? error.httpStatus : undefined;
      steps[at] = {
        ...plannedStep(write),
        outcome: isUncertain ? "unknown" : "failed",
        error: messageOf(error),
        httpStatus,
      };
      break;
    }
  }
  return { steps, survey: { ...survey, counterparts } };
}

/** Once a plugin is deleted, its UUID may be the only way to find it again. */
async function remember(instance: Instance, project: Project, write: PlannedWrite, ids: Ids): Promise<void> {
  const { wanted, counterpart: before } = write;
  const { plugin } = before;
  if (!plugin || before.baseline) return;
  const baseline = baselineOf(instance.origin, wanted, ids, { before, written: [], plugin });
  await saveBaselines(project, new Map([[plugin.uuid, baseline]]));
}

/** Gives the plugin as it is read back. */
async function perform(
  instance: Instance,
  write: PlannedWrite,
  ids: Ids,
  progress: { hasWritten: boolean },
): Promise<InstancePlugin> {
  const { action, wanted, fields } = write;
  const send: Instance["send"] = async (...request) => {
    const reply = await instance.send(...request);
    progress.hasWritten = true;
    return reply;
  };
  let { plugin } = write.counterpart;
  if (!plugin) {
    const reply = await send("POST", ROUTES.plugins, createRequest(wanted, ids));
    return readPlugin(instance, wanted.id, reply.as(CREATED_PLUGIN));
  }
  const { uuid } = plugin;
  if (action === "delete" || action === "restore") await requireUnchanged(instance, plugin);
  if (action === "delete") {
    await send("DELETE", ROUTES.plugin(uuid));
    return (await readPluginIfThere(instance, wanted.id, uuid)) ?? { ...plugin, deletedAt: new Date().toISOString() };
  }
  if (action === "restore") {
    await send("POST", ROUTES.pluginAction(uuid, "restore"));
    plugin = await readPlugin(instance, wanted.id, uuid);
  }
  // Deleting or restoring a plugin may also switch it off or on.
  const isSwitched = wanted.body.active !== undefined && wanted.body.active !== plugin.isActive;
  const sent = [...new Set([...fields, ...(isSwitched ? ["active"] : [])])];
  if (sent.length === 0) return plugin;
  await send("PATCH", ROUTES.plugin(uuid), updateRequest({ ...write, fields: sent }, ids, plugin.version));
  return readPlugin(instance, wanted.id, uuid);
}

/** Delete and restore take no version, so the plugin is read once more just before. */
async function requireUnchanged(instance: Instance, planned: InstancePlugin): Promise<void> {
  const now = await readPlugin(instance, planned.id, planned.uuid);
  if (isDeepStrictEqual(fieldsOf(now.body, "known"), fieldsOf(planned.body, "known"))) return;
  throw new InstanceError("It was edited on the instance after the plan was made, so it was left as it is.");
}

function verdictOn({ wanted }: PlannedWrite, plugin: InstancePlugin, ids: Ids): Pick<PublishStep, "outcome" | "error"> {
  const lead = "The instance accepted the request, but when it is read back,";
  if (wanted.isDeleted !== (plugin.deletedAt !== undefined))
    return {
      outcome: "unknown",
      error: `${lead} the plugin ${wanted.isDeleted ? "has no" : "still has"} "deletedAt".`,
    };
  const lost = wanted.isDeleted ? [] : fieldsNotKept(wanted, plugin, ids);
  return lost.length > 0
    ? { outcome: "failed", error: `${lead} it has another value for ${list(lost.map(quote))} than the one sent.` }
    : { outcome: "done" };
}
