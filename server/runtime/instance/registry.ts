/** Finds each definition's plugin in an instance's registry. Nothing here writes to the instance. */
import { isDeepStrictEqual } from "node:util";
import pLimit from "p-limit";
import type { PublishedBaseline } from "../../../schemas/published";
import { compareText, groupBy, isDefined } from "../../base/collections";
import { quote } from "../../base/wording";
import { baselineOf } from "../../model/instance/compare";
import { withDependencies } from "../../model/instance/plan";
import { assessor } from "../../model/instance/status";
import { type Counterpart, idsIn, type Survey } from "../../model/instance/survey";
import type { Project } from "../../model/team/project";
import { ROUTES } from "../../platform/revoengine/api";
import { type InstancePlugin, type ListedPlugin, PLUGIN, PLUGIN_PAGE } from "../../platform/revoengine/replies";
import type { DefinitionDocument } from "../../readers/definition";
import { baselinesOnDisk, saveBaselines } from "./baselines";
import type { Instance } from "./client";
import { InstanceError } from "./failures";

const PARALLEL_READS = 4;

/** Reads the plugins of these definitions and of all that they depend on. */
export async function surveyInstance(
  instance: Instance,
  project: Project,
  chosen: readonly DefinitionDocument[],
): Promise<Survey> {
  const { origin } = instance;
  const definitions = withDependencies(project, chosen);
  const ids = new Set([...definitions, ...chosen].flatMap(({ id }) => id?.value ?? []));
  const baselines = await baselinesOnDisk(project);
  const remembered = groupBy(
    [...baselines].filter(([, baseline]) => baseline.origin === origin),
    ([, { id }]) => id,
  );
  const listed = groupBy(await instance.list(ROUTES.plugins, PLUGIN_PAGE, ({ uuid }) => uuid), ({ id }) => id);

  const limit = pLimit(PARALLEL_READS);
  const find = async (id: string): Promise<[string, Counterpart]> => {
    const known = (remembered.get(id) ?? []).map(([uuid]) => uuid);
    const { plugin, isRetaken } = await findPlugin(instance, id, listed.get(id) ?? [], known);
    return [id, { plugin, isRetaken, baseline: plugin && baselines.get(plugin.uuid) }];
  };
  const found = await Promise.all([...ids].map((id) => limit(find, id))).finally(() => limit.clearQueue());
  const survey = { origin, time: new Date().toISOString(), counterparts: new Map(found) };
  return withAgreementsRecorded(project, definitions, survey);
}

/** A list may leave deleted plugins out, so those that this machine knows of are asked for by their UUIDs. */
async function findPlugin(
  instance: Instance,
  id: string,
  listed: readonly ListedPlugin[],
  known: readonly string[],
): Promise<Counterpart> {
  const [live, twin] = listed.filter(({ deletedAt }) => deletedAt === undefined);
  if (twin) {
    throw new InstanceError(
      `The instance lists two plugins with the id ${quote(id)}, and marks neither with "deletedAt". Plugwright cannot tell which one is meant, so it stopped.`,
    );
  }
  const plugin = live && (await readPlugin(instance, id, live.uuid));
  if (plugin && known.includes(plugin.uuid)) return { plugin };

  const others = new Set([...listed.map(({ uuid }) => uuid), ...known].filter((uuid) => uuid !== plugin?.uuid));
  const found: (InstancePlugin | undefined)[] = [];
  for (const uuid of others) found.push(await readPluginIfThere(instance, id, uuid));
  const last = found
    .filter(isDefined)
    .sort((a, b) => compareText(a.deletedAt ?? "", b.deletedAt ?? ""))
    .at(-1);
  if (!plugin && last && last.deletedAt === undefined) {
    throw new InstanceError(
      `The instance has the plugin ${quote(id)}, but leaves it out of its list and gives it no "deletedAt". Plugwright cannot tell whether it is deleted, so it stopped.`,
    );
  }
  return plugin ? { plugin, isRetaken: last !== undefined } : { plugin: last };
}

export async function readPlugin(instance: Instance, id: string, uuid: string): Promise<InstancePlugin> {
  const plugin = await instance.get(`${ROUTES.plugin(uuid)}?includeDeleted=true`, PLUGIN);
  if (plugin.id === id && plugin.uuid === uuid) return plugin;
  throw new InstanceError(
    `Plugwright expected GET ${ROUTES.plugin(uuid)} to give the plugin with the "id" ${quote(id)}, but it gave another, so it stopped.`,
  );
}

/** A remembered UUID may be of another instance at the same address. */
export async function readPluginIfThere(
  instance: Instance,
  id: string,
  uuid: string,
): Promise<InstancePlugin | undefined> {
  try {
    return await readPlugin(instance, id, uuid);
  } catch (error) {
    if (error instanceof InstanceError && error.httpStatus === 404) return undefined;
    throw error;
  }
}

/** Where both sides agree, as after a teammate's publish or a kill, that is the baseline from now on. */
async function withAgreementsRecorded(
  project: Project,
  definitions: readonly DefinitionDocument[],
  survey: Survey,
): Promise<Survey> {
  const [assess, ids] = [assessor(project, survey), idsIn(survey)];
  const [counterparts, changed] = [new Map(survey.counterparts), new Map<string, PublishedBaseline>()];
  for (const { wanted, counterpart, status } of definitions.map((definition) => assess(definition))) {
    const { plugin } = counterpart;
    if (!plugin || status.state !== "same") continue;
    const baseline = baselineOf(survey.origin, wanted, ids, { before: counterpart, written: [], plugin });
    if (!isDeepStrictEqual(baseline, counterpart.baseline)) changed.set(plugin.uuid, baseline);
    counterparts.set(wanted.id, { plugin, baseline });
  }
  await saveBaselines(project, changed);
  return { ...survey, counterparts };
}

export interface PublishedPlugin {
  readonly id: string;
  readonly plugin: InstancePlugin;
  /** What a user should know before acting on the instance's copy. */
  readonly notes: string[];
}

/** Throws unless the instance has the definition's plugin. */
export async function publishedPlugin(
  instance: Instance,
  project: Project,
  definition: DefinitionDocument,
  { mayBeDeleted = false } = {},
): Promise<PublishedPlugin> {
  const survey = await surveyInstance(instance, project, [definition]);
  const { counterpart, status } = assessor(project, survey)(definition);
  const [{ plugin }, { id, state, activity }] = [counterpart, status];
  if (!plugin) throw new Error(`${quote(id)} is not on the instance yet. Publish it first.`);
  if (activity === "deleted" && !mayBeDeleted)
    throw new Error(`${quote(id)} is deleted on the instance. Restore its definition and publish it first.`);
  const notes = [
    state !== "same" && `The instance's copy of ${quote(id)} differs from its file, and this is about that copy.`,
    activity === "disabled" && `${quote(id)} is disabled on the instance, so no agent can use it until it is enabled.`,
  ];
  return { id, plugin, notes: notes.filter((note) => note !== false) };
}
