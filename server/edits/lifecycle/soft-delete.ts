/** Delete and Restore. */
import { relative } from "../../base/paths";
import { list, quote } from "../../base/wording";
import { attachmentsOf } from "../../model/access/attachments";
import type { DefinitionProvider } from "../../model/contracts/providers";
import { mergeJson, removeJson } from "../text/data";
import { agentLabel, allOf, type Plan, sentences } from "./plan";
import { describeDependents } from "./subject";

export function softDelete(provider: DefinitionProvider, now: Date): Plan {
  const { project, definition, id } = provider;
  const users = attachmentsOf(provider).map(({ agent }) => agentLabel(agent));
  return {
    edit: allOf(mergeJson(project.sources, definition.root, { deletedAt: now.toISOString() })),
    show: definition.path,
    summary: `Deleted ${quote(id)}. Its file stays, so it can be restored.`,
    caution: sentences(
      describeDependents(provider) ?? "No other plugin depends on it.",
      users.length > 0 && `Ravel still connects to it for ${list(users)}.`,
    ),
  };
}

export function restore({ project, definition, id }: DefinitionProvider): Plan {
  const rival = project.definitionsWithId(id).find(({ state }) => state !== "deleted");
  if (rival) throw new Error(`${relative(project.root, rival.path)} has taken the id ${quote(id)}. Rename it first.`);
  const isDisabled = definition.root.get("active").value === false;
  return {
    edit: allOf(removeJson(project.sources, definition.root.get("deletedAt"))),
    show: definition.path,
    summary: sentences(`Restored ${quote(id)}.`, isDisabled && "It is still disabled."),
  };
}
