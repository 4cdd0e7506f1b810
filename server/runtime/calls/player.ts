import type { SavedCalls, SavedStep } from "../../../schemas/calls";
import { REDACTED } from "../../../schemas/lock";
import type { TryResult } from "../../../schemas/try";
import { textOrJson } from "../../base/exact-json";
import { type Caller, callerNamed } from "../../model/calls/callers";
import type { Project } from "../../model/team/project";
import { Agent } from "../../model/team/team";
import type { Recording } from "../host/protocol";
import { type MemoryContents, nameOfScope } from "../host/ravel/memory";
import { resolveScope } from "../host/ravel/package";
import { mapText } from "../masking/redactor";
import type { RunOptions } from "../run";
import { identityOf } from "../try/call";
import type { PluginProcesses } from "../try/context";
import { attempt } from "../try/run";
import { Placeholders } from "./placeholders";

/** For a step that names no time. */
const DEFAULT_TIME = "2026-01-01T09:00:00Z";
/** Stands in for a variable that is only `[redacted]`. It is valid in a host name, a path and a header. */
const STAND_IN = "redacted";

export interface PlayOptions extends RunOptions, Partial<Pick<Recording, "isLenient">> {
  /** Files and subprocesses are real, except in a dry-run step. */
  readonly allowWrites?: boolean;
  readonly variation?: Variation;
}

/** Runs a step otherwise than any replay will, to see what depends on that. Each number gives another time or seed. */
export interface Variation {
  readonly clock?: number;
  /** How far the other clock moves with each answer. */
  readonly answerMs?: number;
  readonly seed?: number;
  readonly hasOtherKeys?: boolean;
}

export interface Played {
  /** Its secrets are not masked: the code may have read a `.env` file by itself. */
  readonly result: TryResult;
  readonly placeholders: Placeholders;
}

/** Runs the steps of one file offline, and carries memory and module state from each to the next. */
export class Player {
  memory: MemoryContents = [];

  constructor(
    private readonly project: Project,
    private readonly path: string,
    private readonly calls: SavedCalls,
    readonly processes: PluginProcesses,
  ) {}

  /** Goes back to before the first step. `first` is that step's caller, for a file that has none yet. */
  async rewind(first?: Caller): Promise<void> {
    await this.processes.restart();
    const firstAgent = this.calls.steps.find((step) => step.agent)?.agent;
    this.memory = (this.calls.memory ?? []).flatMap(({ agent = firstAgent, ...entry }) =>
      contentsOf([entry], agent === undefined ? first : this.callerOf({ agent })),
    );
  }

  /** Goes to where a new step would start. */
  async runToEnd(first: Caller, options: RunOptions): Promise<void> {
    await this.rewind(first);
    for (const [index, step] of this.calls.steps.entries()) await this.passOver(step, index, options);
  }

  callerOf(step: Pick<SavedStep, "agent" | "definition">): Caller {
    const caller = callerNamed(this.project, this.path, step);
    if (typeof caller === "string") throw new Error(caller);
    return caller;
  }

  async play(saved: SavedStep, index: number, options: PlayOptions): Promise<Played> {
    const { isLenient = false, allowWrites = false, variation } = options;
    const caller = this.callerOf(saved);
    const scratch = caller instanceof Agent ? await this.processes.scratchOf(caller.team) : undefined;
    const placeholders = new Placeholders(this.project.root, scratch, variation?.hasOtherKeys);
    const step = placeholders.expand({ ...saved, env: { ...this.calls.env, ...saved.env } });
    const { tool, input = {}, approve, dryRun, time, requests = [] } = step;
    const { clock = 0, answerMs = 0, seed = 0 } = variation ?? {};
    const recording = {
      requests,
      isLenient,
      env: mapText(step.env, (text) => text.replaceAll(REDACTED, STAND_IN)),
      // Each variation moves the minute, the second and the millisecond.
      timeMs: Date.parse(time ?? DEFAULT_TIME) + clock * 61_003,
      drift: clock > 0 ? { perReadMs: clock, perAnswerMs: answerMs } : undefined,
      seed: `${time ?? index}${seed > 0 ? ` ${seed}` : ""}`,
    };
    const conditions = {
      sends: dryRun ? "reads" : "all",
      allowsLocalEffects: allowWrites && !dryRun,
      recording,
    } as const;
    const context = { options, processes: this.processes, conditions, memory: this.memory, step };
    const { result, memory = this.memory } = await attempt(
      caller,
      tool,
      { input, approve, dryRun, allowWrites: true },
      context,
    );
    this.memory = memory;
    return { result, placeholders };
  }

  /** Runs a step only for the state that it leaves. If it cannot run without effects, its saved writes stand in. */
  async passOver(step: SavedStep, index: number, { signal, timeoutMs, secret }: RunOptions): Promise<void> {
    const played = await this.play(step, index, { signal, timeoutMs, secret }).catch(() => signal?.throwIfAborted());
    if (played?.result.status !== step.status && step.memoryWrites)
      this.memory = [...this.memory, ...contentsOf(step.memoryWrites, this.callerOf(step))];
  }
}

function contentsOf(entries: NonNullable<SavedStep["memoryWrites"]>, owner: Caller | undefined): MemoryContents {
  if (!(owner instanceof Agent)) return [];
  return entries.map(({ scope, key, value }) => ({
    scopeName: nameOfScope(resolveScope(scope, identityOf(owner))),
    key,
    text: textOrJson(value ?? ""),
  }));
}
