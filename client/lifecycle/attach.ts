import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import type { Target } from "../../schemas/protocol/common";
import { ATTACH, type Offer, OFFERS, RECIPIENTS, SUBJECTS } from "../../schemas/protocol/lifecycle";
import type { Policy } from "../../schemas/tools-json";
import { answered, choose, confirm } from "../commands";
import { plain } from "../plain";
import { apply, type Editing } from "./apply";

/** From wide to narrow. */
const POLICIES: Record<Policy, { icon: string; meaning: string }> = {
  auto: { icon: "zap", meaning: "Runs without approval." },
  ask: { icon: "shield", meaning: "A person approves, then the action of that name runs." },
  deny: { icon: "circle-slash", meaning: "Never runs." },
};

export async function attach(editing: Editing, given: Target): Promise<void> {
  const { server } = editing;
  const provider = await choose(
    await server.sendRequest(SUBJECTS, { verb: "attach", target: given }),
    "Choose what to attach",
    "There is no active plugin.ts or MCP server to attach. Run New Plugin to create one.",
  );
  const target = await choose(
    await server.sendRequest(RECIPIENTS, provider),
    "Choose the agent",
    "This project has no agent to attach it to.",
  );
  const policies = await confirmPolicies(await offersFor(server, target), target);
  await apply(editing, "Attach it", () => server.sendRequest(ATTACH, { target, policies }));
}

async function offersFor(server: LanguageClient, target: Target): Promise<Offer[]> {
  const ask = (): Promise<Offer[] | null> => server.sendRequest(OFFERS, target);
  const offers = await ask();
  if (offers) return offers;
  await confirm(
    "This server's tools are not known yet",
    "Sync it now",
    "This connects to the server and lists its tools.",
  );
  await vscode.commands.executeCommand("plugwright.sync", target);
  // A sync that fails or finds drift has said so itself.
  return answered((await ask()) ?? undefined);
}

/** Shows the list again after each change, until the user accepts it. */
async function confirmPolicies(proposed: readonly Offer[], { provider = "" }: Target): Promise<readonly Offer[]> {
  for (let offers = proposed; ;) {
    const tally = Object.keys(POLICIES).map(
      (name) => `${offers.filter(({ policy }) => policy === name).length} ${name}`,
    );
    const items: (vscode.QuickPickItem & { offer?: Offer })[] = [
      { label: "Attach with these policies", description: tally.join(" · "), iconPath: new vscode.ThemeIcon("check") },
      { label: "Pick a tool to change its policy", kind: vscode.QuickPickItemKind.Separator },
      ...offers.map((offer) => ({
        label: plain(offer.tool),
        description: plain(`${offer.policy} · ${offer.reason}`),
        iconPath: new vscode.ThemeIcon(POLICIES[offer.policy].icon),
        offer,
      })),
    ];
    const options = { title: plain(`Attach ${provider}`), ignoreFocusOut: true, matchOnDescription: true };
    const { offer } = answered(await vscode.window.showQuickPick(items, options));
    if (!offer) return offers;
    const policy = await askForPolicy(offer);
    offers = offers.map((each) => (each === offer && policy ? { ...each, policy, reason: "your choice" } : each));
  }
}

/** Offers only the policies that the guards allow. */
async function askForPolicy({ tool, description, hasAction, limit }: Offer): Promise<Policy | undefined> {
  const items = Object.entries(POLICIES).map(([label, { icon, meaning }]) => ({
    label: label as Policy,
    description: label === "ask" && !hasAction ? "It has no action yet, so an approved call would fail." : meaning,
    iconPath: new vscode.ThemeIcon(icon),
  }));
  const allowed = items.slice(items.findIndex(({ label }) => label === (limit?.atMost ?? "auto")));
  const options = {
    title: plain(limit ? `${tool}: ${limit.reason}` : tool),
    placeHolder: description,
    ignoreFocusOut: true,
  };
  return (await vscode.window.showQuickPick(allowed, options))?.label;
}
