import { didYouMean, nearMiss, quote } from "../../base/wording";
import { respellMember } from "../../edits/fixes/context";
import { declareForAgent, declareInPlugin } from "../../edits/fixes/env";
import { pluginSource, toolSource } from "../support/examples";
import type { Rule } from "../support/rule";

const reading = toolSource("mode", "async (input, ctx) => ctx.env.MODE ?? null");

export const envUndeclared: Rule = {
  code: "env-undeclared",
  severity: "error",
  summary: "An env key is used, but is not listed in `env`.",
  explanation:
    "A tool's `ctx.env` holds only the keys in the plugin's `env`, so any other is always undefined. For a `${KEY}` in a server's header this is a warning: the value still arrives, but Ravel warns unless `env` in that `tools.json` lists the key.",
  example: {
    bad: { "plugin.ts": pluginSource({ tools: [reading] }) },
    good: { "plugin.ts": pluginSource({ tools: [reading], more: 'env: ["MODE"]' }) },
  },
  *handler({ role, envReads }, plugin) {
    const { items, isComplete } = plugin.facts.env;
    const declared = items.map(({ value }) => value);
    for (const { key, at, source } of isComplete && role === "tool" ? envReads : []) {
      if (source !== "ctx" || declared.includes(key)) continue;
      const meant = nearMiss(key, declared);
      const advice = didYouMean(meant) || " Add it there.";
      yield {
        at,
        message: `${quote(key)} is always undefined, because ctx.env holds only the keys in the plugin's "env".${advice}`,
        fixes: () => [...respellMember(plugin, at, meant), ...declareInPlugin(plugin, key)],
      };
    }
  },
  *agent(agent) {
    const { config } = agent;
    // A faulty "env" may be an attempt to declare the key.
    if (
      !config?.isComplete ||
      config.problems.some(({ node, suggestion }) => node?.key === "env" || suggestion === "env")
    )
      return;
    for (const { key, node, place } of config.envUses) {
      if (place !== "header" || config.envUses.some((use) => use.place === "list" && use.key === key)) continue;
      yield {
        at: node.at,
        severity: "warning",
        message: `This header uses ${key}, but this file's "env" does not list it, so Ravel warns and cannot tell an operator that it must be set. Add it to "env".`,
        fixes: () => declareForAgent(agent, key),
      };
    }
  },
};
