import {
  definitionNamed,
  definitionsAskedAbout,
  outcomeSummary,
  planText,
  progressOf,
  publish,
} from "../../engine/remote";
import { describeProblem, onlyProject } from "../definitions";
import { printError, printJson } from "../output";
import { EXIT, openEngine } from "../shell";
import { confirm, printReport, type RemoteFlags, withInstance } from "./shell";

interface PublishFlags extends RemoteFlags {
  readonly only?: string;
  readonly dryRun?: boolean;
}

export function runPublish(path: string | undefined, flags: PublishFlags): Promise<void> {
  return withInstance(flags, openEngine(path === undefined ? [] : [path]), async (engine, options) => {
    const project = onlyProject(engine, "Publish one of these");
    const { only, dryRun = false } = flags;
    const chosen = only === undefined ? definitionsAskedAbout(engine, project) : [definitionNamed(project, only)];
    const result = await publish(engine, project, chosen, options, async (plan) =>
      dryRun ? false : confirm(flags, planText(plan), options),
    );
    if ("obstacles" in result) {
      const problems = result.obstacles.map((obstacle) => describeProblem(engine, obstacle));
      const error = "Nothing was published. Fix these problems, or publish another definition with --only.";
      printError([...problems, `plugwright: ${error}`].join("\n"));
      if (flags.format === "json") printJson({ error, problems });
      return EXIT.failed;
    }

    const progress = progressOf(result);
    if (dryRun || progress === "nothing-to-do") {
      printReport(flags, result, planText);
      return EXIT.ok;
    }
    printReport(flags, result, progress === "not-started" ? () => "Nothing was published." : outcomeSummary);
    return { "not-started": EXIT.couldNotRun, done: EXIT.ok, stopped: EXIT.failed }[progress];
  });
}
