import type { Command } from "commander";
import colors from "picocolors";
import { ACCESS_COLUMNS, type AccessTable } from "../../schemas/reports";
import type { Location } from "../base/location";
import { isWithin, parentOf } from "../base/paths";
import { quote } from "../base/wording";
import type { Engine } from "../engine";
import { type AgentAccess, agentAccess, type Decision } from "../reports/access";
import { accessMarkdown } from "../reports/access-markdown";
import { accessTable } from "../reports/access-table";
import type { Agent } from "../model/team/team";
import { formatOption, openEngine, printJson, refusal, shown } from "./shell";

const tablesOf = (agents: readonly AgentAccess[]): AccessTable<Location>[] =>
  agents.map((access) => accessTable(access, shown(access.agent.folder)));

const PRINTERS = {
  text: (agents: readonly AgentAccess[]): void => console.log(tablesOf(agents).map(aligned).join("\n\n")),
  json: (agents: readonly AgentAccess[]): void => printJson({ agents: agents.map(agentJson) }),
  markdown: (agents: readonly AgentAccess[]): void => console.log(accessMarkdown(tablesOf(agents)).trimEnd()),
};

export function addAccessCommand(program: Command): void {
  program
    .command("access")
    .description("show which tools each agent may call, under which policy, and why")
    .argument("[path]", "a project, a team or an agent (default: the working directory)")
    .addOption(formatOption(Object.keys(PRINTERS)))
    .action((path: string | undefined, { format }: { format: keyof typeof PRINTERS }) => {
      const engine = openEngine(path === undefined ? [] : [path]);
      const agents = agentsAskedAbout(engine);
      if (agents.length === 0) {
        const error = refusal(engine) ?? `Found no Ravel agent in ${quote(path ?? ".")}.`;
        if (format === "json") printJson({ agents, error });
        throw new Error(error);
      }
      PRINTERS[format](agents.map(agentAccess));
    });
}

/** A file stands for the folder that it is in. */
function agentsAskedAbout(engine: Engine): Agent[] {
  const folders = engine.paths.map((path) => (engine.files.read(path) ? parentOf(path) : path));
  return engine
    .projects()
    .flatMap(({ teams }) => teams.flatMap(({ agents }) => agents))
    .filter((agent) => folders.some((folder) => isWithin(folder, agent.folder)));
}

function aligned({ agent, warning, rows }: AccessTable<Location>): string {
  const widths = ACCESS_COLUMNS.map((title, column) =>
    rows.reduce((widest, row) => Math.max(widest, row[column]?.text.length ?? 0), title.length),
  );
  const padded = (text: string, column: number): string =>
    column === widths.length - 1 ? text : text.padEnd(widths[column] ?? 0);
  const lines = rows.map((row) =>
    row.map(({ text, isAlarming }, column) => (isAlarming ? colors.red : String)(padded(text, column))).join("  "),
  );
  return [
    colors.bold(agent.text),
    ...(warning ? [colors.yellow(warning)] : []),
    colors.dim(rows.length > 0 ? ACCESS_COLUMNS.map(padded).join("  ") : "No tools."),
    ...lines,
  ].join("\n  ");
}

function agentJson({ agent, name, isComplete, tools, drifted, unsynced }: AgentAccess): object {
  return {
    id: agent.id,
    name: name ?? null,
    team: shown(agent.team.folder),
    folder: shown(agent.folder),
    complete: isComplete && drifted.length === 0,
    tools: tools.map(({ action, safety, ...tool }) => ({
      name: tool.name,
      family: tool.family,
      server: tool.server ?? null,
      ...decisionJson(tool),
      grant: tool.grant?.name.value ?? null,
      action: action ? { kind: action.kind, file: action.kind === "plugin" ? shown(action.plugin.path) : null } : null,
      safety: { class: safety.class, source: safety.source },
      ungated: tool.isUngated,
      sdkAllows: tool.sdkAllows ?? null,
    })),
    driftedServers: drifted,
    unsyncedServers: unsynced.map(({ server, ...decision }) => ({
      name: server.name,
      state: server.contract ? "stale" : "never-synced",
      ...decisionJson(decision),
    })),
  };
}

function decisionJson({ policy, reason }: Decision): object {
  return { policy: policy ?? null, reason };
}
