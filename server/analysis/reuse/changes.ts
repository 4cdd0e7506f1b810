import { isDeepStrictEqual } from "node:util";
import { getOrAdd } from "../../base/memo";
import type { Machine, Use } from "../evaluator/machine";
import { primitive, type Value } from "../evaluator/values";
import { Comparison, isSameCode } from "./comparison";
import type { KeptLoad } from "./kept-load";

/** What differs between two loads of a plugin. */
export class Changes {
  readonly behavior = new Comparison("behavior");
  readonly spelling = new Comparison("spelling");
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
      !this.behavior.areSame(patchesOf(before.machine), patchesOf(now.machine));
  }

  leaveAlone(uses: readonly Use[]): boolean {
    return !this.bearsOnAll && uses.every((use) => getOrAdd(this.verdicts, use, this.isUnchanged));
  }

  private readonly isUnchanged = ({ kind, path, name }: Use): boolean => {
    const { before, now, behavior } = this;
    if (kind === "variable")
      return behavior.areSame([before.scopes.get(path)?.read(name)], [now.scopes.get(path)?.read(name)]);
    if (kind === "export") {
      const [was, is] = behavior.namespaces.get(path) ?? [];
      return !!was && !!is && behavior.areSame([was.properties.get(name)?.value], [is.properties.get(name)?.value]);
    }
    const [were, are] = [before.machine.assignmentsTo(name), now.machine.assignmentsTo(name)];
    return (
      were.length === are.length && were.every(({ within }, index) => isSameCode(within, are[index]?.within ?? within))
    );
  };
}
