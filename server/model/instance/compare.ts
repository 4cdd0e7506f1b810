/** A definition against its plugin on an instance. With a baseline, it also tells which side changed. */
import type { DefinitionKind } from "../../../schemas/definition";
import type { PublishedBaseline } from "../../../schemas/published";
import type { ChangedSide, FieldDifference, InstanceState } from "../../../schemas/remote";
import { relative } from "../../base/paths";
import { CLEARING_VALUES, MEANINGFUL_WHEN_ABSENT } from "../../platform/revoengine/api";
import type { InstancePlugin } from "../../platform/revoengine/replies";
import type { DefinitionDocument } from "../../readers/definition";
import { digestOf } from "../contracts/providers";
import { type Body, bodyOf, type Ids, withUuids } from "../definitions/body";
import type { Project } from "../team/project";
import { covers, digestsOf, type PluginFields, fieldsOf } from "./fields";
import type { Counterpart } from "./survey";

/** What a definition asks for. It is plain data, so that an edit after the plan was shown changes nothing that is sent. */
export interface Wanted {
  readonly id: string;
  readonly kind: DefinitionKind;
  readonly isDeleted: boolean;
  readonly body: Body;
}

export interface InstanceComparison {
  readonly state: InstanceState;
  readonly differences: readonly FieldDifference[];
  readonly instanceOnly: readonly string[];
}

/** Stands in a difference for the plugin's being deleted, which is no field of a request. */
export const DELETED = "deleted";

/** An MCP server is enabled only when its file says so: by `"active": true`, or by dropping a published `false`. */
export function wantedBy(
  project: Project,
  definition: DefinitionDocument,
  baseline: PublishedBaseline | undefined,
): Wanted {
  const { id, kind = "tools", state } = definition;
  const body = bodyOf(project, definition);
  const isEnabledByDefault = kind !== "mcp_server" || baseline?.file.active === digestOf(false);
  return {
    id: id?.value ?? relative(project.root, definition.path),
    kind,
    isDeleted: state === "deleted",
    body: isEnabledByDefault ? { ...body, active: body.active ?? true } : body,
  };
}

export function compare(wanted: Wanted, { plugin, baseline, isRetaken }: Counterpart, ids: Ids): InstanceComparison {
  if (!plugin || (wanted.isDeleted && isRetaken)) {
    const fields = wanted.isDeleted ? [] : [...fieldsOf(withUuids(wanted.body, ids), "all")];
    const differences = fields.map(([field, file]): FieldDifference => ({ field, changed: "here", file }));
    return { state: "not-published", differences, instanceOnly: [] };
  }
  const isDeletedThere = plugin.deletedAt !== undefined;
  if (wanted.isDeleted && isDeletedThere) return { state: "same", differences: [], instanceOnly: [] };

  const { differences, instanceOnly } = compareFields(wanted, plugin, baseline, ids);
  if (wanted.isDeleted === isDeletedThere) return { state: stateOf(differences), differences, instanceOnly };
  const changed = !baseline ? "unknown" : baseline.isDeleted === isDeletedThere ? "here" : "there";
  const all: FieldDifference[] = [
    { field: DELETED, changed, file: wanted.isDeleted, instance: isDeletedThere },
    ...differences.filter((difference) => !wanted.isDeleted || difference.changed !== "here"),
  ];
  return { state: stateOf(all), differences: all, instanceOnly };
}

function compareFields(
  wanted: Wanted,
  plugin: InstancePlugin,
  baseline: PublishedBaseline | undefined,
  ids: Ids,
): Omit<InstanceComparison, "state"> {
  const file = fieldsOf(withUuids(wanted.body, ids), "all");
  const [known, all] = [fieldsOf(plugin.body, "known"), fieldsOf(plugin.body, "all")];
  const [fileDigests, instanceDigests] = [digestsOf(file), digestsOf(known)];
  const differences: FieldDifference[] = [];
  const instanceOnly: string[] = [];
  for (const field of new Set([...file.keys(), ...known.keys()])) {
    const isStated = Object.hasOwn(wanted.body, field);
    const isKept = covers(all.get(field), file.get(field));
    if ((isKept && covers(file.get(field), known.get(field))) || (field === "active" && !isStated)) continue;
    const isChangedHere = baseline?.file[field] !== fileDigests[field];
    const isChangedThere = baseline?.instance[field] !== instanceDigests[field];
    const isInstanceOwn = baseline
      ? isKept && !isChangedHere && !isChangedThere
      : !isStated && !MEANINGFUL_WHEN_ABSENT.includes(field);
    if (!isInstanceOwn) {
      const changed = !baseline ? "unknown" : !isChangedThere ? "here" : isChangedHere ? "both" : "there";
      differences.push({ field, changed, file: file.get(field), instance: all.get(field) });
    } else if (!file.has(field)) instanceOnly.push(field);
  }
  return { differences, instanceOnly };
}

function stateOf(differences: readonly FieldDifference[]): InstanceState {
  const [side, another] = new Set<ChangedSide>(differences.map(({ changed }) => changed));
  if (!side) return "same";
  return side === "unknown" ? "differs" : `changed-${another ? "both" : side}`;
}

/** Whether an update can make the instance agree with the file in this field. */
export function isWritable({ body }: Wanted, field: string): boolean {
  return Object.hasOwn(body, field) || CLEARING_VALUES.has(field);
}

/** The fields in which the instance lacks something that the file has. */
export function fieldsNotKept({ body }: Wanted, plugin: InstancePlugin, ids: Ids): string[] {
  const kept = fieldsOf(plugin.body, "all");
  return [...fieldsOf(withUuids(body, ids), "all")].flatMap(([key, value]) =>
    covers(kept.get(key), value) ? [] : key,
  );
}

/**
 * Both sides once the fields in `written` have turned `before` into `plugin`.
 * Any other difference keeps its history, and so stays in sight.
 */
export function baselineOf(
  origin: string,
  wanted: Wanted,
  ids: Ids,
  { before, written, plugin }: { before: Counterpart; written: readonly string[]; plugin: InstancePlugin },
): PublishedBaseline {
  const { baseline } = before;
  const differences = before.plugin ? compareFields(wanted, before.plugin, baseline, ids).differences : [];
  const unsettled = differences.map(({ field }) => field).filter((field) => !written.includes(field));
  const merged = (now: PluginFields, earlier: Record<string, string> = {}): Record<string, string> =>
    Object.fromEntries([
      ...Object.entries(digestsOf(now)).filter(([field]) => !unsettled.includes(field)),
      ...Object.entries(earlier).filter(([field]) => unsettled.includes(field)),
    ]);
  return {
    origin,
    id: wanted.id,
    isDeleted: plugin.deletedAt !== undefined,
    file: merged(fieldsOf(withUuids(wanted.body, ids), "all"), baseline?.file),
    instance: merged(fieldsOf(plugin.body, "known"), baseline?.instance),
  };
}
