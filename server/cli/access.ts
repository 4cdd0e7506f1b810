import type { Command } from "commander";
import colors from "picocolors";
import { ACCESS_COLUMNS, type AccessTable } from "../../schemas/access-table";
import { type Engine, type Location, maskSecrets, quote } from "../engine";
import {
  accessLabels,
  accessMarkdown,
  accessTable,
  agentAccess,
  type AgentAccess,
  agentsAskedAbout,
  type Decision,
  type JudgedTool,
} from "../engine/access";
import { printedNote } from "./formats/result";
import { formatOption, openEngine, printJson, refusal, shown } from "./shell";

type Printer = (agents: readonly AgentAccess[], engine: Engine) => void;

const PRINTERS = {
  text: (agents, engine) => console.log(tablesOf(agents, engine).map(aligned).join("\n\n")),
  json: (agents, engine) => printJson({ agents: agents.map((agent) => agentJson(agent, engine)) }),
  markdown: (agents, engine) => console.log(accessMarkdown(tablesOf(agents, engine)).trimEnd()),
} satisfies Record<string, Printer>;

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
      PRINTERS[format](agents.map(agentAccess), engine);
    });
}

function tablesOf(agents: readonly AgentAccess[], engine: Engine): AccessTable<Location>[] {
  const labels = accessLabels(engine, shown);
  return agents.map((access) => accessTable(access, labels));
}

function aligned({ agent, warning, rows }: AccessTable<Location>): string {
  const widths = ACCESS_COLUMNS.map((title, column) =>
    rows.reduce((widest, row) => Math.max(widest, row[column]?.text.length ?? 0), title.length),
  );
  const padded = (text: string, column: number): string =>
    column === widths.length - 1 ? text : text.padEnd(widths[column] ?? 0);
  const lines = rows.flatMap((row) => [
    row
      .map(({ text, isAlarming }, column) => (isAlarming ? colors.red : String)(padded(text, column)))
      .join("  ")
      .trimEnd(),
    ...row.flatMap(({ details = [] }) => details.map(({ text }) => colors.dim(`  ${text}`))),
  ]);
  return [
    colors.bold(agent.text),
    ...(warning ? [colors.yellow(warning)] : []),
    colors.dim(rows.length > 0 ? ACCESS_COLUMNS.map(padded).join("  ") : "No tools."),
    ...lines,
  ].join("\n  ");
}

function agentJson({ agent, name, isComplete, tools, drifted, unsynced }: AgentAccess, engine: Engine): object {
  return {
    id: agent.id,
    name: name ?? null,
    team: shown(agent.team.folder),
    folder: shown(agent.folder),
    complete: isComplete && drifted.length === 0,
    tools: tools.map(({ action, safety, judged, ...tool }) => ({
      name: tool.name,
      family: tool.family,
      server: tool.server ?? null,
      ...decisionJson(tool),
      grant: tool.grant?.name.value ?? null,
      action: action ? { kind: action.kind, file: action.kind === "plugin" ? shown(action.plugin.path) : null } : null,
      safety: { class: safety.class, source: safety.source, ...(judged && verdictJson(judged, engine)) },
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

function verdictJson({ verdict, effects, unread }: JudgedTool, engine: Engine): object {
  return {
    verdict,
    effects: effects.map(({ summary, at, intent, scope, evidence }) => ({
      ...printedNote(engine, { message: maskSecrets(summary), at }),
      intent,
      scope,
      evidence,
    })),
    unread: unread.map(({ message, at, packageCall }) => ({
      ...printedNote(engine, { message: maskSecrets(message), at }),
      package: packageCall?.package ?? null,
      call: packageCall?.pattern ?? null,
    })),
  };
}

function decisionJson({ policy, reason }: Decision): object {
  return { policy: policy ?? null, reason };
}
