import { type Command, Option } from "commander";
import { type AttachPlace, TOKEN_VARIABLE, URL_VARIABLE } from "../../../schemas/remote";
import {
  attachText,
  definitionsAskedAbout,
  probeText,
  promptText,
  remoteAttach,
  remoteProbe,
  remotePrompt,
  remoteStatus,
  statusText,
} from "../../engine/remote";
import { onlyProject } from "../definitions";
import { timeoutOption } from "../run-options";
import { EXIT, formatOption, openEngine } from "../shell";
import { runPublish } from "./publish";
import { confirm, definitionHere, printReport, type RemoteFlags, withInstance } from "./shell";

interface AttachFlags extends RemoteFlags {
  readonly agent?: string;
  readonly policy?: boolean;
  readonly defaults?: boolean;
}

const PATH = ["[path]", "a folder or a definition (default: the working directory)"] as const;
const ID = ["<id>", "the id of a definition in the working directory's project"] as const;
const YES = ["--yes", "show the change and make it without asking"] as const;

export function addRemoteCommands(program: Command): void {
  const remote = program
    .command("remote")
    .description("publish definitions to a RevoEngine instance, then test and attach them there")
    .addHelpText(
      "after",
      `\nThe instance's address is read from ${URL_VARIABLE}, and its API key from ${TOKEN_VARIABLE}.`,
    );
  const command = (name: string, description: string): Command =>
    remote
      .command(name)
      .description(description)
      .addOption(timeoutOption("how long each request may take"))
      .addOption(formatOption(["text", "json"]));

  command("status", "compare each definition with its plugin on the instance")
    .argument(...PATH)
    .action(runStatus);
  command("publish", "show a plan, then make the instance match the definitions")
    .argument(...PATH)
    .option("--only <id>", "one definition, and those of its dependencies that the instance lacks")
    .option("--dry-run", "show the plan, and change nothing")
    .option(...YES)
    .action(runPublish);
  command("test", "have the instance test a published plugin, and show its reply")
    .argument(...ID)
    .action((id: string, flags: RemoteFlags) => runProbe("test", id, flags));
  command("sync", "have the instance refresh a published server's tools, and show its reply")
    .argument(...ID)
    .action((id: string, flags: RemoteFlags) => runProbe("sync", id, flags));
  for (const [action, description] of [
    ["attach", "add a published plugin to an Agent, or to the instance's defaults"],
    ["detach", "take a plugin away from an Agent, or from the instance's defaults"],
  ] as const) {
    command(action, description)
      .argument(...ID)
      .option("--agent <name|uuid>", "change this Agent's config")
      .option("--policy", "change the Agent's policy, and not its config")
      .addOption(new Option("--defaults", "change the instance's default plugins").conflicts(["agent", "policy"]))
      .option(...YES)
      .action((id: string, flags: AttachFlags) => runAttach(action, id, flags));
  }
  command("prompt", "send one Assistant message, or start one Agent run, with the plugin attached")
    .argument(...ID)
    .argument("<text>", "the message, or the run's instruction")
    .option("--agent <name|uuid>", "start a run of this Agent, and wait for it as long as --timeout")
    .action(runPrompt);
}

function runStatus(path: string | undefined, flags: RemoteFlags): Promise<void> {
  return withInstance(flags, openEngine(path === undefined ? [] : [path]), async (engine, options) => {
    const project = onlyProject(engine, "Name one of these");
    const report = await remoteStatus(engine, project, definitionsAskedAbout(engine, project), options);
    printReport(flags, report, statusText);
    return EXIT.ok;
  });
}

function runProbe(kind: "test" | "sync", id: string, flags: RemoteFlags): Promise<void> {
  return withInstance(flags, openEngine([]), async (engine, options) => {
    printReport(flags, await remoteProbe(...definitionHere(engine, id), kind, options), probeText);
    return EXIT.ok;
  });
}

function runAttach(action: "attach" | "detach", id: string, flags: AttachFlags): Promise<void> {
  return withInstance(flags, openEngine([]), async (engine, options) => {
    const report = await remoteAttach(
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

function runPrompt(id: string, text: string, flags: RemoteFlags & { readonly agent?: string }): Promise<void> {
  return withInstance(flags, openEngine([]), async (engine, options) => {
    const report = await remotePrompt(...definitionHere(engine, id), { text, agent: flags.agent }, options);
    printReport(flags, report, promptText);
    return report.outcome === "answered" || report.outcome === "pending" ? EXIT.ok : EXIT.failed;
  });
}
