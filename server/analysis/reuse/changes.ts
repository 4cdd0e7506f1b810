import { isDeepStrictEqual } from "node:util";
import { getOrAdd } from "../../base/memo";
import type { Machine, Use } from "../evaluator/machine";
import { primitive, type Value } from "../evaluator/values";
import { Comparison } from "./comparison";
import type { KeptLoad } from "./kept-load";

/** What differs between two loads of a plugin. */
export class Changes {
  readonly comparison = new Comparison();
  private readonly bearsOnAll: boolean;
  private readonly verdicts = new Map<Use, boolean>();

  constructor(
    private readonly before: KeptLoad,
    private readonly now: KeptLoad,
  ) {
    const patchesOf = ({ patches }: Machine): Value[] =>
      [...patches].flatMap(([holder, patch]) => [typeof holder === "string" ? primitive(holder) : holder, patch]);
    this.bearsOnAll =
      !isDeepStrictEqual(before.machine.library.declaredEffects, now.machine.library.declaredEffects) ||
      !this.comparison.areSame(patchesOf(before.machine), patchesOf(now.machine));
  }

  leaveAlone(uses: readonly Use[]): boolean {
    return !this.bearsOnAll && uses.every((use) => getOrAdd(this.verdicts, use, this.isUnchanged));
  }

  private readonly isUnchanged = ({ kind, path, name }: Use): boolean => {
    const { before, now, comparison } = this;
    if (kind === "variable")
      return comparison.areSame([before.scopes.get(path)?.read(name)], [now.scopes.get(path)?.read(name)]);
    if (kind === "export") {
      const [was, is] = comparison.namespaces.get(path) ?? [];
      return !!was && !!is && comparison.areSame([was.properties.get(name)?.value], [is.properties.get(name)?.value]);
    }
    const [were, are] = [before.machine.assignmentsTo(name), now.machine.assignmentsTo(name)];
    return were.length === are.length && were.every(({ within }, index) => comparison.code(within, are[index]?.within));
  };
}
