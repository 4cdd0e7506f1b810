/** An agent's access in words: the one table that the terminal, Markdown and the editor all show. */
import type { AccessCell, AccessTable } from "../../schemas/access-table";
import { type Location, startOf } from "../base/location";
import { relative } from "../base/paths";
import { maskSecrets } from "../base/secrets";
import { list, printable, quote } from "../base/wording";
import type { SafetyClass } from "../model/access/safety-class";
import { qualifyEffect } from "../model/access/verdict-words";
import type { JudgedTool } from "../model/access/verdicts";
import type { Backing } from "../model/team/actions";
import type { Agent } from "../model/team/team";
import type { AgentAccess, Decision, ToolEntry } from "./access";

type TableCell = AccessCell<Location>;

const FAMILIES = { builtin: "built-in", office: "office", memory: "memory", plugin: "plugin", unknown: "not synced" };
const SOURCES = { declared: " (declared)", hint: " (server's hint)", runtime: "", none: "" };

/** Words for an agent's folder and for a place in a file, as the reader knows them. */
export interface Labels {
  agent(agent: Agent): string;
  place(at: Location): string;
}

export function accessTable(
  { agent, name, isComplete, tools, drifted, unsynced }: AgentAccess,
  labels: Labels,
): AccessTable<Location> {
  const label = labels.agent(agent);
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
    action ? actionCell(agent, action) : cell(""),
    family === "unknown" ? cell("not known") : safetyCell(safety, isUngated),
    judged ? verdictCell(judged, labels) : cell(""),
  ];
}

function decisionCells(decision: Decision, isAlarming: boolean, sdkAllows?: string): TableCell[] {
  const exception = sdkAllows === undefined ? "" : `; the Agent SDK itself allows ${sdkAllows}`;
  return [
    { ...cell(decision.policy ?? "not known"), isAlarming },
    cell(reasonOf(decision) + exception, decision.decidedAt),
  ];
}

function reasonOf({ policy, reason, grant }: Decision): string {
  if (policy === undefined) return "tools.json has a fault";
  switch (reason) {
    case "grant":
      return `grant ${grant?.name.value ?? ""}`;
    case "default-policy":
      return "defaultPolicy";
    case "runtime-default":
      return "Ravel's default";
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

function safetyCell({ class: level, source, field }: SafetyClass, isUngated: boolean): TableCell {
  const text = (level === "external" ? "external write" : level) + SOURCES[source];
  return { ...cell(isUngated ? `${text}, runs without approval` : text, field?.at), isAlarming: isUngated };
}

function verdictCell({ verdict, effects, unread }: JudgedTool, labels: Labels): TableCell {
  const detail = (text: string, at: Location): TableCell => cell(`${text} at ${labels.place(at)}`, at);
  return {
    text: verdict,
    isAlarming: verdict === "contradicted",
    details: [
      ...effects.map((effect) => detail(`${effect.summary} (${qualifyEffect(effect)})`, effect.at)),
      ...unread.map(({ message, at }) => detail(`not read: ${message}`, at)),
    ],
  };
}

function cell(text: string, at?: Location): TableCell {
  return { text: printable(maskSecrets(text).replace(/\s/g, " ")), at };
}
