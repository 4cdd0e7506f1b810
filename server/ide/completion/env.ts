import { groupBy, uniqueBy } from "../../base/collections";
import { lineStart } from "../../edits/text/style";
import { envChain, envEntry, envFileOf } from "../../model/team/env";
import type { Agent } from "../../model/team/team";
import { MARK } from "../../readers/cursor";
import { readToolsJson } from "../../readers/tools-json";
import { describeEnvKey } from "../hover/team";
import type { Query } from "../query";
import { type Choice, type Context, escapeSnippet, type Suggestion } from "./choice";

/** The `named` keys, then those that the agents' `.env` files set. Only keys: a value is never read here. */
export function envChoices({ host }: Context, agents: readonly Agent[], named: readonly string[] = []): Choice[] {
  const files = uniqueBy(agents.flatMap(envChain), ({ path }) => path);
  return keyChoices({ host }, agents, [
    ...named.filter((key) => key !== MARK),
    ...files.flatMap(({ entries }) => [...entries.keys()]).filter(isKey),
  ]);
}

export function keyChoices(
  { host }: Pick<Context, "host">,
  agents: readonly Agent[],
  keys: readonly string[],
): Choice[] {
  return [...new Set(keys)].map((label) => ({
    label,
    kind: "variable",
    detail: "env key",
    documentation: describeEnvKey(host, label, agents),
  }));
}

/** The last line of a pasted multi-line secret ends in `=`, and so reads as a key of mixed letter case. */
function isKey(key: string): boolean {
  return /^(?:[A-Z_][A-Z\d_]*|[a-z_][a-z\d_]*)$/.test(key);
}

/** Keys for an open `${` in a server's header, address, command or argument. Undefined anywhere else. */
export function variableSuggestions(context: Context): Suggestion[] | undefined {
  const { role, file, offset, position } = context;
  const [section, , field] = position.node.path;
  const typed = /\$(?:\{\w*)?$/.exec(file.text.slice(position.token.at.start, offset))?.[0];
  if (role.kind !== "tools" || section !== "mcpServers" || typed === undefined) return undefined;
  if (position.slot !== "value" || !["headers", "url", "command", "args"].includes(String(field))) return undefined;

  const rest = /^\{?\w*\}?/.exec(file.text.slice(offset, position.token.at.end))?.[0] ?? "";
  const at = { path: file.path, start: offset - typed.length, end: offset + rest.length };
  const declared = readToolsJson(position.marked)
    .root.get("env")
    .texts()
    .map(({ value }) => value);
  // Outside a header only the root's `.env` is expanded.
  const choices = envChoices(context, [field === "headers" ? role.agent : role.agent.team.root], declared);
  return choices.map((choice) => ({
    ...choice,
    at,
    snippet: escapeSnippet(`\${${choice.label}}`),
    filter: `\${${choice.label}}`,
  }));
}

/** In a `.env` file: the keys that the agents below it use and that it does not set. Those set nowhere come first. */
export function entrySuggestions({ host, file, offset }: Query, holder: Agent): Suggestion[] {
  const start = lineStart(file.text, offset);
  const [, key = "", equals = ""] = /^(\w*)(=?)/.exec(file.text.slice(start)) ?? [];
  if (offset > start + key.length) return [];
  const uses = holder.subtree().flatMap((agent) => keysUsedBy(agent).map((used) => ({ agent, used })));
  const entries = envFileOf(holder)?.entries;
  const isSet = ({ agent, used }: (typeof uses)[number]): number => Number(envEntry(agent, used) !== undefined);
  const wanted = uses.filter(({ used }) => used === key || !entries?.has(used)).sort((a, b) => isSet(a) - isSet(b));
  return [...groupBy(wanted, ({ used }) => used)].flatMap(([used, users]) =>
    keyChoices({ host }, [...new Set(users.map(({ agent }) => agent))], [used]).map((choice) => ({
      ...choice,
      at: { path: file.path, start, end: start + key.length },
      snippet: escapeSnippet(used) + (equals ? "" : "="),
      filter: used,
    })),
  );
}

function keysUsedBy({ config, plugin }: Agent): string[] {
  return [
    ...(config?.envUses.map(({ key }) => key) ?? []),
    ...(plugin?.facts.env.items.map(({ value }) => value) ?? []),
  ];
}
