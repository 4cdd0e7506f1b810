import type { Appearance } from "../../schemas/protocol/common";
import type { Policy } from "../../schemas/tools-json";
import { type Location, startOf } from "../base/location";
import { maskSecrets } from "../base/secrets";
import { capitalize } from "../base/wording";
import { describeEffect, explainVerdict, labelOfVerdict, qualifyEffect } from "../model/access/verdict-words";
import type { CodeVerdict } from "../model/access/verdicts";
import type { Agent } from "../model/team/team";
import { callName } from "../platform/ravel";
import { agentAccess, type AgentAccess, type ToolEntry } from "../reports/access";
import { joined, paged, targetOf, type TreeNode } from "./tree";

export const POLICIES: Record<Policy | "unknown", Pick<Appearance, "icon" | "tone" | "tooltip">> = {
  auto: { icon: "zap", tooltip: "Runs without approval." },
  ask: { icon: "shield", tooltip: "Runs once a human approves." },
  deny: { icon: "circle-slash", tone: "muted", tooltip: "Never runs." },
  unknown: { icon: "question", tooltip: "Its policy is not known, because tools.json has a fault." },
};

const FAMILIES = { builtin: "built-in", office: "office", memory: "memory", plugin: "plugin", unknown: "not synced" };

/** An agent, and below it each tool with the policy that Ravel applies. */
export function agentNode(agent: Agent): TreeNode {
  const { document, folder, id, team } = agent;
  const name = document?.root.get("name").text()?.value;
  return {
    key: folder,
    label: name ?? (id || "(root)"),
    description: name === undefined ? undefined : id,
    tooltip: document?.root.get("role").text()?.value,
    icon: "hubot",
    at: document && startOf(document.path),
    target: { project: team.project.root, agent: folder },
    tags: ["agent"],
    children: () => {
      const { tools, unsynced } = agentAccess(agent);
      const isDefault = ({ reason }: ToolEntry): number => Number(reason === "default-builtin");
      const ordered = tools.toSorted((a, b) => isDefault(a) - isDefault(b));
      return [...paged(ordered, (tool) => toolNode(agent, tool)), ...unsynced.map(unsyncedNode)];
    },
  };
}

function toolNode(agent: Agent, tool: ToolEntry): TreeNode {
  const { name, family, server, policy, safety, judged, isUngated, action } = tool;
  const { icon, tone, tooltip } = POLICIES[policy ?? "unknown"];
  const lacksAction = action?.kind === "none";
  return {
    key: `${server ?? family} ${name}`,
    label: name,
    description: joined(
      " · ",
      policy,
      // A side bar has no room for both.
      (judged && labelOfVerdict(judged)) ?? (family === "mcp" ? server : FAMILIES[family]),
      lacksAction && "no action",
    ),
    tooltip: joined(
      "\n\n",
      lacksAction ? "No action has its name, so an approved call fails." : tooltip,
      safety.source !== "none" &&
        `Safety: ${safety.class}${safety.source === "hint" ? ", according to the server" : ""}.`,
      judged && `${capitalize(judged.verdict)}. ${explainVerdict(judged)}`,
    ),
    icon,
    tone: lacksAction || isUngated || judged?.verdict === "contradicted" ? "warning" : tone,
    at: tool.decidedAt ?? tool.at,
    target: { project: agent.team.project.root, agent: agent.folder, tool: server ? callName(server, name) : name },
    tags: family === "plugin" || family === "mcp" ? ["tool"] : [],
    children: judged && judged.effects.length + judged.unread.length > 0 ? () => evidenceNodes(judged) : undefined,
  };
}

/** What a tool's code does, and what of it was not read. */
export function evidenceNodes({ effects, unread }: CodeVerdict): TreeNode[] {
  const row = (text: string, description: string, icon: string, at: Location): TreeNode => {
    const label = maskSecrets(text);
    return { key: label, label, description, icon, at };
  };
  return [
    ...effects.map((effect) => row(describeEffect(effect), qualifyEffect(effect), "edit", effect.at)),
    ...unread.map(({ message, at }) => row(message, "not read", "question", at)),
  ];
}

function unsyncedNode({ server, policy }: AgentAccess["unsynced"][number]): TreeNode {
  return {
    ...POLICIES[policy ?? "unknown"],
    key: server.provider.id,
    label: `Other tools of ${server.name}`,
    description: joined(" · ", policy, "not synced"),
    at: server.provider.config.node.keyAt,
    target: targetOf(server.provider),
    tags: ["provider", "server", "active"],
  };
}
