/** What a handler does to a URL, a form or a list of headers after it has made one. */
import { chainOf, type External, stringOf, takesAdditions, type Value } from "../evaluator/values";

export type NamedValue = readonly [name: Value, value: Value];

export class Additions {
  private readonly entries = new Map<External, readonly NamedValue[]>();
  private readonly trimmed = new Set<External>();

  /** `isAssignedTo` tells whether the code has set one of its members, as in `url.password = ""`. */
  constructor(private readonly isAssignedTo: (holder: External) => boolean) {}

  /** Notes a call such as `url.searchParams.set(name, value)`, and gives what it changes. */
  calledExternal(callee: External, [name, value]: readonly Value[]): External | undefined {
    const [, method] = /\.(set|append|delete)$/.exec(callee.path) ?? [];
    const holder = method === undefined ? undefined : chainOf(callee).find(takesAdditions);
    if (!holder || !name) return undefined;
    const isReplaced = ([other]: NamedValue): boolean =>
      method !== "append" &&
      stringOf(name) !== undefined &&
      stringOf(other) === stringOf(name) &&
      stringOf(value) !== undefined;
    if (method === "delete" || this.to(holder).some(isReplaced)) this.trimmed.add(holder);
    // The call may not have run, so what it replaces stays possible.
    if (value) this.entries.set(holder, [...this.to(holder), [name, value]]);
    return holder;
  }

  to(holder: External): readonly NamedValue[] {
    return this.entries.get(holder) ?? [];
  }

  /** Whether something in it may have been taken out or masked. */
  mayHaveLostParts(holder: External): boolean {
    return this.trimmed.has(holder) || this.isAssignedTo(holder);
  }
}
