/** Saved calls. The runtime is slow to load, so it is imported on first use. */
import type { FileReplay } from "../../schemas/replay";
import type { ReplayOptions, ReplayTarget } from "../runtime";
import type { Engine } from ".";

export { titleOf } from "../model/calls/steps";
export type { ReplayTarget };

/** The files of saved calls in the paths that were asked for. */
export function replayTargets(engine: Engine): ReplayTarget[] {
  return engine
    .projects()
    .flatMap((project) => project.layout.calls.map((path) => ({ project, path })))
    .filter(({ path }) => engine.isAskedAbout(path));
}

export async function replayCalls(targets: readonly ReplayTarget[], options: ReplayOptions): Promise<FileReplay[]> {
  return (await import("../runtime")).replayCalls(targets, options);
}
