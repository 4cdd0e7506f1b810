import { printable, quote } from "../../base/wording";
import { currentRun, statusOf } from "../../model/contracts/provider-status";
import { lockEntryOf, nameOfProvider } from "../../model/contracts/providers";
import type { Rule } from "../support/rule";
import { EXAMPLE_CONTRACT, EXAMPLE_SERVER, forProviders, lockWith, stateAfter } from "../support/synced";

export const syncFailed: Rule = {
  code: "sync-failed",
  severity: "warning",
  summary: "The last sync of a server or plugin on this machine failed.",
  explanation:
    "The lock keeps what the last successful sync found, and the other rules go on using that. The warning lasts until a test or a sync succeeds, or you edit the server or plugin. `plugwright test --only ID` shows the whole error.",
  example: {
    bad: { ...EXAMPLE_SERVER, ...stateAfter({ error: "The server refused authentication (HTTP 401 Unauthorized)." }) },
    good: { ...lockWith(EXAMPLE_CONTRACT), ...stateAfter({}) },
  },
  ...forProviders((provider) => {
    const [cause] = currentRun(provider, "sync")?.error?.split("\n") ?? [];
    if (cause === undefined || statusOf(provider).error === undefined) return [];
    const { value: name = provider.id, at } = nameOfProvider(provider);
    const kept = lockEntryOf(provider) ? ", so checks use the tools from an earlier sync" : "";
    return [{ at, message: `The last sync of ${quote(name)} failed${kept}: ${printable(cause)}` }];
  }),
};
