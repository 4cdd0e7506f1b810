/** An agent's access in words: the one table that the terminal, Markdown and the editor all show. */
import { ACCESS_COLUMNS, type AccessTable } from "../../schemas/access-table";
import { type Location, startOf } from "../base/location";
import { relative } from "../base/paths";
import { list, quote } from "../base/wording";
import type { Backing } from "../model/team/actions";
import type { Agent } from "../model/team/team";
import type { AgentAccess, Decision, ToolEntry } from "./access";
import { cell, type Labels, safetyCell, type TableCell, verdictCell } from "./access-cells";

const FAMILIES = { builtin: "built-in", office: "office", memory: "memory", plugin: "plugin", unknown: "not synced" };
const IDLE_REASONS = {
  "no-such-tool": "this grant does nothing: the agent has no tool of exactly this name",
  "earlier-grant": "this grant does nothing: an earlier one decides",
  invalid: "this grant has a fault",
  "org-write-flag": "Ravel's flag for writes to the organization's memory",
};

export function accessTable(
  { agent, name, isComplete, tools, idleGrants, drifted, unsynced }: AgentAccess,
  labels: Labels,
): AccessTable<Location> {
  const label = labels.path(agent.folder);
  const builtins = tools.filter(({ reason }) => reason === "default-builtin");
  const defaults = builtins
    .slice(0, 1)
    .map((first) => ({ ...first, name: builtins.map((tool) => tool.name).join(", ") }));
  const listed = tools.filter((tool) => !builtins.includes(tool));
  return {
    agent: cell(name === undefined ? label : `${name} (${label})`, agent.document && startOf(agent.document.path)),
    warning: isComplete
      ? driftWarning(drifted)
      : "Its tools.json has a fault, so this may be incomplete. Ravel would not start.",
    columns: ACCESS_COLUMNS,
    rows: [
      ...listed.map((tool) => toolRow(agent, tool, labels)),
      ...unsynced.map(({ server, ...decision }) => [
        cell("any other tool", server.provider.config.node.keyAt),
        cell(`server ${server.name} (${server.contract ? "changed since its last sync" : "never synced"})`),
        ...decisionCells(decision, decision.policy === "auto"),
        cell(""),
        cell("not known"),
        cell(""),
      ]),
      ...defaults.map((tool) => toolRow(agent, tool, labels)),
      ...idleGrants.map(({ grant: { name, policy }, reason }) => [
        cell(name.value, name.at),
        cell("no tool"),
        cell(policy ?? "not known"),
        { ...cell(IDLE_REASONS[reason], name.at), isAlarming: reason !== "org-write-flag" },
        cell(""),
        cell(""),
        cell(""),
      ]),
    ],
  };
}

function driftWarning(servers: readonly string[]): string | undefined {
  if (servers.length === 0) return undefined;
  return `Changes to ${list(servers.map(quote))} await review. They are live, but this table shows the accepted tools.`;
}

function toolRow(agent: Agent, tool: ToolEntry, labels: Labels): TableCell[] {
  const { name, at, family, server, action, safety, judged, isUngated, sdkAllows } = tool;
  return [
    cell(name, at),
    cell(family === "mcp" ? `server ${server ?? ""}` : FAMILIES[family]),
    ...decisionCells(tool, isUngated, tool.policy === "auto" ? undefined : sdkAllows),
    action ? actionCell(agent, action) : { text: "" },
    family === "unknown" ? cell("not known") : safetyCell(safety, isUngated),
    verdictCell(judged, labels),
  ];
}

function decisionCells(
  decision: Decision & { readonly name?: string },
  isAlarming: boolean,
  sdkAllows?: string,
): TableCell[] {
  const exception = sdkAllows === undefined ? "" : `; the Agent SDK itself allows ${sdkAllows}`;
  return [
    { text: decision.policy ?? "not known", isAlarming },
    cell(reasonOf(decision) + exception, decision.decidedAt),
  ];
}

function reasonOf({ policy, reason, grant, name }: Decision & { readonly name?: string }): string {
  if (policy === undefined) return "tools.json has a fault";
  switch (reason) {
    case "grant":
      return grant?.name.value === name ? "its grant" : `grant ${grant?.name.value ?? ""}`;
    case "default-policy":
      return "defaultPolicy";
    case "runtime-default":
      return "Ravel's default";
    case "builtin-name":
      return "Ravel takes it for the built-in of the same name";
    case "default-builtin":
      return "offered by default; the Agent SDK allows these itself";
    case "invisible":
      return "Ravel's client does not see it";
  }
}

function actionCell({ team }: Agent, backing: Backing): TableCell {
  switch (backing.kind) {
    case "plugin":
      return cell(relative(team.folder, backing.plugin.path), backing.action?.name.at ?? startOf(backing.plugin.path));
    case "office":
      return cell("Ravel's own");
    case "none":
      return { ...cell("none: approval fails"), isAlarming: true };
    case "unknown":
      return cell("not known");
  }
}
