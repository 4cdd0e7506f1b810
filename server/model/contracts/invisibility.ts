import type { Contract } from "../../../schemas/lock";
import type { RunRecord } from "../../../schemas/state";
import { count, list, quote } from "../../base/wording";

/** Ravel's client gives up on a server that takes longer to connect. */
const PATIENCE_MS = 30_000;

/** Says why an agent gets fewer tools than its server has, if it does. */
export function invisibilityOf(contract: Contract, connectMs: RunRecord["connectMs"] = 0): string | undefined {
  const { tools, invisible = [], invisibleBecause = "paged", malformed = [] } = contract;
  const shortfall = (seen: number, cause: string): string =>
    `The server has ${count(tools.length, "tool")}; under Ravel an agent gets ${seen || "none"}, because ${cause}.`;
  if (connectMs > PATIENCE_MS) {
    return shortfall(0, `it took ${Math.ceil(connectMs / 1000)} s to connect and Ravel waits ${PATIENCE_MS / 1000} s`);
  }
  if (invisible.length === 0) return undefined;
  const causes = {
    paged: `Ravel reads only the first page of the list, which leaves out ${list(invisible.map(quote))}`,
    "null-cursor": 'the list ends with "nextCursor": null, which Ravel refuses',
    "malformed-tool": `Ravel refuses the whole list over the malformed ${list(malformed.map(quote))}`,
    "no-capability": 'the server does not declare the "tools" capability',
  };
  return shortfall(tools.length - invisible.length, causes[invisibleBecause]);
}
