import { isDeepStrictEqual } from "node:util";
import { ANY, type SavedCalls, type SavedStep } from "../../../schemas/calls";
import { REDACTED } from "../../../schemas/lock";
import type { SavedReport } from "../../../schemas/replay";
import type { TryResult } from "../../../schemas/try";
import { isWithin, nameOf } from "../../base/paths";
import { list, messageOf, quote } from "../../base/wording";
import { type Caller, callerNamed, folderOfCaller, nameOfCaller, projectOfCaller } from "../../model/calls/callers";
import { markVarying, plain, sentPartOf } from "../../model/calls/matching";
import { obstacleToSaving, outcomeOf, type StepOutcome } from "../../model/calls/steps";
import { Agent } from "../../model/team/team";
import { FILES } from "../../platform/files";
import { pluginCall } from "../../platform/ravel";
import type { MemoryContents } from "../host/memory";
import { ProviderError, type RunOptions } from "../run";
import { PluginProcesses } from "../try/context";
import { maskedForFile, maskedResult } from "../try/masking";
import { Player } from "./player";
import { judged } from "./replay";
import { callsOnDisk, editCalls } from "./store";

/** The memory with which a new step of this file starts. It throws for a file that could not take the step. */
export function memoryAfter(caller: Caller, path: string, options: RunOptions): Promise<MemoryContents> {
  return PluginProcesses.during("replay", async (processes) => {
    const calls = await callsFor(caller, path);
    return (await playerAtEnd(caller, path, calls, processes, options)).memory;
  });
}

/**
 * Appends a call that was made as a step. It is replayed first, to find the parts that vary from run to run, and to
 * tell at once if it will not pass. `hadMemory` says that the call started with `memoryAfter`.
 */
export async function saveCall(
  caller: Caller,
  tried: TryResult,
  path: string,
  hadMemory: boolean,
  given: RunOptions,
): Promise<SavedReport> {
  const options = { ...given, onInspector: undefined };
  const calls = await callsFor(caller, path);
  const env = tried.observed?.env ?? {};
  const recorded = stepOf(caller, tried);
  const local = tried.observed?.otherEffects.find(({ kind }) => kind === "file-write" || kind === "program");
  const unreplayed = (note: string): Rehearsed => ({ step: recorded, replays: false, notes: [note] });
  // A call that was really made is worth keeping, whatever becomes of its first replay.
  const { step, replays, notes } = local
    ? unreplayed(
        `The step was not replayed yet, because that would ${local.summary} again, for real. Run a replay to check it.`,
      )
    : await PluginProcesses.during("replay", async (processes) => {
        const player = await playerAtEnd(caller, path, calls, processes, options);
        return rehearse(player, { ...recorded, env }, calls.steps.length, hadMemory, options);
      }).catch((error: unknown) => unreplayed(`${FAILS} ${messageOf(error)}${maskingAdvice(env)}`));
  options.signal?.throwIfAborted();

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
  return { file: path, index, replays, notes };
}

interface Rehearsed extends Pick<SavedReport, "replays" | "notes"> {
  readonly step: SavedStep;
}

const FAILS = "The step does not pass a replay yet.";

/** Replays a new step twice: once to see what varies, and once to see that it then passes. */
async function rehearse(
  player: Player,
  recorded: SavedStep,
  index: number,
  hadMemory: boolean,
  options: RunOptions,
): Promise<Rehearsed> {
  const { memory } = player;
  const notes: string[] = [];
  const replayed = await player.play(recorded, index, options, { isLenient: true, allowsLocalEffects: false });
  const again = maskedForFile(outcomeOf(maskedResult(replayed, player.callerOf(recorded))));
  let step = recorded;
  if (again?.status === recorded.status) {
    const { result, memoryWrites } = again;
    const isSame = isDeepStrictEqual([result, memoryWrites], [recorded.result, recorded.memoryWrites]);
    if (!hadMemory && memory.length > 0 && !isSame) {
      notes.push("The saved result is that of a replay with the memory that this file's earlier steps leave.");
      step = { ...step, result, memoryWrites };
    }
    step = plain({ ...step, ...withMarks(step, again) });
  }
  if (JSON.stringify(step).includes(ANY))
    notes.push(`What came out differently in a replay, such as a time or a random id, is marked ${ANY}.`);
  player.memory = memory;
  const verdict = await judged(player, step, index, options, { allowsLocalEffects: false });
  const replays = verdict.problems.length === 0;
  const failure = replays ? [] : [`${FAILS} ${verdict.problems.join(" ")}${maskingAdvice(step.env ?? {})}`];
  return { step, replays, notes: [...notes, ...verdict.notes, ...failure] };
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

async function playerAtEnd(
  caller: Caller,
  path: string,
  calls: SavedCalls,
  processes: PluginProcesses,
  options: RunOptions,
): Promise<Player> {
  const player = new Player(projectOfCaller(caller), path, calls, processes, caller);
  for (const [index, step] of calls.steps.entries()) await player.passOver(step, index, options);
  return player;
}

function stepOf(caller: Caller, tried: TryResult): SavedStep {
  const [obstacle, outcome] = [obstacleToSaving(tried), outcomeOf(tried)];
  if (obstacle !== undefined || !outcome) throw new Error(`The call was not saved, because ${obstacle}`);
  const { tool, call, policy, status, dryRun, startedAt, runs } = tried;
  const { input, ...masked } = maskedForFile({ input: tried.input, ...outcome });
  return plain({
    ...nameOfCaller(caller),
    tool: call === pluginCall(tool) ? tool : call,
    input,
    approve: (policy === "ask" && status !== "proposed") || undefined,
    dryRun: dryRun || undefined,
    time: runs?.kind === "server" ? undefined : startedAt,
    ...masked,
  });
}

function withMarks(first: StepOutcome, second: StepOutcome): StepOutcome {
  const marked = <T>(ours: T, theirs: unknown): T => markVarying(ours, theirs) as T;
  // Requests that were sent side by side may start in another order.
  const others = [...(second.requests ?? [])];
  const take = (isFit: (request: (typeof others)[number]) => boolean): (typeof others)[number] | undefined =>
    others.some(isFit) ? others.splice(others.findIndex(isFit), 1)[0] : undefined;
  const twins = first.requests?.map((request) =>
    take((other) => isDeepStrictEqual(sentPartOf(request), sentPartOf(other))),
  );
  return {
    ...first,
    requests: first.requests?.map((request, index) => {
      const other = twins?.[index] ?? take(({ method }) => method === request.method);
      return other ? { ...request, ...marked(plain(sentPartOf(request)), other) } : request;
    }),
    memoryWrites: marked(first.memoryWrites, second.memoryWrites),
    result: marked(first.result, second.result),
    error: marked(first.error, second.error),
  };
}

function withEnv(step: SavedStep, env: Record<string, string>): SavedStep {
  const { policy, status, requests, memoryWrites, result, error, ...call } = step;
  // The outcome comes last.
  return plain({
    ...call,
    env: Object.keys(env).length > 0 ? env : undefined,
    policy,
    status,
    requests,
    memoryWrites,
    result,
    error,
  });
}

function maskingAdvice(env: Readonly<Record<string, string>>): string {
  const masked = Object.keys(env).filter((name) => env[name]?.includes(REDACTED));
  if (masked.length === 0) return "";
  return ` The value of ${list(masked)} was masked. If the code needs one of a certain form, write a made-up one under "env" in the file.`;
}
