import { runtimeAge } from "../../model/team/runtime";
import { processFile } from "../support/examples";
import type { Rule } from "../support/rule";

export const unusedTrigger: Rule = {
  code: "unused-trigger",
  severity: "info",
  summary: "A process has a `schedule` or `event` trigger, which starts nothing.",
  explanation:
    "Ravel 0.7 checks the shape of `trigger` and never acts on it. The process runs only when something else starts it, such as `ravel run`.",
  example: {
    bad: { "processes/close.process.md": processFile("lead", 'trigger: { type: schedule, cron: "0 9 * * 1" }') },
    good: { "processes/close.process.md": processFile("lead", "trigger: { type: manual }") },
  },
  *agent({ processes, team }) {
    for (const { root } of processes) {
      const type = root.descend(["trigger", "type"]).oneOf(["schedule", "event"]);
      if (!type || runtimeAge(team) === "later") continue;
      yield {
        at: type.at,
        message: `Ravel 0.7 ignores "trigger", so this ${type.value} never starts the process. Start it another way, such as with "ravel run", and set the type to "manual".`,
      };
    }
  },
};
