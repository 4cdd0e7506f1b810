import { CALLS_VERSION, callsSchema, type SavedCalls } from "../../schemas/calls";
import type { DataDocument, TextFile } from "./document";
import { readJson } from "./json";
import { invalid, validated } from "./validate";

export interface CallsDocument extends DataDocument {
  /** Undefined while the file has a fault. */
  readonly calls: SavedCalls | undefined;
}

export function readCalls(file: TextFile): CallsDocument {
  const json = readJson(file, `{ "version": ${CALLS_VERSION}, "steps": [] }`);
  const version = json.root.get("version");
  if (!json.isBroken && typeof version.value === "number" && version.value > CALLS_VERSION) {
    const message = `This file has version ${version.value} of the format, which a newer Plugwright wrote. Update Plugwright to use it.`;
    return { ...json, problems: [invalid(version, message)], calls: undefined };
  }
  const document = validated(json, { schema: callsSchema });
  return { ...document, calls: document.problems.length === 0 ? (document.root.value as SavedCalls) : undefined };
}
