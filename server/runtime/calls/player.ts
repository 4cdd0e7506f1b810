import type { SavedCalls, SavedStep } from "../../../schemas/calls";
import { REDACTED } from "../../../schemas/lock";
import type { TryResult } from "../../../schemas/try";
import { textOrJson } from "../../base/exact-json";
import { type Caller, callerNamed } from "../../model/calls/callers";
import type { Project } from "../../model/team/project";
import { Agent } from "../../model/team/team";
import { type MemoryContents, nameOfScope } from "../host/memory";
import type { Conditions, Recording } from "../host/protocol";
import { resolveScope } from "../host/ravel-stand-in";
import { mapText } from "../redactor";
import type { RunOptions } from "../run";
import { identityOf } from "../try/call";
import type { PluginProcesses } from "../try/context";
import { attempt, conditionsFor } from "../try/run";

/** For a step that names no time. */
const DEFAULT_TIME = "2026-01-01T09:00:00Z";
/** Stands in for a masked value. It is valid in a host name, a path and a header. */
const STAND_IN = "redacted";

export type Manner = Partial<Pick<Recording, "isLenient"> & Pick<Conditions, "allowsLocalEffects">>;

/** Runs the steps of one file offline, and carries memory from each to the next. */
export class Player {
  memory: MemoryContents;

  /** `first` is the caller of the first step, for a file that has none yet. */
  constructor(
    private readonly project: Project,
    private readonly path: string,
    private readonly calls: SavedCalls,
    private readonly processes: PluginProcesses,
    first?: Caller,
  ) {
    const firstAgent = calls.steps.find((step) => step.agent)?.agent;
    this.memory = (calls.memory ?? []).flatMap(({ agent = firstAgent, ...entry }) =>
      contentsOf([entry], agent === undefined ? first : this.callerOf({ agent })),
    );
  }

  callerOf(step: Pick<SavedStep, "agent" | "definition">): Caller {
    const caller = callerNamed(this.project, this.path, step);
    if (typeof caller === "string") throw new Error(caller);
    return caller;
  }

  /** Secrets are not masked in the result: the code may have read a `.env` file by itself. */
  async play(step: SavedStep, index: number, options: RunOptions, manner: Manner = {}): Promise<TryResult> {
    const { isLenient = false, allowsLocalEffects = true } = manner;
    const { tool, input = {}, approve, dryRun, time, requests = [] } = step;
    const env = mapText({ ...this.calls.env, ...step.env }, (text) => text.replaceAll(REDACTED, STAND_IN));
    const recording = {
      requests,
      isLenient,
      env,
      timeMs: Date.parse(time ?? DEFAULT_TIME),
      seed: time ?? String(index),
    };
    const request = { input, approve, dryRun, allowWrites: true };
    const conditions = { ...conditionsFor(request), allowsLocalEffects, recording };
    const context = { options, processes: this.processes, conditions, memory: this.memory, step };
    const { result, memory = this.memory } = await attempt(this.callerOf(step), tool, request, context);
    this.memory = memory;
    return result;
  }

  /** Runs a step only for the memory that it leaves. If it cannot run without effects, its saved writes stand in. */
  async passOver(step: SavedStep, index: number, options: RunOptions): Promise<void> {
    if (!step.memoryWrites?.length) return;
    const playing = this.play(step, index, { ...options, onInspector: undefined }, { allowsLocalEffects: false });
    const played = await playing.catch(() => options.signal?.throwIfAborted());
    if (played?.status !== step.status)
      this.memory = [...this.memory, ...contentsOf(step.memoryWrites, this.callerOf(step))];
  }
}

function contentsOf(entries: NonNullable<SavedStep["memoryWrites"]>, owner: Caller | undefined): MemoryContents {
  if (!(owner instanceof Agent)) return [];
  return entries.map(({ scope, key, value }) => ({
    shelf: nameOfScope(resolveScope(scope, identityOf(owner))),
    key,
    text: textOrJson(value ?? ""),
  }));
}
