import { isDeepStrictEqual } from "node:util";
import type * as ts from "typescript";
import type { Scope } from "../evaluator/scope";
import type { External, ObjectValue, Value } from "../evaluator/values";

type Maybe = Value | undefined;

/** Compares the values of two loads of one plugin. Two values count as the same only if they behave the same. */
export class Comparison {
  /** The modules among the values so far, by path. */
  readonly namespaces = new Map<string, readonly [before: ObjectValue, now: ObjectValue]>();
  /** Values may hold each other in a circle, so a pair is taken to be the same while it is being compared. */
  private readonly same = new Map<object, object>();
  private readonly different = new Map<object, object>();
  private assumed: object[] = [];

  areSame(before: readonly Maybe[], now: readonly Maybe[]): boolean {
    const isSame = this.lists(before, now);
    if (!isSame) for (const each of this.assumed) this.same.delete(each);
    this.assumed = [];
    return isSame;
  }

  private lists(before: readonly Maybe[] = [], now: readonly Maybe[] = []): boolean {
    return before.length === now.length && before.every((value, index) => this.values(value, now[index]));
  }

  private values(before: Maybe, now: Maybe): boolean {
    if (before === now) return true;
    switch (before?.kind) {
      case undefined:
        return false;
      case "primitive":
        return now?.kind === before.kind && Object.is(before.value, now.value) && before.isVoid === now.isVoid;
      case "unknown":
        return now?.kind === before.kind && isDeepStrictEqual(before, now);
      case "union":
        return now?.kind === before.kind && this.lists(before.options, now.options);
      case "external":
        return now?.kind === before.kind && this.externals(before, now);
      case "native":
        return now?.kind === before.kind && before.bound !== undefined && this.lists(before.bound, now.bound);
      case "object":
        return now?.kind === before.kind && this.once(before, now, () => this.objects(before, now));
      case "array":
        return (
          now?.kind === before.kind &&
          this.once(before, now, () => this.lists(before.items, now.items) && this.values(before.rest, now.rest))
        );
      case "function":
        return (
          now?.kind === before.kind &&
          isSameCode(before.node, now.node) &&
          this.scopes(before.scope, now.scope) &&
          this.values(before.members, now.members)
        );
      case "class":
        return (
          now?.kind === before.kind &&
          isSameCode(before.node, now.node) &&
          this.scopes(before.scope, now.scope) &&
          this.lists([before.base, before.statics, before.prototype], [now.base, now.statics, now.prototype])
        );
    }
  }

  private once(before: object, now: object, compare: () => boolean): boolean {
    if (this.same.has(before)) return this.same.get(before) === now;
    if (this.different.get(before) === now) return false;
    this.same.set(before, now);
    this.assumed.push(before);
    const isSame = compare();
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
      (args.length === 0 || this.once(before, now, () => this.lists(args, now.args))) &&
      this.values(parent, now.parent) &&
      this.values(instance, now.instance)
    );
  }

  private objects(before: ObjectValue, now: ObjectValue): boolean {
    // What a handler reads of a module is in its footprint, name by name.
    if (before.modulePath !== undefined || now.modulePath !== undefined) {
      if (before.modulePath === undefined || before.modulePath !== now.modulePath) return false;
      this.namespaces.set(before.modulePath, [before, now]);
      return true;
    }
    if (before.backing || now.backing)
      return before.contents?.name === now.contents?.name && this.values(before.backing, now.backing);
    if (before.onMissing || now.onMissing || before.isOpen !== now.isOpen) return false;
    const keys = now.properties.keys();
    for (const [key, { value, isGetter }] of before.properties) {
      const other = keys.next().value === key ? now.properties.get(key) : undefined;
      if (!other || isGetter !== other.isGetter || !this.values(value, other.value)) return false;
    }
    return (
      before.properties.size === now.properties.size &&
      this.values(before.prototype, now.prototype) &&
      this.values(before.inherited, now.inherited) &&
      this.values(before.others, now.others)
    );
  }

  private scopes(before: Scope, now: Scope): boolean {
    // So is what it reads of a module's own variables.
    const [outerBefore, outerNow] = [before.parent, now.parent];
    if (!outerBefore || !outerNow) return outerBefore === outerNow;
    const names = (scope: Scope): string[] => scope.variables().map(([name]) => name);
    const held = (scope: Scope): Maybe[] => {
      const { receiver, args } = scope.activation;
      return [scope.owner, receiver, ...args, ...scope.variables().map(([, value]) => value)];
    };
    return this.once(
      before,
      now,
      () =>
        names(before).join() === names(now).join() &&
        this.lists(held(before), held(now)) &&
        this.scopes(outerBefore, outerNow),
    );
  }
}

/** Wherever in its file the code now lies. */
export function isSameCode(before: ts.Node, now: ts.Node): boolean {
  if (before === now) return true;
  return before.getSourceFile().fileName === now.getSourceFile().fileName && before.getFullText() === now.getFullText();
}
