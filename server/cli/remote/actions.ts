import type { AttachPlace } from "../../../schemas/remote";
import {
  attachText,
  definitionsAskedAbout,
  hasErrorStatus,
  probeText,
  promptText,
  remoteAttach,
  remoteProbe,
  remotePrompt,
  remoteStatus,
  statusText,
} from "../../engine/remote";
import { onlyProject } from "../definitions";
import { EXIT, openEngine } from "../shell";
import { confirm, definitionHere, printReport, type RemoteFlags, withInstance } from "./shell";

export { runPublish } from "./publish";

interface AttachFlags extends RemoteFlags {
  readonly agent?: string;
  readonly policy?: boolean;
  readonly defaults?: boolean;
}

export function runStatus(path: string | undefined, flags: RemoteFlags): Promise<void> {
  return withInstance(flags, openEngine(path === undefined ? [] : [path]), async (engine, options) => {
    const project = onlyProject(engine, "Name one of these");
    const report = await remoteStatus(engine, project, definitionsAskedAbout(engine, project), options);
    printReport(flags, report, statusText);
    return EXIT.ok;
  });
}

export function runProbe(kind: "test" | "sync", id: string, flags: RemoteFlags): Promise<void> {
  return withInstance(flags, openEngine([]), async (engine, options) => {
    const report = await remoteProbe(...definitionHere(engine, id), kind, options);
    printReport(flags, report, probeText);
    return hasErrorStatus(report) ? EXIT.failed : EXIT.ok;
  });
}

export function runAttach(action: "attach" | "detach", id: string, flags: AttachFlags): Promise<void> {
  return withInstance(flags, openEngine([]), async (engine, options) => {
    const report = await remoteAttach(
      engine,
      ...definitionHere(engine, id),
      { action, place: placeOf(flags), confirm: (plan) => confirm(flags, attachText(plan), options) },
      options,
    );
    printReport(flags, report, () => (report.outcome === "planned" ? "Nothing was changed." : attachText(report)));
    return report.outcome === "planned" ? EXIT.couldNotRun : EXIT.ok;
  });
}

function placeOf({ agent, policy, defaults }: AttachFlags): AttachPlace {
  if (defaults) return { list: "defaults" };
  if (agent === undefined) throw new Error("Say where: pass --agent with an Agent's name or UUID, or --defaults.");
  return { list: policy ? "policy" : "config", agent };
}

export function runPrompt(id: string, text: string, flags: RemoteFlags & { readonly agent?: string }): Promise<void> {
  return withInstance(flags, openEngine([]), async (engine, options) => {
    const report = await remotePrompt(engine, ...definitionHere(engine, id), { text, agent: flags.agent }, options);
    printReport(flags, report, promptText);
    return report.outcome === "answered" || report.outcome === "pending" ? EXIT.ok : EXIT.failed;
  });
}
