import { flatMap } from "../../base/collections";
import { memoByObject } from "../../base/memo";
import type { HandlerRole } from "../../platform/ravel";
import type { ActionFacts, HandlerFacts, PluginFacts } from "../../readers/facts/code";
import type { Plugin } from "./team";

export interface Handler extends HandlerFacts {
  readonly role: HandlerRole;
  /** The name of its tool or action. */
  readonly name: string;
}

/** The handlers that can be seen, of tools and actions or of one of the two. */
export function handlersOf(plugin: Plugin, only?: HandlerRole): Handler[] {
  return allHandlers(plugin).filter(({ role }) => role === (only ?? role));
}

/** Those of one name. No other handler is followed for them. */
export function handlersNamed({ facts }: Plugin, name: string): Handler[] {
  return handlersAmong(facts, (item) => item.name.value === name);
}

const allHandlers = memoByObject(({ facts }: Plugin): Handler[] => handlersAmong(facts, () => true));

function handlersAmong({ tools, actions }: PluginFacts, isWanted: (item: ActionFacts) => boolean): Handler[] {
  const inRole = (role: HandlerRole, items: readonly ActionFacts[]): Handler[] =>
    flatMap(items.filter(isWanted), ({ name, handler }) => (handler ? [{ role, name: name.value, ...handler }] : []));
  return [...inRole("tool", tools.items), ...inRole("action", actions.items)];
}

/** All of its code was read, and none of it reaches outside the process. */
export function isIdle({ effects, reads, unread }: HandlerFacts): boolean {
  return effects.length + reads.length + unread.length === 0;
}

/** Whether it does nothing but fail. Code that fails by misusing `ctx` does not count. */
export function isStub(facts: HandlerFacts): boolean {
  const { alwaysFails, changesModuleState, missingMembers, memoryFaults } = facts;
  return alwaysFails && isIdle(facts) && !changesModuleState && missingMembers.length + memoryFaults.length === 0;
}
