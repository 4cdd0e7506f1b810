/** One load of a plugin that is being edited, kept with what was read from it until the next. */
import type { HandlerFacts } from "../../readers/plugin-facts";
import { READ_ONLY_MARK } from "../comments";
import type { ToolDeclaration } from "../declarations";
import { assignmentsIn } from "../evaluator/assignments";
import type { Machine, Use } from "../evaluator/machine";
import type { Scope } from "../evaluator/scope";
import type { Value } from "../evaluator/values";
import { type MovableLocation, move, splicesBetween } from "./moves";

/** Facts, and all that they follow from. */
export interface Reading<Facts> {
  readonly facts: Facts;
  readonly given: readonly (Value | undefined)[];
  readonly uses: readonly Use[];
  /** Those in its facts. No two readings share one. */
  readonly locations: readonly MovableLocation[];
}

/** By the name of the tool or action. */
export type Readings<Facts> = Map<string, Reading<Facts>>;

export class KeptLoad {
  readonly scopes = new Map<string, Scope>();
  readonly declarations: Readings<ToolDeclaration> = new Map();
  readonly traces: Record<"tool" | "action", Readings<HandlerFacts | undefined>> = {
    tool: new Map(),
    action: new Map(),
  };
  /** The texts that the locations of its readings point into. */
  private readonly texts = new Map<string, string>();

  constructor(readonly machine: Machine) {
    for (const [file, scope] of machine.moduleScopes) {
      this.texts.set(file.fileName, file.text);
      this.scopes.set(file.fileName, scope);
      // Found now, since the next edit takes the tree apart.
      assignmentsIn(file);
    }
  }

  /** Moves its readings to where they lie in a later load, and drops those whose text was edited. */
  moveTo({ texts }: KeptLoad): void {
    const all: Readings<unknown>[] = [this.declarations, this.traces.tool, this.traces.action];
    for (const [path, splice] of splicesBetween(this.texts, texts)) {
      // A comment that marks a call as only reading may stand outside the function that makes it.
      const isMarked = [this.texts, texts].some((each) => each.get(path)?.includes(READ_ONLY_MARK));
      for (const readings of all)
        for (const [name, { locations }] of readings)
          if (isMarked ? locations.some((at) => at.path === path) : !move(locations, path, splice))
            readings.delete(name);
    }
    for (const [path, text] of texts) this.texts.set(path, text);
  }
}
