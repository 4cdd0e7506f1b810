import type { Target } from "../../schemas/protocol/common";
import { policySchema } from "../../schemas/tools-json";
import { groupBy, uniqueBy } from "../base/collections";
import { type Location, locationKey, startOf } from "../base/location";
import { once } from "../base/memo";
import { capitalize, count } from "../base/wording";
import { statusOf } from "../model/contracts/provider-status";
import {
  definitionProvider,
  nameOfProvider,
  pluginProvider,
  type Provider,
  serverProviders,
} from "../model/contracts/providers";
import { labelOfVerdict } from "../model/access/verdict-words";
import { serverVerdictOf } from "../model/servers/server-verdicts";
import { describeReach } from "../model/servers/server-words";
import { serverToolsOf, type SourceServer } from "../model/servers/source-servers";
import type { Plugin } from "../model/team/team";
import { usesOf } from "../model/access/uses";
import type { ToolFacts } from "../readers/facts/code";
import { SYNC_STATES } from "./hover/plugins";
import { oneLine } from "./markdown";
import { grantsOfTool } from "./names/tools";
import type { Place } from "./query";

/** A label above a line. A click runs a command or lists places; with neither, it only informs. */
export interface Lens {
  readonly at: Location;
  readonly title: string;
  /** Its title says nothing but what a click does. */
  readonly isButton?: boolean;
  readonly command?: { readonly name: "test" | "sync" | "review" | "tryTool" | "enable"; readonly target: Target };
  /** A function, since a tool may have thousands of grants and few lenses are ever in view. */
  readonly places?: () => Location[];
}

/** A loop may make any number of tools on one line. */
const MOST_TOOLS_ON_A_LINE = 3;

export function lensesIn(place: Place): Lens[] {
  const { role, file } = place;
  const plugins = role.kind === "source" ? role.plugins : [];
  const tools = plugins.flatMap((plugin) => plugin.facts.tools.items.map((item) => ({ plugin, item })));
  return [
    ...(role.kind === "source" ? role.servers.flatMap(serverLenses) : []),
    ...providersIn(place).flatMap(providerLenses),
    ...[...groupBy(tools, ({ item }) => locationKey(item.name.at)).values()].flatMap((together) =>
      [...groupBy(together, ({ item }) => item.name.value).values()]
        .slice(0, MOST_TOOLS_ON_A_LINE)
        .flatMap((same, _, all) =>
          toolLenses(
            same[0].item,
            same.map(({ plugin }) => plugin),
            all.length > 1,
          ),
        ),
    ),
  ].filter(({ at }) => at.path === file.path);
}

/** A title is worked out only when its lens comes into view, since the handler must be followed for it. */
function serverLenses(server: SourceServer): Lens[] {
  const byPlace = groupBy(serverToolsOf(server).values(), ({ name }) => locationKey(name.at));
  return [...byPlace.values()].flatMap((together) =>
    together.slice(0, MOST_TOOLS_ON_A_LINE).map(({ name: { value: name, at } }): Lens => {
      const judged = once(() => serverVerdictOf(server, name));
      return {
        at,
        get title() {
          const tool = judged();
          const parts = [
            together.length > 1 && name,
            tool && capitalize(labelOfVerdict(tool)),
            tool && describeReach(tool),
          ];
          return oneLine(parts.filter(Boolean).join(" · ")).replaceAll("$(", "(");
        },
        places: () => {
          const { effects = [], reads = [], unread = [] } = judged() ?? {};
          return uniqueBy(
            [...effects, ...reads, ...unread].map((each) => each.at),
            locationKey,
          );
        },
      };
    }),
  );
}

function providersIn({ project, role, file }: Place): Provider[] {
  if (role.kind === "tools") return serverProviders(role.agent);
  if (role.kind === "source") return role.plugins.filter(({ path }) => path === file.path).map(pluginProvider);
  const definition = role.kind === "definition" ? project.sources.definition(file.path) : undefined;
  return definition ? [definitionProvider(project, definition)] : [];
}

function providerLenses(provider: Provider): Lens[] {
  const named = nameOfProvider(provider).at;
  // A plugin may only pass on what a module exports.
  const at = provider.kind === "plugin" && named.path !== provider.plugin.path ? startOf(provider.plugin.path) : named;
  const target = { project: provider.project.root, provider: provider.id };
  const { state } = statusOf(provider);
  const status: Lens = {
    at,
    title: capitalize(SYNC_STATES[state]),
    command: state === "drifted" ? { name: "review", target } : undefined,
  };
  if (state === "deleted") return [status];
  if (state === "disabled")
    return [status, { at, title: "Enable", isButton: true, command: { name: "enable", target } }];
  const tries: Lens[] =
    provider.kind === "server"
      ? [
          {
            at,
            title: "Try",
            isButton: true,
            command: { name: "tryTool", target: { ...target, agent: provider.agent.folder } },
          },
        ]
      : [];
  return [
    status,
    { at, title: "Test", isButton: true, command: { name: "test", target } },
    { at, title: "Sync", isButton: true, command: { name: "sync", target } },
    ...tries,
  ];
}

/** `plugins` all have this tool, from one shared module. */
function toolLenses({ name: { value: tool, at } }: ToolFacts, plugins: readonly Plugin[], needsName: boolean): Lens[] {
  const grants = plugins.flatMap((plugin) => grantsOfTool(plugin, tool));
  const uses = plugins.flatMap((plugin) => usesOf(plugin).get(tool) ?? []);
  const policies = policySchema.options.flatMap((policy) => {
    const agents = uses.filter((use) => use.policy === policy).length;
    return agents === 0 ? [] : agents === uses.length ? policy : `${agents} ${policy}`;
  });
  const summary =
    grants.length === 0 ? "No grants" : [count(grants.length, "grant"), policies.join(", ")].filter(Boolean).join(": ");
  const [provider] = plugins.map(pluginProvider);
  return [
    {
      at,
      title: needsName ? `${oneLine(tool).replaceAll("$(", "(")} · ${summary}` : summary,
      places: grants.length > 0 ? () => grants.map(({ grant }) => grant.name.at) : undefined,
    },
    {
      at,
      title: "Try",
      isButton: true,
      command: { name: "tryTool", target: { project: provider?.project.root, provider: provider?.id, tool } },
    },
  ];
}
