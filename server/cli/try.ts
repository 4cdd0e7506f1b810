import { type Command, InvalidArgumentError, Option } from "commander";
import type { SavedReport } from "../../schemas/replay";
import type { TryRequest, TryResult } from "../../schemas/try";
import {
  type Agent,
  canonical,
  didYouMean,
  type Engine,
  list,
  messageOf,
  nearMiss,
  parentOf,
  printable,
  quote,
} from "../engine";
import {
  type Caller,
  type CallerChoice,
  callOfProposal,
  likelyCallers,
  runTry,
  saveCall,
  serverDefinitions,
} from "../engine/try";
import { printTry } from "./formats/try";
import { printError, printJson } from "./output";
import { type RunFlags, shownPlace, timeoutOption, withRunOptions } from "./run-options";
import { EXIT, formatOption, openEngine, refusal, shown } from "./shell";

interface TryFlags extends RunFlags {
  readonly agent?: string;
  readonly definition?: string;
  readonly proposal?: string;
  readonly input?: unknown;
  readonly approve?: boolean;
  readonly allowWrites?: boolean;
  readonly dryRun?: boolean;
  readonly save?: string;
  readonly inspect?: boolean;
}

type Definitions = ReturnType<typeof serverDefinitions>;

const ONLY_SERVERS = "The tools of other kinds of definition run only on a RevoEngine instance.";

const EXITS: Record<TryResult["status"], number> = {
  ok: EXIT.ok,
  proposed: EXIT.ok,
  failed: EXIT.failed,
  held: EXIT.failed,
  denied: EXIT.failed,
  "invalid-input": EXIT.couldNotRun,
  "needs-confirmation": EXIT.couldNotRun,
};

export function addTryCommand(program: Command): void {
  program
    .command("try")
    .description("call one plugin or MCP tool as an agent would, with no model, and hold back whatever writes")
    .argument("[tool]", "its bare name, or mcp__server__tool; left out with --proposal")
    .argument("[path]", "a team's or an agent's folder, or a definition (default: the working directory)")
    .option("--agent <id>", "the agent's path from the team's root, or . for the root")
    .addOption(
      new Option("--definition <id>", "call it through this RevoEngine mcp_server definition").conflicts("agent"),
    )
    .option("--input <json>", "the tool's input (default: a sample made from its schema)", parseInput)
    .addOption(
      new Option(
        "--proposal <id>",
        "repeat a proposal from .ravel/ as if approved; a dry run unless --allow-writes",
      ).conflicts(["agent", "definition", "input"]),
    )
    .option("--approve", "approve the proposal of a tool that is granted ask")
    .option("--allow-writes", "hold nothing back; with --dry-run, allow only files and subprocesses")
    .option("--dry-run", "run a tool that writes too, and show its first write instead of sending it")
    .option("--save <file>", "add the call as a step to a *.calls.json file, for `plugwright replay`")
    .option("--inspect", "wait for a debugger before the plugin loads, and set no timeout")
    .addOption(timeoutOption())
    .addOption(formatOption(["text", "json"]))
    .action(tryTool);
}

async function tryTool(first: string | undefined, second: string | undefined, flags: TryFlags): Promise<void> {
  const [named, path] = flags.proposal === undefined || second !== undefined ? [first, second] : [undefined, first];
  try {
    if ((named === undefined) === (flags.proposal === undefined))
      throw new Error("Name either a tool, or a proposal with --proposal.");
    const engine = openEngine(path === undefined ? [] : [path]);
    // To list the project's files takes reading its code, which is better done while the plugin's process starts.
    const reason = agentsIn(engine).length > 0 ? undefined : refusal(engine);
    if (reason !== undefined) throw new Error(reason);
    const { choice, tool, request } = wantedCall(engine, named ?? "", flags);
    const file = flags.save === undefined ? undefined : canonical(flags.save);
    await withRunOptions(engine, flags, async (options) => {
      const onInspector = flags.inspect ? announceInspector : undefined;
      const call = await runTry(choice, tool, request, { ...options, onInspector }, file);
      // The call was made, so it is reported even if it cannot be saved.
      const saving = file === undefined ? undefined : saveCall(call, file, options);
      report(call.shown, await saving?.catch((error: unknown) => messageOf(error)), flags);
    });
  } catch (error) {
    if (flags.format === "json") printJson({ status: "failed", tool: named, error: messageOf(error) });
    throw error;
  }
}

function wantedCall(
  engine: Engine,
  tool: string,
  flags: TryFlags,
): { choice: CallerChoice; tool: string; request: TryRequest } {
  if (flags.proposal === undefined) {
    const choice = { likelyPlugin: likelyPlugin(flags, engine), caller: () => callerFor(tool, flags, engine) };
    return { choice, tool, request: flags };
  }
  const { agent, request, ...call } = callOfProposal(
    [...new Set(agentsIn(engine).map(({ team }) => team))],
    flags.proposal,
  );
  const { allowWrites, dryRun = !allowWrites } = flags;
  return {
    ...call,
    choice: { likelyPlugin: agent.plugin, caller: () => agent },
    request: { ...request, allowWrites, dryRun },
  };
}

function announceInspector(url: string): void {
  printError(
    `Waiting for a debugger at ${url}. Attach one, such as VS Code's "Attach to Node Process" or chrome://inspect.`,
  );
}

/** `saving` is a text when it failed. */
function report(result: TryResult, saving: SavedReport | string | undefined, { format }: TryFlags): void {
  const stack = result.stack?.map((frame) => ({ ...frame, file: shown(frame.file) }));
  const tried = { ...result, location: shownPlace(result.location), stack };
  const saved = typeof saving === "object" ? { ...saving, file: shown(saving.file) } : undefined;
  const saveError = typeof saving === "string" ? saving : undefined;
  if (format === "json") printJson({ ...tried, saved, saveError });
  else printTry(tried, saved);
  if (saveError !== undefined) printError(`plugwright: ${printable(saveError)}`);
  process.exitCode = saveError === undefined ? exitFor(result) : EXIT.couldNotRun;
}

function exitFor({ isCancelled, violations, status, dryRun, held }: TryResult): number {
  if (isCancelled) return EXIT.couldNotRun;
  if (violations.length > 0) return EXIT.failed;
  return dryRun && held && status === "held" ? EXIT.ok : EXITS[status];
}

function likelyPlugin({ agent, definition }: TryFlags, engine: Engine): Agent["plugin"] {
  if (definition !== undefined) return undefined;
  const agents = agentsIn(engine);
  return (agent === undefined ? agents.find(({ plugin }) => plugin) : agentNamed(agent, agents))?.plugin;
}

function callerFor(tool: string, { agent, definition }: TryFlags, engine: Engine): Caller {
  const agents = agentsIn(engine);
  if (agent !== undefined) return agentNamed(agent, agents);
  const definitions = engine
    .projects()
    .flatMap(serverDefinitions)
    .filter((each) => engine.isAskedAbout(each.definition.path));
  if (definition === undefined) return callerWith(tool, agents, definitions, engine);
  const [named, other] = definitions.filter(({ id }) => id === definition);
  if (other) throw new Error(`Several projects have the definition ${quote(definition)}. Give its file as the path.`);
  if (named) return named;
  const meant = nearMiss(
    definition,
    definitions.map(({ id }) => id),
  );
  throw new Error(`No "mcp_server" definition has the id ${quote(definition)}.${didYouMean(meant)} ${ONLY_SERVERS}`);
}

function parseInput(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InvalidArgumentError(`It must be JSON, such as '{"id": "42"}'.`);
  }
}

/** A file stands for the folder that it is in. */
function agentsIn(engine: Engine): Agent[] {
  const agents = engine.agents();
  const holders = agents.filter(({ folder }) =>
    engine.paths.some((path) => engine.files.read(path) && parentOf(path) === folder),
  );
  return [
    ...new Set([
      ...holders.flatMap((holder) => holder.subtree()),
      ...agents.filter(({ folder }) => engine.isAskedAbout(folder)),
    ]),
  ];
}

function agentNamed(id: string, agents: readonly Agent[]): Agent {
  const wanted = id.replace(/^\.\/|\/$/g, "") || ".";
  const byId = agents.filter((agent) => labelOf(agent) === wanted);
  const [agent, ...others] = byId.length > 0 ? byId : agents.filter(({ folder }) => shown(folder) === wanted);
  if (agent && others.length === 0) return agent;
  if (agent) throw new Error(`Several teams have the agent ${quote(id)}. Give one team's folder as the path.`);
  const ids = agents.map(labelOf);
  throw new Error(
    `No agent has the id ${quote(id)}.${didYouMean(nearMiss(id, ids)) || ` The agents are ${list(ids.map(quote), "and", 10)}.`}`,
  );
}

/** The agent whose folder, or the definition whose file, was given; else the only one that has the tool, or may. */
function callerWith(tool: string, agents: readonly Agent[], definitions: Definitions, engine: Engine): Caller {
  const likely = likelyCallers(tool, agents, definitions);
  const given =
    definitions.find(({ definition }) => engine.paths.includes(definition.path)) ??
    likely.find((each) => "folder" in each && engine.paths.includes(each.folder));
  const [caller, ...others] = given ? [given] : likely;
  if (!caller) throw new Error(`There is no Ravel agent and no "mcp_server" definition here. ${ONLY_SERVERS}`);
  if (others.length === 0) return caller;
  const noun = "folder" in caller ? "agent" : "definition";
  throw new Error(
    `Several ${noun}s may have ${quote(tool)}. Choose with --${noun}: ${list(likely.map(labelOf).map(quote), "or", 10)}.`,
  );
}

function labelOf({ id }: Caller): string {
  return id || ".";
}
