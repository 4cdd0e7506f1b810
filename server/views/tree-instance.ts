/** The part of Sync Status that shows each definition's state on a RevoEngine instance, once that has been read. */
import type { Appearance, PickerItem, Target } from "../../schemas/protocol/common";
import type { InstanceState, PluginStatus, StatusReport } from "../../schemas/remote";
import { nameOf, relative } from "../base/paths";
import { currentDefinitions } from "../model/instance/plan";
import type { Project } from "../model/team/project";
import { STATE_WORDS, statusSummary } from "../reports/remote";
import { SIDE_WORDS } from "../reports/remote-diff";
import { projectsFitting } from "./choices";
import { ageOf, joined, KINDS, paged, type TreeNode } from "./tree";

const LOOKS: Record<InstanceState, Omit<Appearance, "label">> = {
  "not-published": { icon: "circle-large-outline", tooltip: "The instance does not have this plugin." },
  same: { icon: "pass", tone: "good", tooltip: "The instance has what the file says." },
  "changed-here": { icon: "arrow-up", tooltip: "The file has changed since it was published." },
  "changed-there": { icon: "arrow-down", tone: "warning", tooltip: "It was changed on the instance." },
  "changed-both": { icon: "arrow-swap", tone: "warning", tooltip: "Both the file and the instance have changed." },
  differs: {
    icon: "diff",
    tone: "warning",
    tooltip: "This machine has not published it before, so it cannot tell which side changed.",
  },
  invalid: { icon: "error", tone: "bad", tooltip: "The definition has a fault, so it cannot be published." },
};

export function instanceTree(project: Project, status: StatusReport & { time: string }, now: number): TreeNode {
  return {
    key: `instance ${project.root}`,
    label: `On ${new URL(status.instance).host}`,
    description: joined(" · ", `read ${ageOf(status.time, now)}`, nameOf(project.root)),
    tooltip: statusSummary(status),
    icon: "cloud",
    tags: ["instance"],
    target: { project: project.root },
    isExpanded: true,
    children: () => {
      const read = new Map(status.plugins.map((plugin) => [plugin.id, plugin]));
      const ids = new Set([...read.keys(), ...currentDefinitions(project).flatMap(({ id }) => id?.value ?? [])]);
      return paged([...ids], (id) => {
        const plugin = read.get(id);
        return plugin ? pluginNode(project, plugin) : unreadNode(project, id);
      });
    },
  };
}

function unreadNode(project: Project, id: string): TreeNode {
  const definition = project.definitionWithId(id);
  return {
    key: id,
    label: id,
    description: "not compared yet",
    tooltip: "The last reading of the instance did not ask for it. Run Compare with Instance.",
    icon: "question",
    at: definition?.id?.at,
    target: { project: project.root, provider: id },
    tags: ["instance-plugin", definition?.kind ?? "tools", "absent"],
  };
}

function pluginNode(project: Project, { id, state, activity, differences, notes }: PluginStatus): TreeNode {
  const definition = project.definitionWithId(id);
  const { tooltip, ...look } = LOOKS[state];
  const target = { project: project.root, provider: id };
  const fields = state === "not-published" ? [] : differences;
  const fieldNodes = (): TreeNode[] =>
    fields.map(({ field, changed }) => ({
      key: field,
      label: field,
      description: SIDE_WORDS[changed],
      icon: "symbol-field",
      at: definition?.root.get(field).anchor,
      target,
      tags: ["instance-field", "different"],
    }));
  return {
    ...look,
    key: id,
    label: id,
    description: joined(" · ", STATE_WORDS[state], activity && activity !== "active" && `${activity} there`),
    tooltip: joined("\n\n", tooltip, ...notes),
    at: definition?.id?.at,
    target,
    tags: [
      "instance-plugin",
      definition?.kind ?? "tools",
      activity ?? "absent",
      ...(differences[0] ? ["different"] : []),
    ],
    children: fields.length > 0 ? fieldNodes : undefined,
  };
}

/** The definitions that fit the target. */
export function definitionChoices(projects: readonly Project[], target: Target): PickerItem[] {
  const fitting = projectsFitting(projects, target);
  return fitting.flatMap((project) =>
    currentDefinitions(project).flatMap(({ id, kind = "tools", state, path }) => {
      if (!id || id.value !== (target.provider ?? id.value)) return [];
      const file = relative(project.root, path);
      const place = fitting.length > 1 ? `${nameOf(project.root)}/${file}` : file;
      return {
        label: id.value,
        description: joined(" · ", KINDS[kind].noun, state !== "active" && state, place),
        icon: KINDS[kind].icon,
        target: { project: project.root, provider: id.value },
      };
    }),
  );
}
