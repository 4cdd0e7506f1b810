import { DISABLED_VERSION, type DisabledEntry, disabledFileSchema } from "../../schemas/disabled";
import type { DataDocument, Problem, TextFile } from "./document";
import { readJson } from "./json";
import { invalid, validate } from "./validate";

export interface DisabledDocument extends DataDocument {
  /** Empty when the file has a problem. */
  readonly entries: readonly DisabledEntry[];
}

export function readDisabled(file: TextFile): DisabledDocument {
  const document = readJson(file, `{ "version": ${DISABLED_VERSION}, "disabled": [] }`);
  const problems = document.problems.length > 0 ? document.problems : shapeProblems(document);
  const entries = problems.length > 0 ? [] : (disabledFileSchema.safeParse(document.root.value).data?.disabled ?? []);
  return { ...document, problems, entries };
}

function shapeProblems({ root }: DataDocument): Problem[] {
  const version = root.get("version");
  if (typeof version.value !== "number" || version.value <= DISABLED_VERSION)
    return validate(root, { schema: disabledFileSchema });
  return [invalid(version, `This file has version ${version.value}, from a newer Plugwright. Update Plugwright.`)];
}
