import { type Command, Option } from "commander";
import type { AccessTable } from "../../schemas/access-table";
import { type Engine, type Location, quote } from "../engine";
import {
  accessLabels,
  accessMarkdown,
  accessTables,
  agentAccess,
  agentsAskedAbout,
  definitionsAskedAbout,
  serversAskedAbout,
} from "../engine/access";
import { type ChangesOptions, FAIL_ON, printAccessChanges } from "./access-changes";
import { agentJson, definitionJson, serverJson } from "./formats/access-json";
import { alignedTable } from "./formats/access-text";
import { print, printJson } from "./output";
import { formatOption, openEngine, refusal, shown } from "./shell";

type AccessOptions = Omit<ChangesOptions, "base"> & { readonly base?: string };

const PRINTERS = {
  text: (engine) => print(Array.from(tablesOf(engine), alignedTable).join("\n\n")),
  json: (engine) =>
    printJson({
      agents: agentsAskedAbout(engine).map((agent) => agentJson(agentAccess(agent), engine)),
      definitions: Array.from(definitionsAskedAbout(engine), (access) => definitionJson(access, engine)),
      servers: serversAskedAbout(engine).map((server) => serverJson(server, engine)),
    }),
  markdown: (engine) => print(accessMarkdown([...tablesOf(engine)]).trimEnd()),
} satisfies Record<string, (engine: Engine) => void>;

export function addAccessCommand(program: Command): void {
  program
    .command("access")
    .description(
      "show which tools each agent may call and each definition or MCP server gives, or what changed since a git ref",
    )
    .argument("[path]", "a project, a team, an agent, a definition or a server (default: the working directory)")
    .addOption(formatOption(Object.keys(PRINTERS)))
    .option("--base <ref>", "show only what changed since the last commit shared with this branch, tag or commit")
    .addOption(new Option("--fail-on <changes>", "with --base, exit with 1 on such changes").choices(FAIL_ON))
    .action(async (path: string | undefined, { base, ...options }: AccessOptions) => {
      const { format, failOn } = options;
      const engine = openEngine(path === undefined ? [] : [path]);
      if (base !== undefined) {
        process.exitCode = await printAccessChanges(engine, { base, ...options });
        return;
      }
      if (failOn) throw new Error("--fail-on needs --base, to say what to compare with.");
      if (
        agentsAskedAbout(engine).length + serversAskedAbout(engine).length === 0 &&
        definitionsAskedAbout(engine).next().done
      ) {
        const error =
          refusal(engine) ?? `Found no Ravel agent, RevoEngine definition or MCP server in ${quote(path ?? ".")}.`;
        if (format === "json") printJson({ agents: [], error });
        throw new Error(error);
      }
      PRINTERS[format](engine);
    });
}

function tablesOf(engine: Engine): Iterable<AccessTable<Location>> {
  return accessTables(engine, accessLabels(engine, shown));
}
