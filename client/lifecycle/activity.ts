import * as vscode from "vscode";
import type { Target } from "../../schemas/protocol/common";
import {
  type ActivityVerb,
  type RestoreQuestion,
  type FormerGrant,
  SET_ACTIVITY,
  SUBJECTS,
} from "../../schemas/protocol/lifecycle";
import { answered, choose } from "../commands";
import { plain } from "../plain";
import { apply, type Editing, type EditProposal } from "./apply";

const WORDS: Record<ActivityVerb, { action: string; whenNone: string }> = {
  disable: { action: "Disable", whenNone: "There is no active plugin to disable." },
  enable: { action: "Enable", whenNone: "No plugin is disabled." },
  delete: { action: "Delete", whenNone: "There is no definition to delete. To remove a plugin.ts, delete its file." },
  restore: { action: "Restore", whenNone: "No definition is deleted." },
};

/** `memory` may hold the policies that Disable replaced in release 0.1. They serve one Enable. */
export async function setActivity(
  editing: Editing,
  memory: vscode.Memento,
  verb: ActivityVerb,
  given: Target,
): Promise<void> {
  const { server } = editing;
  const { action, whenNone } = WORDS[verb];
  const subjects = await server.sendRequest(SUBJECTS, { verb, target: given });
  const target = await choose(subjects, `Choose a plugin to ${verb}`, whenNone, given.provider === undefined);
  const name = subjects.find((subject) => subject.target === target)?.label ?? "";
  const key = JSON.stringify(["formerGrants", target.project, target.provider]);
  const params = { verb, target, formerGrants: memory.get<FormerGrant[]>(key) };
  const propose = (restoreUnsure?: boolean): Promise<EditProposal> =>
    server.sendRequest(SET_ACTIVITY, { ...params, restoreUnsure });
  const unsure = verb === "enable" ? (await propose()).unsure : undefined;
  const restoreUnsure = unsure && (await askAbout(unsure));
  await apply(editing, `${action} ${name}`, () => propose(restoreUnsure));
  if (verb === "enable") await memory.update(key, undefined);
}

async function askAbout({ question, tools, suggestsRestore }: RestoreQuestion): Promise<boolean> {
  const restore = { label: "Put the policies back", detail: plain(tools) };
  const keep = { label: "Keep these tools denied", detail: plain(tools) };
  const items = suggestsRestore ? [restore, keep] : [keep, restore];
  return answered(await vscode.window.showQuickPick(items, { title: question, ignoreFocusOut: true })) === restore;
}
