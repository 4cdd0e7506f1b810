import type { HandlerRole } from "../platform/ravel";
import type { ActionFacts, HandlerFacts } from "../readers/plugin-facts";
import type { Plugin } from "./team";

export interface Handler extends HandlerFacts {
  readonly role: HandlerRole;
  /** The name of its tool or action. */
  readonly name: string;
}

/** The handlers that can be seen, of tools and actions or of one of the two. */
export function handlersOf({ facts }: Plugin, only?: HandlerRole): Handler[] {
  const inRole = (role: HandlerRole, items: readonly ActionFacts[]): Handler[] =>
    (only ?? role) === role
      ? items.flatMap(({ name, handler }) => (handler ? [{ ...handler, role, name: name.value }] : []))
      : [];
  return [...inRole("tool", facts.tools.items), ...inRole("action", facts.actions.items)];
}
