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
  summary: "A plugin sets no timeout, result limit or output schema.",
  explanation:
    "RevoEngine advises all three, so that a slow tool cannot stall an agent, nor a huge result fill its context. Ravel enforces none of them, but `plugwright try` says when a call goes over a limit. A `plugin.ts` gets this advice only once its tools declare their safety.",
  example: {
    bad: { "crm.plugin.json": serverDefinition() },
    good: { "crm.plugin.json": serverDefinition({ timeoutMs: 10000, resultMaxBytes: 65536 }) },
  },
  plugin({ facts: { tools, anchor } }) {
    const declarations = tools.items.map(({ safety }) => safety);
    const missing = LIMIT_KEYS.filter((key) => declarations.some((safety) => !safety[key]));
    return declarations.every(({ mutationIntent }) => mutationIntent)
      ? advice(anchor, missing, ' in its "safety"')
      : [];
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

function advice(at: Location, keys: readonly (keyof typeof PURPOSES)[], where = ""): Report[] {
  return keys.length > 0
    ? [
        {
          at,
          message: `This plugin does not say ${list(
            keys.map((key) => PURPOSES[key]),
            "or",
          )}. Set ${list(keys.map(quote))}${where}.`,
        },
      ]
    : [];
}
