/** What the project's own `effects` setting says about a call. */
import { CALL_EFFECTS, type DeclaredEffects } from "../../../schemas/settings";
import { getOrAdd } from "../../base/memo";
import { GLOBAL } from "../evaluator/values";
import type { EffectSubject } from "./call";
import { type PathTest, pathTest } from "./call-path";
import { makesClient } from "./naming/verbs";

type CallEffect = DeclaredEffects[string][string];

const compiled = new WeakMap<object, readonly { readonly test: PathTest; readonly effect: CallEffect }[]>();

/** The entry that spells out the most decides, and of two such the graver. */
export function declaredEffect(
  effects: DeclaredEffects,
  name: string,
  path: readonly string[],
): CallEffect | undefined {
  const calls = Object.hasOwn(effects, name) ? effects[name] : undefined;
  if (!calls) return undefined;
  const entries = getOrAdd(compiled, calls, () =>
    Object.entries(calls)
      .sort(
        ([a, first], [b, second]) =>
          letters(b) - letters(a) || CALL_EFFECTS.indexOf(second) - CALL_EFFECTS.indexOf(first),
      )
      // A leading `*` also fits a function that is imported by itself.
      .map(([pattern, effect]) => ({ test: pathTest([pattern, pattern.replace(/^\*\./, "^")]), effect })),
  );
  return entries.find(({ test }) => test(path))?.effect;
}

function letters(pattern: string): number {
  return pattern.replaceAll("*", "").length;
}

/** The pattern that a person would write for this call: its last names, from the client on. */
export function patternFor(path: readonly string[]): string {
  const start = path
    .slice(0, -1)
    .findLastIndex(
      (name, index) => name === "<item>" || (index === 0 && makesClient(name) && path.at(-1) !== "<call>"),
    );
  return path
    .slice(start + 1)
    .slice(-3)
    .join(".")
    .replaceAll("?", "*");
}

export function packageSubject(name: string, path: readonly string[], basis: EffectSubject["basis"]): EffectSubject {
  return { kind: "package", operation: patternFor(path), target: name === GLOBAL ? "*" : name, basis };
}
