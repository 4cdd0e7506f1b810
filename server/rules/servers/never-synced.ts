import { flatMap, groupBy } from "../../base/collections";
import { count, quote } from "../../base/wording";
import { statusOf } from "../../model/contracts/provider-status";
import {
  isMcpServer,
  nameOfProvider,
  type Provider,
  type ServerProvider,
  serverProviders,
} from "../../model/contracts/providers";
import { hasLockedTools } from "../../model/team/locked-tools";
import type { Report, Rule } from "../support/rule";
import { EXAMPLE_CONTRACT, EXAMPLE_SERVER, forProviders, lockWith } from "../support/synced";

// Other providers' tools can be read from their files, so they matter only to a project that keeps a lock.
const { plugin, definition } = forProviders((provider) =>
  isMcpServer(provider) || provider.project.lock ? report(provider) : [],
);

export const neverSynced: Rule = {
  code: "never-synced",
  severity: "info",
  summary: "A server or plugin has never been synced, or has changed since its last sync.",
  explanation:
    "Until a server is synced its tools are not known, so a misspelt grant or a destructive tool that needs no approval goes unnoticed. A server that several agents of a team have is reported once. A plugin, component, skill or package is reported only in a project that has a lock. An edit to a plugin counts only if it may have changed the tools.",
  example: { bad: EXAMPLE_SERVER, good: lockWith(EXAMPLE_CONTRACT) },
  plugin,
  definition,
  team: ({ agents }) => {
    const behind = flatMap(agents, serverProviders).filter((server) => isSound(server) && lagOf(server));
    return [...groupBy(behind, ({ config }) => config.name).values()].flatMap(([first, ...others]) =>
      report(first, others.length),
    );
  },
};

function isSound({ agent, config }: ServerProvider): boolean {
  return config.isValid && !agent.config?.isBroken;
}

function lagOf(provider: Provider): string | undefined {
  const { state } = statusOf(provider);
  if (provider.project.lock?.isBroken) return undefined;
  if (state === "stale" && provider.kind === "plugin" && hasLockedTools(provider.plugin)) return undefined;
  return state === "stale"
    ? "has changed since its last sync"
    : state === "never-synced"
      ? "has never been synced"
      : undefined;
}

function report(provider: Provider, otherAgents = 0): Report[] {
  const lag = lagOf(provider);
  if (lag === undefined) return [];
  const { value: name = provider.id, at } = nameOfProvider(provider);
  const extent = otherAgents > 0 ? `, here and for ${count(otherAgents, "other agent")}` : "";
  const gain = isMcpServer(provider)
    ? "list its tools, so that they can be checked"
    : "record it in plugwright.lock.json";
  return [{ at, message: `${quote(name)} ${lag}${extent}. Run \`plugwright sync\` to ${gain}.` }];
}
