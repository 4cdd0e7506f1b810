import { existsSync } from "node:fs";
import type { Command } from "commander";
import type { FileReplay } from "../../schemas/replay";
import { type Engine, isWithin, quote } from "../engine";
import { replayCalls, type ReplayTarget, replayTargets } from "../engine/replay";
import { printJunit } from "./formats/junit";
import { printReplay, summaryOf } from "./formats/replay";
import { printJson } from "./output";
import { shownPlace, timeoutOption, withRunOptions } from "./run-options";
import { EXIT, formatOption, openEngine, shown } from "./shell";

interface ReplayFlags {
  readonly format: "text" | "json" | "junit";
  readonly timeout: number;
  readonly update?: boolean;
  readonly allowWrites?: boolean;
}

export function addReplayCommand(program: Command): void {
  program
    .command("replay")
    .description("run saved calls under today's policy and code, offline and with no credential")
    .argument("[paths...]", "*.calls.json files, or folders that hold them (default: the working directory)")
    .option(
      "--update",
      "save each new result, memory write and policy; a changed request or a new failure is never accepted",
    )
    .option("--allow-writes", "let steps write files and start subprocesses for real; requests are still never sent")
    .addOption(timeoutOption())
    .addOption(formatOption(["text", "json", "junit"]))
    .action(replay);
}

async function replay(paths: string[], { format, timeout, update, allowWrites }: ReplayFlags): Promise<void> {
  const engine = openEngine(paths);
  const places = engine.paths.map((path) => quote(shown(path))).join(", ");
  const missing = engine.paths.find((path) => !existsSync(path));
  if (missing !== undefined) throw new Error(`There is no file or folder ${quote(shown(missing))}.`);
  const targets = targetsIn(engine);
  const replayed = await withRunOptions(engine, { format: "text", timeout }, (options) =>
    replayCalls(targets, { ...options, update, allowWrites }),
  );
  const files = replayed.map(asShown);
  const summary = summaryOf(files);
  if (files.every(({ steps, error }) => steps.length === 0 && error === undefined))
    throw new Error(`Found no saved call in ${places}. Save one with \`plugwright try TOOL --save NAME.calls.json\`.`);

  if (format === "json") printJson({ files, summary });
  else (format === "junit" ? printJunit : printReplay)(files);
  process.exitCode = summary.brokenFiles > 0 ? EXIT.couldNotRun : summary.failed > 0 ? EXIT.failed : EXIT.ok;
}

/** Where nothing marks a project's root, a folder of saved calls shows none by itself, so the working directory stands in. */
function targetsIn(engine: Engine): ReplayTarget[] {
  const asked = engine.paths;
  const [found, here] = [replayTargets(engine), openEngine([]).paths];
  if (asked.every((path) => found.some((target) => isWithin(path, target.path)))) return found;
  engine.paths = [...asked, ...here];
  return replayTargets(engine).filter((target) => asked.some((path) => isWithin(path, target.path)));
}

function asShown({ file, location, steps, ...rest }: FileReplay): FileReplay {
  return {
    file: shown(file),
    ...rest,
    location: shownPlace(location),
    steps: steps.map((step) => ({
      ...step,
      stack: step.stack?.map((frame) => ({ ...frame, file: shown(frame.file) })),
    })),
  };
}
