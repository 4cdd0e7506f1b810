/** Which code runs for a plugin's tool: its handler, the action of its name, or both. */
import type { Policy } from "../../../schemas/tools-json";
import type { Location } from "../../base/location";
import { bareName, pluginCall } from "../../platform/ravel";
import type { ActionFacts, HandlerFacts, ToolFacts, UnreadCode } from "../../readers/facts/code";
import { actionNamed, backingOf } from "../team/actions";
import type { Plugin } from "../team/team";
import type { ToolAccess } from "./access";
import { sourceOfTool } from "./servers";
import { usesOf } from "./uses";

export interface ToolOfPlugin {
  readonly plugin: Plugin;
  readonly name: string;
  /** Absent when only the lock knows the tool. */
  readonly facts: ToolFacts | undefined;
}

export interface ToolCode {
  readonly role: "handler" | "action" | "component";
  /** The name of the tool or the action, or else the nearest thing to it. */
  readonly at: Location;
  /** The tool or the action that holds the code. */
  readonly holder: ActionFacts | undefined;
  /** Absent when the code cannot be seen. */
  readonly facts: HandlerFacts | undefined;
  /** The parts that were not read, or the whole of it when it cannot be seen. */
  readonly unread: readonly UnreadCode[];
}

/** What one agent's call runs: under `ask` the action, which a tool of any family may have, and else the handler. */
export function codeOfCall(tool: ToolAccess): ToolCode | undefined {
  if (tool.policy !== "ask") return handlerOfCall(tool);
  const backing = backingOf(tool);
  return backing.kind === "plugin" ? codeOf("action", backing.action, backing.plugin.facts.anchor) : undefined;
}

/** Undefined for a tool whose code is not in the project. */
export function handlerOfCall(tool: ToolAccess): ToolCode | undefined {
  const { agent, family, facts } = tool;
  const source = sourceOfTool(tool);
  if (source) return codeOf("handler", source, source.name.at);
  return family === "plugin" && agent.plugin ? codeOf("handler", facts, agent.plugin.facts.anchor) : undefined;
}

/** All that could run, whatever the grants come to be. */
export function codeBehind(tool: ToolOfPlugin): ToolCode[] {
  const [handler, action] = [handlerCode(tool), actionCode(tool)];
  return action ? [handler, action] : [handler];
}

/**
 * What a tool answers for under the team's grants. The handler always counts, since `ravel run --sync` runs it even
 * under `ask`. The action counts unless every agent that may call the tool runs it `auto`.
 */
export function runningCode(tool: ToolOfPlugin): ToolCode[] {
  const isUsedWith = (wanted: Policy): boolean =>
    usesOf(tool.plugin)
      .get(tool.name)
      ?.some(({ policy }) => policy === wanted) ?? false;
  // To look for an action makes the verdict depend on every other plugin, so that is done only where it counts.
  return isUsedWith("ask") || !isUsedWith("auto") ? codeBehind(tool) : [handlerCode(tool)];
}

function handlerCode({ facts, plugin }: ToolOfPlugin): ToolCode {
  return codeOf("handler", facts, plugin.facts.anchor);
}

function actionCode({ plugin, name, facts }: ToolOfPlugin): ToolCode | undefined {
  const backing = actionNamed(plugin.team, bareName(pluginCall(name)));
  if (backing.kind === "none") return undefined;
  if (backing.kind === "plugin") return codeOf("action", backing.action, backing.plugin.facts.anchor);
  const at = facts?.name.at ?? plugin.facts.anchor;
  const note =
    backing.kind === "office"
      ? { at, message: "Ravel's own action of this name" }
      : {
          at,
          message: "an action of this name that a plugin may have",
          advice: "Run Sync to list the actions that only a run reveals.",
        };
  return { role: "action", at, holder: undefined, facts: undefined, unread: [note] };
}

export function codeOf(role: "handler" | "action", holder: ActionFacts | undefined, fallback: Location): ToolCode {
  const at = holder?.name.at ?? fallback;
  const facts = holder?.handler;
  const unread = facts?.unread ?? [
    {
      at,
      message: holder ? `the whole ${role}` : `the whole ${role}, which only the lock knows of`,
      advice: "Plugwright reads a function that is written in the project, and none that a package supplies.",
    },
  ];
  return { role, at, holder, facts, unread };
}
