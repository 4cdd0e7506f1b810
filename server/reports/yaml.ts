import { Document } from "yaml";
import { printable } from "../base/wording";

/** A value as YAML, below a comment of one line for each of `comments`. */
export function yaml(comments: readonly string[], value: object, sortMapEntries = false): string {
  const document = new Document(value, { sortMapEntries, aliasDuplicateObjects: false });
  document.commentBefore = comments.map((line) => ` ${line.replace(/\s/g, " ")}`).join("\n") || null;
  return printable(document.toString());
}
