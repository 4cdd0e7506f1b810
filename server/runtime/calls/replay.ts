import { isDeepStrictEqual } from "node:util";
import type { FileReplay, StepReplay } from "../../../schemas/replay";
import { nameOf } from "../../base/paths";
import { messageOf } from "../../base/wording";
import type { CallsEdit } from "../../model/calls/migration";
import { OUTCOME_KEYS, type StepOutcome, titleOf } from "../../model/calls/steps";
import type { Project } from "../../model/team/project";
import { ProviderError, type RunOptions } from "../run";
import { PluginProcesses } from "../try/context";
import { replayStep } from "./comparison";
import { Player } from "./player";
import { callsOnDisk, editCalls } from "./store";

export interface ReplayTarget {
  readonly project: Project;
  readonly path: string;
  /** The indexes of the steps to run. All of them if absent. */
  readonly steps?: readonly number[];
}

export interface ReplayOptions extends RunOptions {
  /** Saves each new outcome that needs no new answer. */
  readonly update?: boolean;
  /** Files and subprocesses are real, except in a dry-run step. */
  readonly allowWrites?: boolean;
  readonly onStep?: (path: string, step: StepReplay) => void;
}

/** Runs saved calls under today's policy and code, with no network and no credential. */
export function replayCalls(targets: readonly ReplayTarget[], options: ReplayOptions): Promise<FileReplay[]> {
  return PluginProcesses.during({ ...options, isReplay: true }, async (processes) => {
    const files: FileReplay[] = [];
    for (const target of targets) {
      if (processes.wasLeftByDebugger) break;
      options.onProgress?.({ waitingFor: nameOf(target.path), done: files.length, total: targets.length });
      try {
        files.push({ file: target.path, steps: await replayFile(target, processes, options) });
      } catch (error) {
        options.signal?.throwIfAborted();
        const location = error instanceof ProviderError ? error.location : undefined;
        files.push({ file: target.path, error: messageOf(error), location, steps: [] });
      }
    }
    return files;
  });
}

async function replayFile(
  target: ReplayTarget,
  processes: PluginProcesses,
  options: ReplayOptions,
): Promise<StepReplay[]> {
  const { project, path } = target;
  const { file, document, calls } = await callsOnDisk(path);
  const player = new Player(project, path, calls, processes);
  await player.rewind();
  const written = document.root.get("steps").items();
  let [line, counted] = [1, 0];
  const wanted = new Set(target.steps ?? calls.steps.keys());
  const replays: StepReplay[] = [];
  const accepted = new Map<number, StepOutcome>();
  for (const [index, step] of calls.steps.entries()) {
    if (replays.length === wanted.size) break;
    if (!wanted.has(index)) {
      await player.passOver(step, index, options);
      continue;
    }
    const started = performance.now();
    const { acceptable, ...comparison } = await replayStep(player, step, index, options);
    options.signal?.throwIfAborted();
    if (options.update && acceptable) accepted.set(index, acceptable);
    const start = written[index]?.at.start ?? counted;
    line += file.text.slice(counted, start).split("\n").length - 1;
    counted = start;
    const replay: StepReplay = {
      index,
      line,
      title: titleOf(step),
      status: comparison.problems.length === 0 ? "passed" : accepted.has(index) ? "updated" : "failed",
      ...comparison,
      isUpdatable: acceptable && true,
      durationMs: Math.round(performance.now() - started),
    };
    replays.push(replay);
    options.onStep?.(path, replay);
    if (processes.wasLeftByDebugger) break;
  }
  if (accepted.size === 0) return replays;
  await editCalls(project, path, ({ steps }) =>
    [...accepted].flatMap(([index, outcome]) => {
      const step = steps[index];
      if (!step || !isDeepStrictEqual(step, calls.steps[index]))
        throw new Error("The file was edited during the replay, so it was not updated. Run the replay again.");
      const changed = OUTCOME_KEYS.filter((key) => !isDeepStrictEqual(step[key], outcome[key]));
      return changed.map((key): CallsEdit => [["steps", index, key], outcome[key]]);
    }),
  );
  return replays;
}
