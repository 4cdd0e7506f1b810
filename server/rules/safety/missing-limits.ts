import type { Location } from "../../base/location";
import { list, quote } from "../../base/wording";
import { fieldOf } from "../../readers/definition";
import { serverDefinition } from "../support/examples";
import type { Report, Rule } from "../support/rule";

const LIMIT_KEYS = ["timeoutMs", "resultMaxBytes"] as const;

const PURPOSES = {
  timeoutMs: "how long a call may take",
  resultMaxBytes: "how large a result may be",
  outputSchema: "what a result holds",
};

export const missingLimits: Rule = {
  code: "missing-limits",
  severity: "info",
  summary: "A RevoEngine definition sets no timeout, result limit or output schema.",
  explanation:
    "RevoEngine advises all three, so that a slow tool cannot stall an agent, nor a huge result fill its context. Ravel enforces none of them, so a `plugin.ts` gets no such advice.",
  example: {
    bad: { "crm.plugin.json": serverDefinition() },
    good: { "crm.plugin.json": serverDefinition({ timeoutMs: 10000, resultMaxBytes: 65536 }) },
  },
  definition({ id, kind, state, root, operations }) {
    if (!id || state === "deleted" || (kind !== "tools" && kind !== "mcp_server")) return [];
    const isDescribed = kind !== "tools" || operations.every((operation) => fieldOf(operation, "outputSchema"));
    return advice(id.at, [
      ...LIMIT_KEYS.filter((key) => !root.get(key).exists),
      ...(isDescribed ? [] : (["outputSchema"] as const)),
    ]);
  },
};

function advice(at: Location, keys: readonly (keyof typeof PURPOSES)[]): Report[] {
  return keys.length > 0
    ? [
        {
          at,
          message: `This plugin does not say ${list(
            keys.map((key) => PURPOSES[key]),
            "or",
          )}. Set ${list(keys.map(quote))}.`,
        },
      ]
    : [];
}
