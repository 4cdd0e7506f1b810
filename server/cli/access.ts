import type { Command } from "commander";
import type { AccessTable } from "../../schemas/access-table";
import { type Engine, type Location, quote } from "../engine";
import {
  accessLabels,
  accessMarkdown,
  accessTables,
  agentAccess,
  agentsAskedAbout,
  definitionsAskedAbout,
} from "../engine/access";
import { agentJson, definitionJson } from "./formats/access-json";
import { alignedTable } from "./formats/access-text";
import { print, printJson } from "./output";
import { formatOption, openEngine, refusal, shown } from "./shell";

const PRINTERS = {
  text: (engine) => print(tablesOf(engine).map(alignedTable).join("\n\n")),
  json: (engine) =>
    printJson({
      agents: agentsAskedAbout(engine).map((agent) => agentJson(agentAccess(agent), engine)),
      definitions: Array.from(definitionsAskedAbout(engine), (access) => definitionJson(access, engine)),
    }),
  markdown: (engine) => print(accessMarkdown(tablesOf(engine)).trimEnd()),
} satisfies Record<string, (engine: Engine) => void>;

export function addAccessCommand(program: Command): void {
  program
    .command("access")
    .description("show which tools each agent may call and each definition gives, or what changed since a git ref")
    .argument("[path]", "a project, a team, an agent or a definition (default: the working directory)")
    .addOption(formatOption(Object.keys(PRINTERS)))
    .action((path: string | undefined, { format }: { format: keyof typeof PRINTERS }) => {
      const engine = openEngine(path === undefined ? [] : [path]);
      if (agentsAskedAbout(engine).length === 0 && definitionsAskedAbout(engine).next().done) {
        const error = refusal(engine) ?? `Found no Ravel agent and no RevoEngine definition in ${quote(path ?? ".")}.`;
        if (format === "json") printJson({ agents: [], error });
        throw new Error(error);
      }
      PRINTERS[format](engine);
    });
}

function tablesOf(engine: Engine): AccessTable<Location>[] {
  return [...accessTables(engine, accessLabels(engine, shown))];
}
