import { flatMap } from "../../base/collections";
import { memoByObject } from "../../base/memo";
import type { HandlerRole } from "../../platform/ravel";
import type { ActionFacts, HandlerFacts } from "../../readers/plugin-facts";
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

const allHandlers = memoByObject(({ facts }: Plugin): Handler[] => {
  const inRole = (role: HandlerRole, items: readonly ActionFacts[]): Handler[] =>
    flatMap(items, ({ name, handler }) => (handler ? [{ role, name: name.value, ...handler }] : []));
  return [...inRole("tool", facts.tools.items), ...inRole("action", facts.actions.items)];
});
