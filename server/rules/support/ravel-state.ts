/** Examples of what a running Ravel leaves in `.ravel/`. A file that is written today is older than `LATER`. */
import type { ExampleFiles } from "./rule";

export const EARLIER = "2020-01-01T09:00:00Z";
export const LATER = "2099-01-01T09:00:00Z";

export function logWith(at: string, error?: string): ExampleFiles {
  const type = error === undefined ? "plugin.loaded" : "plugin.load_failed";
  return { ".ravel/audit.jsonl": `${JSON.stringify({ at, type, nodeId: "", data: { error } })}\n` };
}

export function proposalWith(fields: object): ExampleFiles {
  const proposal = { id: "prop_1", nodeId: "", action: "refund", input: {}, createdAt: LATER, ...fields };
  return { ".ravel/proposals.json": `${JSON.stringify([proposal], null, 2)}\n` };
}
