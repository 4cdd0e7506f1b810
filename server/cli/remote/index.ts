import { type Command, Option } from "commander";
import { TOKEN_VARIABLE, URL_VARIABLE } from "../../../schemas/remote";
import { timeoutOption } from "../run-options";
import { formatOption } from "../shell";
import type * as remoteActions from "./actions";
import type { RemoteFlags } from "./shell";

const PATH = ["[path]", "a folder or a definition (default: the working directory)"] as const;
const ID = ["<id>", "the id of a definition in the working directory's project"] as const;
const YES = ["--yes", "show the change and make it without asking"] as const;

/** Loaded on first use, so that the other commands start as fast as without them. */
const actions = (): Promise<typeof remoteActions> => import("./actions");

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
    .action(async (path: string | undefined, flags: RemoteFlags) => (await actions()).runStatus(path, flags));
  command("publish", "show a plan, then make the instance match the definitions")
    .argument(...PATH)
    .option("--only <id>", "one definition, and those of its dependencies that the instance lacks")
    .option("--dry-run", "show the plan, and change nothing")
    .option(...YES)
    .action(async (path: string | undefined, flags: RemoteFlags) => (await actions()).runPublish(path, flags));
  command("test", "have the instance test a published plugin, and show its reply")
    .argument(...ID)
    .action(async (id: string, flags: RemoteFlags) => (await actions()).runProbe("test", id, flags));
  command("sync", "have the instance refresh a published server's tools, and show its reply")
    .argument(...ID)
    .action(async (id: string, flags: RemoteFlags) => (await actions()).runProbe("sync", id, flags));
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
      .action(async (id: string, flags: RemoteFlags) => (await actions()).runAttach(action, id, flags));
  }
  command("prompt", "send one Assistant message, or start one Agent run, with the plugin attached")
    .argument(...ID)
    .argument("<text>", "the message, or the run's instruction")
    .option("--agent <name|uuid>", "start a run of this Agent, and wait for it as long as --timeout")
    .action(async (id: string, text: string, flags: RemoteFlags) => (await actions()).runPrompt(id, text, flags));
}
