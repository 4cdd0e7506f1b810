/** A comparison as users see it: dependencies by their ids, no secret, and what the state alone does not say. */
import type { PluginStatus } from "../../../schemas/remote";
import { isRecord } from "../../base/collections";
import { isSecretName } from "../../base/credential-names";
import { maskSecrets } from "../../base/secrets";
import { list, quote } from "../../base/wording";
import type { InstancePlugin } from "../../platform/revoengine/replies";
import type { DefinitionDocument } from "../../readers/definition";
import { type Ids, renameDependencies } from "../definitions/body";
import { refusalsOf } from "../definitions/refusals";
import type { Project } from "../team/project";
import { compare, type InstanceComparison, DELETED, isWritable, type Wanted, wantedBy } from "./compare";
import { type Counterpart, idsIn, type Survey } from "./survey";

export interface Assessment {
  readonly wanted: Wanted;
  readonly counterpart: Counterpart;
  readonly status: PluginStatus;
}

/** `obstacles` are the messages that keep the definition from being published. */
export function assessor(
  project: Project,
  survey: Survey,
): (definition: DefinitionDocument, obstacles?: readonly string[]) => Assessment {
  const ids = idsIn(survey);
  const names: Ids = new Map([...ids].map(([id, uuid]) => [uuid, id]));
  const shown = (field: string, value: unknown): unknown =>
    masked(renameDependencies({ [field]: value }, (uuid) => names.get(uuid) ?? uuid)[field]);

  return (definition, obstacles = []) => {
    const counterpart = survey.counterparts.get(definition.id?.value ?? "") ?? {};
    const { plugin, baseline } = counterpart;
    const wanted = wantedBy(project, definition, baseline);
    const comparison: InstanceComparison =
      obstacles.length > 0
        ? { state: "invalid", differences: [], instanceOnly: [] }
        : compare(wanted, counterpart, ids);
    const warnings = wanted.isDeleted ? [] : refusalsOf(definition, project).filter(({ stage }) => stage === "load");
    const status: PluginStatus = {
      id: wanted.id,
      ...comparison,
      ...(plugin && { uuid: plugin.uuid, version: plugin.version, activity: activityOf(plugin) }),
      differences: comparison.differences.map(({ field, changed, file, instance }) => ({
        field,
        changed,
        file: shown(field, file),
        instance: shown(field, instance),
      })),
      notes:
        obstacles.length > 0
          ? obstacles
          : [...notesOn(wanted, counterpart, comparison), ...warnings.map(({ message }) => message)],
    };
    return { wanted, counterpart, status };
  };
}

export function activityOf({ deletedAt, isActive }: InstancePlugin): NonNullable<PluginStatus["activity"]> {
  return deletedAt !== undefined ? "deleted" : isActive ? "active" : "disabled";
}

function notesOn(wanted: Wanted, { plugin, isRetaken }: Counterpart, { differences }: InstanceComparison): string[] {
  if (wanted.isDeleted) {
    if (!plugin) return ["Its file marks it as deleted, so it is not created."];
    return isRetaken ? ["Its plugin was deleted, and another has taken the id since. That one is left alone."] : [];
  }
  const notes: string[] = [];
  if (wanted.body.active === undefined && !plugin?.isActive) {
    notes.push(
      `It ${plugin ? "is" : "starts"} disabled on the instance, so agents cannot use it or what depends on it. Test and sync it there, then set "active": true in its file and publish.`,
    );
  }
  const stuck = differences
    .map(({ field }) => field)
    .filter((field) => field !== DELETED && !isWritable(wanted, field));
  if (stuck.length > 0) {
    notes.push(
      `The file does not set ${list(stuck.map(quote))}, and RevoEngine documents no way to remove that in an update, so the instance keeps its value. Give a value in the file, or remove it on the instance.`,
    );
  }
  return notes;
}

/** Someone may have typed a credential into a header on the instance. */
function masked(value: unknown): unknown {
  if (typeof value === "string") return maskSecrets(value);
  if (Array.isArray(value)) return value.map(masked);
  if (!isRecord(value)) return value;
  const isCredential = typeof value.name === "string" && isSecretName(value.name);
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, isCredential && key === "value" ? "********" : masked(item)]),
  );
}
