/** Reads and writes `.plugwright/published.json`. */
import stringify from "safe-stable-stringify";
import { type PublishedBaseline, type Published, PUBLISHED_VERSION, publishedSchema } from "../../../schemas/published";
import { isRecord } from "../../base/collections";
import { child } from "../../base/paths";
import type { Project } from "../../model/team/project";
import { FILES } from "../../platform/files";
import { replaceFile } from "../storage/replace-file";
import { stateFolderIn, takeMutex } from "../storage/state-folder";
import { readIfThere } from "../storage/store";
import { jsonOrText } from "./client";

/** By the plugin's UUID. */
export type Baselines = ReadonlyMap<string, PublishedBaseline>;

const NAME = `${FILES.stateFolder}/${FILES.published}`;

/** Throws for a file that cannot be read, so that it is never overwritten. */
export async function baselinesOnDisk({ root }: Project): Promise<Baselines> {
  const file = await readIfThere(child(child(root, FILES.stateFolder), FILES.published));
  if (!file) return new Map();
  const data = jsonOrText(file.text);
  const published = publishedSchema.safeParse(data).data;
  if (published) return new Map(Object.entries(published.plugins));
  throw new Error(
    isRecord(data) && Number(data.version) > PUBLISHED_VERSION
      ? `${NAME} is from a newer Plugwright than this one. Update Plugwright.`
      : `${NAME} is damaged. Delete it: it only tells which side a difference came from, and the next publish writes it again.`,
  );
}

/** In a read-only checkout they are not saved. */
export async function saveBaselines(project: Project, changed: Baselines): Promise<void> {
  const folder = changed.size > 0 ? await stateFolderIn(project.root) : undefined;
  if (folder === undefined) return;
  const release = await takeMutex(folder);
  try {
    const plugins = Object.fromEntries([...(await baselinesOnDisk(project)), ...changed]);
    const published: Published = { version: PUBLISHED_VERSION, plugins };
    replaceFile(child(folder, FILES.published), `${stringify(published, undefined, 2)}\n`);
  } finally {
    await release();
  }
}
