import { isDeepStrictEqual } from "node:util";
import type * as ts from "typescript";
import { type Splice, spliceBetween } from "../../base/splice";
import type { Scope } from "../evaluator/scope";
import type { ArrayValue, External, ObjectValue, Value } from "../evaluator/values";
import { helperNameOf } from "../handlers/helper-names";

type Maybe = Value | undefined;

/** Compares the values of two loads of one plugin. Two are the same if they behave alike and come from the same place. */
export class LoadComparison {
  /** The modules among the values so far, by path. */
  readonly namespaces = new Map<string, readonly [before: ObjectValue, now: ObjectValue]>();
  /** Values may hold each other in a circle, so a pair is taken to be the same while it is being compared. */
  private readonly same = new Map<object, object>();
  private readonly different = new Map<object, object>();
  private assumed: object[] = [];
  private readonly splices = new Map<ts.SourceFile, Splice | null>();

  areSame(before: readonly Maybe[], now: readonly Maybe[]): boolean {
    const isSame = this.lists(before, now);
    if (!isSame) for (const each of this.assumed) this.same.delete(each);
    this.assumed = [];
    return isSame;
  }

  private lists(before: readonly Maybe[] = [], now: readonly Maybe[] = []): boolean {
    if (before.length !== now.length) return false;
    for (let index = 0; index < before.length; index++) if (!this.values(before[index], now[index])) return false;
    return true;
  }

  private values(before: Maybe, now: Maybe): boolean {
    if (before === now) return true;
    switch (before?.kind) {
      case undefined:
        return false;
      case "primitive":
        return (
          now?.kind === before.kind &&
          Object.is(before.value, now.value) &&
          before.isVoid === now.isVoid &&
          this.isSamePlace(before.site, now.site) &&
          this.isSamePlace(before.spelling, now.spelling)
        );
      case "unknown":
        return now?.kind === before.kind && isDeepStrictEqual(before, now);
      case "union":
        return now?.kind === before.kind && this.lists(before.options, now.options);
      case "external":
        return now?.kind === before.kind && this.externals(before, now);
      case "native":
        return now?.kind === before.kind && before.bound !== undefined && this.lists(before.bound, now.bound);
      case "object":
        return now?.kind === before.kind && this.once(before, now, this.objects);
      case "array":
        return now?.kind === before.kind && this.once(before, now, this.arrays);
      case "function":
        return (
          now?.kind === before.kind &&
          this.isSameCode(before.node, now.node) &&
          (before.node === now.node || helperNameOf(before.node) === helperNameOf(now.node)) &&
          this.scopes(before.scope, now.scope) &&
          this.values(before.members, now.members)
        );
      case "class":
        return (
          now?.kind === before.kind &&
          this.isSameCode(before.node, now.node) &&
          this.scopes(before.scope, now.scope) &&
          this.lists([before.base, before.statics, before.prototype], [now.base, now.statics, now.prototype])
        );
    }
  }

  isSameCode(before: ts.Node, now: ts.Node | undefined): boolean {
    return before === now || (this.isSamePlace(before, now) && before.getFullText() === now?.getFullText());
  }

  /** Whether the node is the earlier one, or was parsed anew where the edits have moved that. */
  isSamePlace(before: ts.Node | undefined, now: ts.Node | undefined): boolean {
    if (before === now) return true;
    if (!before || !now) return false;
    const [was, is] = [before.getSourceFile(), now.getSourceFile()];
    if (was.fileName !== is.fileName) return false;
    if (!this.splices.has(was)) this.splices.set(was, spliceBetween(was.text, is.text));
    const { start, end, shift } = this.splices.get(was) ?? { start: 0, end: 0, shift: 0 };
    return (before.pos <= start && now.pos === before.pos) || (before.pos >= end && now.pos === before.pos + shift);
  }

  private once<T extends object>(before: T, now: T, compare: (before: T, now: T) => boolean): boolean {
    const twin = this.same.get(before);
    if (twin) return twin === now;
    // Two objects that have become one now share what is written to either.
    if (this.same.has(now) || this.different.get(before) === now) return false;
    this.same.set(before, now).set(now, before);
    this.assumed.push(before, now);
    const isSame = compare(before, now);
    if (!isSame) this.different.set(before, now);
    return isSame;
  }

  private externals(before: External, now: External): boolean {
    const { module, path, entry, obstacle, parent, instance, args = [] } = before;
    return (
      module === now.module &&
      path === now.path &&
      entry === now.entry &&
      obstacle?.cause === now.obstacle?.cause &&
      args.length === (now.args?.length ?? 0) &&
      (args.length === 0 || this.once(before, now, this.calls)) &&
      this.values(parent, now.parent) &&
      this.values(instance, now.instance)
    );
  }

  private readonly calls = (before: External, now: External): boolean => this.lists(before.args, now.args);

  private readonly arrays = (before: ArrayValue, now: ArrayValue): boolean =>
    this.lists(before.items, now.items) && this.values(before.rest, now.rest);

  private readonly objects = (before: ObjectValue, now: ObjectValue): boolean => {
    // What is used of a module's exports is in the footprint.
    if (before.modulePath !== undefined || now.modulePath !== undefined) {
      if (before.modulePath === undefined || before.modulePath !== now.modulePath) return false;
      this.namespaces.set(before.modulePath, [before, now]);
      return before.isOpen === now.isOpen;
    }
    if (before.backing || now.backing)
      return before.contents?.name === now.contents?.name && this.values(before.backing, now.backing);
    if (before.onMissing || now.onMissing || before.isOpen !== now.isOpen) return false;
    if (!this.isSamePlace(before.literal, now.literal)) return false;
    const keys = now.properties.keys();
    for (const [name, { key, site, value, isGetter }] of before.properties) {
      const other = keys.next().value === name ? now.properties.get(name) : undefined;
      if (
        !other ||
        isGetter !== other.isGetter ||
        !this.isSamePlace(key, other.key) ||
        !this.isSamePlace(site, other.site)
      )
        return false;
      if (!this.values(value, other.value)) return false;
    }
    return (
      before.properties.size === now.properties.size &&
      this.values(before.prototype, now.prototype) &&
      this.values(before.inherited, now.inherited) &&
      this.values(before.others, now.others)
    );
  };

  private scopes(before: Scope | undefined, now: Scope | undefined): boolean {
    // What is used of a module's own variables is in the footprint, name by name.
    return before?.parent && now?.parent ? this.once(before, now, this.locals) : before?.parent === now?.parent;
  }

  private readonly locals = (before: Scope, now: Scope): boolean =>
    declarationsIn(before) === declarationsIn(now) &&
    this.lists(heldBy(before), heldBy(now)) &&
    this.scopes(before.parent, now.parent);
}

function declarationsIn(scope: Scope): string {
  return scope
    .variables()
    .map(([name]) => `${name} ${scope.isReassignable(name)}`)
    .join();
}

function heldBy(scope: Scope): Maybe[] {
  const { receiver, args } = scope.activation;
  return [scope.owner, receiver, ...args, ...scope.variables().map(([, value]) => value)];
}
