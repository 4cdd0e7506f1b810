import type { SeenRequest } from "../../../schemas/try";
import { whyItReads } from "../requests/reading";

/** Whether a request that is about to be sent plainly reads. */
export function isKnownRead(request: SeenRequest): boolean {
  return whyItReads(request, {}) !== undefined;
}
