/** Edits to `plugwright.disabled.json`. */
import { DISABLED_VERSION, type DisabledEntry } from "../../../schemas/disabled";
import { relative } from "../../base/paths";
import { type Attachment, attachmentsOf } from "../../model/access/attachments";
import { disabledFileOf, disabledPathOf, entriesFor, entriesOf } from "../../model/access/disabled";
import type { Provider } from "../../model/contracts/providers";
import type { Agent } from "../../model/team/team";
import type { DataNode } from "../../readers/data";
import { create, type Edit, type Step } from "../change";
import { jsonText, setText } from "../text/data";
import { jsonAt } from "../text/editable";
import { setValue } from "../text/objects";

/** A file that cannot be read may hold policies, so it is neither ignored nor overwritten. */
export function requireDisabledFiles(agents: readonly Agent[]): void {
  for (const agent of agents) {
    const fault = disabledFileOf(agent)?.problems[0]?.message;
    const path = relative(agent.team.project.root, disabledPathOf(agent));
    if (fault !== undefined) throw new Error(`Nothing was changed, because ${path} cannot be read. ${fault}`);
  }
}

/** Puts `entry` in the place of the agent's `replaced` entries. */
export function writeEntry(agent: Agent, entry: DisabledEntry, replaced: readonly DisabledEntry[]): Step {
  return writeEntries(agent, [...entriesWithout(agent, replaced), entry]);
}

/** Removes what is recorded for these attachments, and each file that is left with nothing. */
export function clearEntries(attachments: readonly Attachment[]): { steps: Step[]; deletes: string[] } {
  const files = attachments
    .filter((attachment) => entriesFor(attachment).length > 0)
    .map((attachment) => ({ ...attachment, left: entriesWithout(attachment.agent, entriesFor(attachment)) }));
  return {
    steps: files.filter(({ left }) => left.length > 0).map(({ agent, left }) => writeEntries(agent, left)),
    deletes: files.filter(({ left }) => left.length === 0).map(({ agent }) => disabledPathOf(agent)),
  };
}

/** Follows the rename of a provider or, given `tool`, of that tool of it. */
export function renameInDisabledFiles(provider: Provider, newName: string, tool?: string): Edit[] {
  const { sources } = provider.project;
  return attachmentsOf(provider)
    .flatMap(entryNodes)
    .flatMap((entry) => (tool === undefined ? [entry] : entry.get("tools").items()))
    .map((holder) => holder.get("name"))
    .filter(({ value }) => tool === undefined || value === tool)
    .flatMap(({ at }) => setText(sources, at, newName) ?? []);
}

function entryNodes(attachment: Attachment): DataNode[] {
  const { agent } = attachment;
  const nodes = disabledFileOf(agent)?.root.get("disabled").items() ?? [];
  return entriesFor(attachment).flatMap((entry) => nodes[entriesOf(agent).indexOf(entry)] ?? []);
}

function entriesWithout(agent: Agent, unwanted: readonly DisabledEntry[]): DisabledEntry[] {
  return entriesOf(agent).filter((entry) => !unwanted.includes(entry));
}

function writeEntries(agent: Agent, disabled: readonly DisabledEntry[]): Step {
  const path = disabledPathOf(agent);
  const content = { version: DISABLED_VERSION, disabled };
  const existing = jsonAt(agent.team.project.sources, path);
  return existing ? [setValue(existing, content)] : create(path, jsonText(content));
}
