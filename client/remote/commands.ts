import * as vscode from "vscode";
import type { Target } from "../../schemas/protocol/common";
import { EXPORTABLE } from "../../schemas/protocol/export";
import { DEFINITIONS, INSTANCE_DIFF, type RemoteOutcome } from "../../schemas/protocol/remote";
import type { AttachPlace } from "../../schemas/remote";
import { answered, choose, notify } from "../commands";
import { plain } from "../plain";
import { showProblems } from "../reports/problems";
import { requireTrust, saveFiles } from "../running";
import { showWrapped } from "./confirm";
import type { InstanceLink } from "./link";

const NO_DEFINITION = "This workspace has no RevoEngine definition. Create one with New Plugin.";
const READING = "Reading the instance";

export async function compare(link: InstanceLink, { project }: Target): Promise<void> {
  const outcome = await link.run(READING, await chooseProject(link, { project }), { kind: "status" });
  await vscode.commands.executeCommand("plugwright.sync.focus");
  await report(link, outcome);
}

export async function showDiff(link: InstanceLink, given: Target): Promise<void> {
  const target = await chooseDefinition(link, given, "Choose a definition to compare with the instance");
  const { server, documents } = link;
  await link.run(READING, target, { kind: "status" });
  const { instance = "", file = "", reason } = (await server.sendRequest(INSTANCE_DIFF, target)) ?? {};
  if (reason !== undefined) return void vscode.window.showInformationMessage(plain(reason));
  const query = JSON.stringify(target);
  const sides = [documents.put("instance", instance, query), documents.put("file", file, query)];
  await vscode.commands.executeCommand("vscode.diff", ...sides, `${target.provider ?? ""} (Instance ↔ File)`);
}

/** From a definition's row it publishes that one, and otherwise the whole project. */
export async function publish(link: InstanceLink, given: Target): Promise<void> {
  requireTrust();
  const target = await chooseProject(link, given);
  await saveFiles();
  const outcome = await link.run(`Publishing ${target.provider ?? "the definitions"}`, target, { kind: "publish" });
  if (outcome.problems) await showProblems(link.server, "Nothing was published", outcome.problems);
  else await report(link, outcome);
}

export async function probe(link: InstanceLink, kind: "test" | "sync", given: Target): Promise<void> {
  const target = await chooseDefinition(link, given, `Choose a plugin to ${kind} on the instance`);
  await report(link, await link.run(`Asking the instance to ${kind} ${target.provider ?? ""}`, target, { kind }));
}

export async function attach(link: InstanceLink, kind: "attach" | "detach", given: Target): Promise<void> {
  const target = await chooseDefinition(link, given, `Choose a plugin to ${kind} on the instance`);
  const name = target.provider ?? "";
  const title = kind === "attach" ? `Attach ${name} to` : `Detach ${name} from`;
  const lists = [
    { label: "An Agent's Config", list: "config" },
    { label: "An Agent's Policy", list: "policy" },
    { label: "The Instance's Defaults", description: "takes the role INSTANCE_ADMIN", list: "defaults" },
  ] as const;
  const { list } = answered(await vscode.window.showQuickPick(lists, { title: plain(title) }));
  const place: AttachPlace = list === "defaults" ? { list } : { list, agent: await chooseAgent(link, title) };
  await report(
    link,
    await link.run(`${kind === "attach" ? "Attaching" : "Detaching"} ${name}`, target, { kind, place }),
  );
}

export async function prompt(link: InstanceLink, given: Target): Promise<void> {
  const target = await chooseDefinition(link, given, "Choose the plugin to attach to the prompt");
  const title = `Send a prompt with ${target.provider ?? ""} attached`;
  const toAssistant = { label: "To the Assistant", description: "side effects wait for approval" };
  const toAgent = { label: "To an Agent", description: "its own policy decides what waits for approval" };
  const choice = answered(await vscode.window.showQuickPick([toAssistant, toAgent], { title: plain(title) }));
  const agent = choice === toAgent ? await chooseAgent(link, title) : undefined;
  const text = await vscode.window.showInputBox({
    title: plain(title),
    prompt: "It runs on the instance, and so does any tool that needs no approval.",
    ignoreFocusOut: true,
    validateInput: (typed) => (typed.trim() ? undefined : "Enter the text to send."),
  });
  const operation = { kind: "prompt", text: answered(text), agent } as const;
  await report(link, await link.run("Waiting for the answer", target, operation));
}

async function chooseProject({ server }: InstanceLink, { project, provider }: Target): Promise<Target> {
  if (project !== undefined) return { project, provider };
  const choices = (await server.sendRequest(EXPORTABLE)).map((root) => ({
    label: vscode.workspace.asRelativePath(vscode.Uri.file(root)),
    icon: "root-folder",
    target: { project: root },
  }));
  return choose(choices, "Choose a project", NO_DEFINITION);
}

async function chooseDefinition({ server }: InstanceLink, given: Target, title: string): Promise<Target> {
  requireTrust();
  return choose(await server.sendRequest(DEFINITIONS, given), title, NO_DEFINITION);
}

async function chooseAgent(link: InstanceLink, title: string): Promise<string> {
  const items = (await link.agents()).map(({ agentId, name }) => ({ label: plain(name), description: agentId }));
  if (items.length === 0) throw new Error("The instance has no Agent that this API key may see.");
  const options = { title: plain(title), placeHolder: "Choose an Agent", matchOnDescription: true };
  return answered(await vscode.window.showQuickPick(items, options)).description;
}

async function report(link: InstanceLink, { summary, tone, details, isKeyRefused }: RemoteOutcome): Promise<void> {
  if (details !== undefined) await showWrapped(link.documents.put("result", `${details}\n`, "", "txt"));
  const { showInformationMessage: info, showWarningMessage: warning, showErrorMessage: error } = vscode.window;
  if (summary !== undefined) notify({ info, warning, error }[tone], summary, isKeyRefused ? link.keyOffer() : {});
}
