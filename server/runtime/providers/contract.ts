/** What holds for the contract of every kind of provider. */
import { pathToFileURL } from "node:url";
import { isTooDeep } from "../../base/exact-json";
import { LIMITS } from "../../base/limits";
import { digestOf } from "../../model/contracts/providers";
import { folderLabeller, type FolderLabels } from "../masking/folders";
import { mapText } from "../masking/redactor";

/** Replaces this machine's folders, which a description may mention, so that every checkout gets the same lock. */
export function portable<T>(value: T, projectRoot: string, workFolder?: string): T {
  const spelled = (folder: string, label: string): FolderLabels =>
    [pathToFileURL(folder).href, folder, folder.replaceAll("/", "\\")].map((spelling) => [spelling, label]);
  const ofWorkFolder = workFolder === undefined ? [] : spelled(workFolder, "<workdir>");
  return mapText(value, folderLabeller([...ofWorkFolder, ...spelled(projectRoot, "<project>")]));
}

/** A deeper tool would make the lock itself unreadable. */
export function refuseDeepTool(tool: unknown): void {
  if (isTooDeep(tool)) throw new Error(`A tool is nested deeper than the limit of ${LIMITS.toolNesting} levels.`);
}

/** Joins the pages of a list. A server whose cursor repeats sends a page twice, which is not two tools of one name. */
export function joinPages<T>(pages: readonly (readonly T[])[]): T[] {
  const earlier = new Set<string>();
  return pages.flatMap((page) => {
    const fresh = page.filter((item) => !earlier.has(digestOf(item)));
    for (const item of fresh) earlier.add(digestOf(item));
    return fresh;
  });
}
