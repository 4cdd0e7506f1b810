import type { Contract } from "../../../schemas/lock";
import type { RunRecord } from "../../../schemas/state";
import { count, list, quote } from "../../base/wording";
import { patienceMs } from "../../platform/ravel";

/** Says why an agent gets fewer tools than its server has, if it does. */
export function invisibilityOf(
  contract: Contract,
  run: Pick<RunRecord, "connectMs" | "patienceMs"> = {},
): string | undefined {
  const { connectMs = 0, patienceMs: limitMs = patienceMs() } = run;
  const { tools, invisible = [], invisibleBecause = "paged", malformed = [] } = contract;
  const shortfall = (seen: number, cause: string): string =>
    `The server has ${count(tools.length, "tool")}; under Ravel an agent gets ${seen || "none"}, because ${cause}.`;
  if (connectMs > limitMs) {
    return shortfall(
      0,
      `it took ${Math.ceil(connectMs / 1000)} s to connect and Ravel waits ${limitMs / 1000} s (MCP_TIMEOUT, in ms)`,
    );
  }
  if (invisible.length === 0) return undefined;
  const causes = {
    paged: `Ravel reads only the first page of the list, which leaves out ${list(invisible.map(quote))}`,
    "null-cursor": 'the list has "nextCursor": null, or another cursor that is not text, which Ravel refuses',
    "malformed-tool": `Ravel refuses the whole list over the malformed ${list(malformed.map(quote))}`,
    "no-capability": 'the server does not declare the "tools" capability',
  };
  return shortfall(tools.length - invisible.length, causes[invisibleBecause]);
}
