import { isDefined, uniqueBy } from "../../base/collections";
import { quote } from "../../base/wording";
import { removeExport } from "../../edits/fixes/env";
import { accessOf } from "../../model/access/access";
import { usesOf } from "../../model/access/uses";
import { envChain, envEntry, envFilesOf, mayBeSet, overridingEntry } from "../../model/team/env";
import { handlersOf } from "../../model/team/handlers";
import type { Agent, Plugin } from "../../model/team/team";
import type { DataNode } from "../../readers/data";
import type { EnvEntry } from "../../readers/env";
import type { Note } from "../../readers/facts/code";
import type { Rule } from "../support/rule";

export const envMissing: Rule = {
  code: "env-missing",
  severity: "warning",
  needsCode: true,
  summary: "An env key that an agent needs is in none of the `.env` files that apply to it.",
  explanation:
    "An agent's values come from the `.env` files from the root down to its folder, then from the process environment. It needs each key that its `tools.json` names, and each that one of its tools reads with no fallback value. Code that this agent never reaches, because it first tests another key, does not count. An action sees only the root `.env`. When the team has no `.env` at all, as in CI, this is `info`.",
  example: {
    bad: { "tools.json": '{ "env": ["CRM_KEY"] }\n', ".env": "export CRM_KEY=…\n" },
    good: { ".env": "CRM_KEY=…\n" },
  },
  *agent(agent) {
    for (const need of uniqueBy(needsOf(agent), ({ key }) => key)) {
      if (mayBeSet(agent, need.key)) continue;
      const exported = envEntry(agent, `export ${need.key}`);
      const advice = exported
        ? 'Its line in .env starts with "export", which Ravel takes as part of the name. Remove that word.'
        : envChain(agent).every(({ isText }) => isText)
          ? "Add it to a .env in this agent's folder or in one above it."
          : "A .env at or above this folder is not UTF-8, so Ravel finds no key in it. Save it as UTF-8.";
      yield {
        at: need.node.at,
        severity: envFilesOf(agent.team).length > 0 ? "warning" : "info",
        message: `${quote(need.key)}${need.reader ? `, which ${quote(need.node.value)} reads,` : ""} is not set for this agent. ${advice}`,
        related: [need.reader, exported && { at: exported.at, message: "This line sets another key." }].filter(
          isDefined,
        ),
        fixes: () => removeExport(exported),
      };
    }
  },
  *plugin(plugin) {
    for (const { name, envReads } of handlersOf(plugin, "action")) {
      for (const { key, at, source } of envReads) {
        const entry = source === "process" ? unseenEntry(plugin, name, key) : undefined;
        if (!entry) continue;
        const message = mayBeSet(plugin.team.root, key)
          ? `An action sees only the team's root .env, so on approval ${quote(name)} gets another ${quote(key)} than its handler would. Keep one value, in the root .env, or choose the value by ctx.nodeId in the action.`
          : `An action sees only the team's root .env, so ${quote(key)} is undefined here. Set it in the root .env.`;
        yield { at, message, related: [{ at: entry.at, message: "It is set only for an agent." }] };
      }
    }
  },
};

/** A value in an agent's own `.env` that the action needs, and does not get. */
function unseenEntry(plugin: Plugin, action: string, key: string): EnvEntry | undefined {
  const { team } = plugin;
  if (!mayBeSet(team.root, key)) return envFilesOf(team).flatMap(({ entries }) => entries.get(key) ?? [])[0];
  return (usesOf(plugin).get(action) ?? [])
    .filter(({ policy }) => policy === "ask")
    .filter(({ facts }) => facts?.handler?.envReads.some((read) => read.key === key && read.source === "ctx"))
    .map(({ agent }) => overridingEntry(agent, key))
    .find(isDefined);
}

interface Need {
  readonly key: string;
  readonly node: DataNode<string>;
  /** Where a tool reads it. */
  readonly reader?: Note;
}

function needsOf(agent: Agent): Need[] {
  const { config, plugin } = agent;
  if (config?.isBroken !== false) return [];
  const needs: Need[] = config.envUses.filter(({ hasDefault }) => !hasDefault);
  for (const { facts, grant, policy } of accessOf(agent).tools) {
    if (!grant || policy === "deny") continue;
    for (const { key, at, source, neededWhen } of facts?.handler?.envReads ?? []) {
      const isDeclared = plugin?.facts.env.items.some(({ value }) => value === key);
      if (source !== "ctx" || !isDeclared) continue;
      if (neededWhen.some((guards) => guards.every((guard) => mayBeSet(agent, guard.key) === guard.isSet)))
        needs.push({ key, node: grant.name, reader: { at, message: "It is read here." } });
    }
  }
  return needs;
}
