import { isRecord } from "../base/collections";
import { startOf } from "../base/location";
import { quote } from "../base/wording";
import type { Ids } from "../model/definitions/body";
import type { Project } from "../model/team/project";
import { isRegistryId } from "../platform/revoengine";
import type { Note } from "../readers/facts/code";

const SHAPE = 'a JSON object from ids to UUIDs, such as { "crm": "3f2b8c1e-…" }, or {} when nothing is created yet';

export function readIds({ sources }: Project, path: string | undefined): { ids: Ids; problems: readonly Note[] } {
  const ids = new Map<string, string>();
  if (path === undefined) return { ids, problems: [] };
  const document = sources.json(path);
  if (document?.isBroken) return { ids, problems: document.problems.map(({ at, message }) => ({ at, message })) };
  if (!isRecord(document?.root.value)) {
    const message = document ? `The file must hold ${SHAPE}.` : `There is no such file. It should hold ${SHAPE}.`;
    return { ids, problems: [{ at: startOf(path), message }] };
  }
  const problems: Note[] = [];
  for (const [id, node] of document.root.entries()) {
    if (typeof node.value === "string" && isRegistryId(node.value)) ids.set(id, node.value);
    else problems.push({ at: node.anchor, message: `The value for ${quote(id)} is not a UUID.` });
  }
  return { ids, problems };
}
