/** Each spelling of a folder on this machine, with the label that stands for it in a stored file. */
export type FolderLabels = readonly (readonly [folder: string, label: string])[];

/**
 * Makes a function that puts the labels in their folders' places. Of two that start alike, the first is used.
 * Only whole segments match: a project at `/app` is not part of `/application`, `./app` or `https://example.com/app`.
 */
export function folderLabeller(labels: FolderLabels): (text: string) => string {
  const groups = labels.map(([folder]) => `(${folder.replace(/[^\w\s]/g, "\\$&")})`).join("|");
  const pattern = new RegExp(
    `(?<=^|[^\\w/.}-]|file://)(?:${groups})(?![\\w-])`,
    process.platform === "win32" ? "gi" : "g",
  );
  return (text) => text.replace(pattern, (found, ...matched) => labels[matched.indexOf(found)]?.[1] ?? found);
}
