import { type Command, InvalidArgumentError } from "commander";
import type { TryResult } from "../../schemas/try";
import { type Agent, didYouMean, type Engine, list, messageOf, nearMiss, parentOf, quote } from "../engine";
import { likelyCallers, runTry } from "../engine/try";
import { printTry } from "./formats/try";
import { printJson } from "./output";
import { type RunFlags, shownPlace, timeoutOption, withRunOptions } from "./run-options";
import { EXIT, formatOption, openEngine, refusal, shown } from "./shell";

interface TryFlags extends RunFlags {
  readonly agent?: string;
  readonly input?: unknown;
  readonly approve?: boolean;
  readonly allowWrites?: boolean;
}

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
    .description("call one plugin or MCP tool as an agent would, with no model (this is not a sandbox)")
    .argument("<tool>", "its bare name, or mcp__server__tool")
    .argument("[path]", "a team's or an agent's folder (default: the working directory)")
    .option("--agent <id>", "the agent's path from the team's root, or . for the root")
    .option("--input <json>", "the tool's input (default: a sample made from its schema)", parseInput)
    .option("--approve", "approve the proposal of a tool that is granted ask")
    .option(
      "--allow-writes",
      "run a tool that is not known to be read-only, and send its PUT, PATCH and DELETE requests",
    )
    .addOption(timeoutOption())
    .addOption(formatOption(["text", "json"]))
    .action(tryTool);
}

async function tryTool(tool: string, path: string | undefined, flags: TryFlags): Promise<void> {
  try {
    const engine = openEngine(path === undefined ? [] : [path]);
    const reason = refusal(engine);
    if (reason !== undefined) throw new Error(reason);
    const agents = agentsIn(engine);
    const agent = flags.agent === undefined ? agentWith(tool, agents, engine) : agentNamed(flags.agent, agents);
    const result = await withRunOptions(engine, flags, (options) => runTry(agent, tool, flags, options));
    (flags.format === "json" ? printJson : printTry)({ ...result, location: shownPlace(result.location) });
    process.exitCode = result.isCancelled
      ? EXIT.couldNotRun
      : result.violations.length > 0
        ? EXIT.failed
        : EXITS[result.status];
  } catch (error) {
    if (flags.format === "json") printJson({ status: "failed", tool, error: messageOf(error) });
    throw error;
  }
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

/** The agent whose folder was given, if it has the tool; else the only one that has it, or may. */
function agentWith(tool: string, agents: readonly Agent[], engine: Engine): Agent {
  const likely = likelyCallers(tool, agents);
  const given = likely.find(({ folder }) => engine.paths.includes(folder));
  const [agent, ...others] = given ? [given] : likely;
  if (!agent) throw new Error("There is no Ravel agent here to call the tool as.");
  if (others.length === 0) return agent;
  throw new Error(
    `Several agents may have ${quote(tool)}. Choose with --agent: ${list(likely.map(labelOf).map(quote), "or", 10)}.`,
  );
}

function labelOf({ id }: Agent): string {
  return id || ".";
}
