import { access, constants } from "node:fs/promises";
import { existsSync } from "node:fs";
import { ANY, type SavedCalls, type SavedStep } from "../../../schemas/calls";
import type { SavedReport } from "../../../schemas/replay";
import { isWithin, nameOf, upward } from "../../base/paths";
import { messageOf, quote } from "../../base/wording";
import { type Caller, callerNamed, folderOfCaller, nameOfCaller, projectOfCaller } from "../../model/calls/callers";
import { plain } from "../../model/calls/matching";
import { obstacleToSaving, outcomeOf } from "../../model/calls/steps";
import { Agent } from "../../model/team/team";
import { FILES } from "../../platform/files";
import { pluginCall } from "../../platform/ravel";
import type { MemoryContents } from "../host/ravel/memory";
import { ProviderError, type RunOptions } from "../run";
import { PluginProcesses } from "../try/context";
import type { MadeCall } from "../try/run";
import { Placeholders } from "./placeholders";
import { Player } from "./player";
import { rehearse } from "./rehearsal";
import { TrialReplays } from "./rehearsal/trial-replays";
import { callsOnDisk, editCalls } from "./store";

/** The memory with which a new step of this file starts. It throws for a file that could not take the step. */
export function memoryAfter(caller: Caller, path: string, options: RunOptions): Promise<MemoryContents> {
  return withPlayer(caller, path, options, async (player, { steps }) => {
    if (steps.some(({ memoryWrites }) => memoryWrites?.length)) await player.runToEnd(caller, options);
    else await player.rewind(caller);
    return player.memory;
  });
}

/** Appends a call that was made as a step, if that step passes a replay. */
export async function saveCall(call: MadeCall, path: string, given: RunOptions): Promise<SavedReport> {
  const { caller } = call;
  const options = { ...given, onInspector: undefined };
  const { step, masked, ...report } = await withPlayer(caller, path, options, async (player, { steps, env = {} }) => {
    try {
      return await rehearse(new TrialReplays(player, call, steps.length, options), stepOf(call), env);
    } catch (error) {
      options.signal?.throwIfAborted();
      throw new Error(`The call was not saved, because ${messageOf(error)}`, { cause: error });
    }
  });
  const { env = {} } = step;
  let index = 0;
  await editCalls(projectOfCaller(caller), path, (now) => {
    index = now.steps.length;
    const own = Object.entries(env).filter(([name, value]) => now.env?.[name] !== value);
    // A variable that is added for the whole file could change its earlier steps.
    if (index > 0 || own.length === 0) return [[["steps", -1], withEnv(step, Object.fromEntries(own))]];
    return [
      [["env"], { ...now.env, ...env }],
      [["steps", -1], withEnv(step, {})],
    ];
  });
  return { file: path, index, ...report, masked: [...new Set(masked)].sort(), freed: freedIn(step, "") };
}

async function withPlayer<T>(
  caller: Caller,
  path: string,
  { nodePath }: RunOptions,
  use: (player: Player, calls: SavedCalls) => Promise<T>,
): Promise<T> {
  const calls = await callsFor(caller, path);
  return PluginProcesses.during({ isReplay: true, nodePath }, (processes) =>
    use(new Player(projectOfCaller(caller), path, calls, processes), calls),
  );
}

async function callsFor(caller: Caller, path: string): Promise<SavedCalls> {
  const project = projectOfCaller(caller);
  if (!path.endsWith(FILES.callsSuffix))
    throw new Error(
      `A file of saved calls must have a name that ends in ${FILES.callsSuffix}, so that replay finds it.`,
    );
  if (!isWithin(project.root, path) || !isMeant(caller, path)) {
    const folder = folderOfCaller(caller);
    throw new Error(
      `A replay of ${quote(nameOf(path))} would not find what it calls from there. Save it in or below ${folder}.`,
    );
  }
  const folder = upward(path).slice(1).find(existsSync) ?? project.root;
  await access(folder, constants.W_OK).catch((cause: unknown) => {
    throw new Error(`The folder ${folder} cannot be written, so no call can be saved there.`, { cause });
  });
  try {
    return (await callsOnDisk(path)).calls;
  } catch (error) {
    const line = error instanceof ProviderError && error.location ? `, line ${error.location.line}` : "";
    throw new Error(`${nameOf(path)}${line}: ${messageOf(error)} Mend the file, or save to another.`, { cause: error });
  }
}

function isMeant(caller: Caller, path: string): boolean {
  return !(caller instanceof Agent) || callerNamed(caller.team.project, path, nameOfCaller(caller)) === caller;
}

/** It still holds the call's secrets. */
function stepOf({ caller, unmasked: tried, shown, scratch }: MadeCall): SavedStep {
  const [obstacle, outcome] = [obstacleToSaving(shown), outcomeOf(tried)];
  if (obstacle !== undefined || !outcome) throw new Error(obstacle);
  const { tool, call, input, policy, status, dryRun, startedAt, runs, observed } = tried;
  return new Placeholders(projectOfCaller(caller).root, scratch).collapse(
    plain({
      ...nameOfCaller(caller),
      tool: call === pluginCall(tool) ? tool : call,
      input,
      approve: (policy === "ask" && status !== "proposed") || undefined,
      dryRun: dryRun || undefined,
      time: runs?.kind === "server" ? undefined : startedAt,
      env: observed?.env,
      ...outcome,
    }),
  );
}

function withEnv(step: SavedStep, env: Record<string, string>): SavedStep {
  const { policy, status, heldBack, requests, memoryWrites, result, error, ...call } = step;
  // The outcome comes last.
  const outcome = { policy, status, heldBack, requests, memoryWrites, result, error };
  return plain({ ...call, env: Object.keys(env).length > 0 ? env : undefined, ...outcome });
}

function freedIn(value: unknown, path: string): string[] {
  if (typeof value === "string") return value.includes(ANY) ? [path] : [];
  return Object.entries(Object(value) as object).flatMap(([key, item]) =>
    freedIn(item, Array.isArray(value) ? `${path}[${key}]` : path ? `${path}.${key}` : key),
  );
}
