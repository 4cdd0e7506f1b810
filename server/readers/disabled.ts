import { DISABLED_VERSION, type DisabledEntry, disabledFileSchema } from "../../schemas/disabled";
import type { DataDocument } from "./document";
import { validate } from "./validate";

export interface DisabledFile {
  /** Empty when the file has a fault. */
  readonly entries: readonly DisabledEntry[];
  /** Why it cannot be read, as a sentence. */
  readonly fault?: string;
}

export function readDisabled({ root, problems: [problem] }: DataDocument): DisabledFile {
  if (problem) return { entries: [], fault: problem.message };
  const version = root.get("version").value;
  if (typeof version === "number" && version > DISABLED_VERSION)
    return { entries: [], fault: `It has version ${version}, from a newer Plugwright. Update Plugwright.` };
  const entries = disabledFileSchema.safeParse(root.value).data?.disabled;
  if (entries) return { entries };
  return { entries: [], fault: validate(root, { schema: disabledFileSchema })[0]?.message ?? "It is not valid." };
}
