import type * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import type { Target } from "../../schemas/protocol/common";
import { type ActivityVerb, type FormerGrant, SET_ACTIVITY, SUBJECTS } from "../../schemas/protocol/lifecycle";
import { choose } from "../commands";
import { apply } from "./apply";

const WORDS: Record<ActivityVerb, { action: string; whenNone: string }> = {
  disable: { action: "Disable", whenNone: "There is no active plugin to disable." },
  enable: { action: "Enable", whenNone: "No plugin is disabled." },
  delete: { action: "Delete", whenNone: "There is no definition to delete." },
  restore: { action: "Restore", whenNone: "No definition is deleted." },
};

/** A `tools.json` has no place for the policies that Disable replaces, so `memory` keeps them for Enable. */
export async function setActivity(
  server: LanguageClient,
  memory: vscode.Memento,
  verb: ActivityVerb,
  given: Target,
): Promise<void> {
  const { action, whenNone } = WORDS[verb];
  const subjects = await server.sendRequest(SUBJECTS, { verb, target: given });
  const target = await choose(subjects, `Choose a plugin to ${verb}`, whenNone, given.provider === undefined);
  const name = subjects.find((subject) => subject.target === target)?.label ?? "";
  const key = JSON.stringify(["formerGrants", target.project, target.provider]);
  const params = { verb, target, formerGrants: memory.get<FormerGrant[]>(key) };
  const { formerGrants } = await apply(server, SET_ACTIVITY, params, `${action} ${name}`);
  if (formerGrants) await memory.update(key, formerGrants);
}
