import type { HandlerRole } from "../../platform/ravel";
import type { ActionFacts } from "../../readers/plugin-facts";
import { assignmentsIn } from "../evaluator/assignments";
import type { Machine, Use } from "../evaluator/machine";
import type { Scope } from "../evaluator/scope";
import type { ItemResult, ListedItem } from "../plugin-item";
import { type Places, Texts } from "./places";

/** What was read of one tool or action, with all that it used of the loaded plugin. */
export interface ItemReading {
  readonly result: ItemResult<ActionFacts>;
  readonly uses: readonly Use[];
  /** They follow half-typed text too, so they may point into later texts than those of their load. */
  readonly places: Places;
}

export interface KeptItem {
  readonly item: ListedItem;
  readonly reading: ItemReading;
}

/** One load of a plugin that is being edited, kept with what was read from it until the next. */
export class KeptLoad {
  readonly texts: Texts;
  readonly scopes = new Map<string, Scope>();
  /** By role, and then by name. */
  readonly items: Record<HandlerRole, Map<string, KeptItem>> = { tool: new Map(), action: new Map() };

  constructor(readonly machine: Machine) {
    const texts = new Map<string, string>();
    for (const [file, scope] of machine.moduleScopes) {
      texts.set(file.fileName, file.text);
      this.scopes.set(file.fileName, scope);
      // Found now, since the next edit takes the tree apart.
      assignmentsIn(file);
    }
    this.texts = new Texts(texts);
  }
}
