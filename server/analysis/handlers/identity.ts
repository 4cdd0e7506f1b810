import type { CodeIdentity } from "../../readers/facts/code";
import type { Scope } from "../evaluator/scope";
import type { Value } from "../evaluator/values";
import { locate } from "../locate";

const DEEPEST = 3;

/**
 * Equal for the same code over the same values, even when two plugins each evaluated the module that holds it.
 * The functions that one factory makes differ by the factory's arguments.
 */
export function identityOf(value: Value, depth = 0): CodeIdentity {
  if (value.kind === "primitive") return JSON.stringify(value.value ?? null);
  if (depth > DEEPEST) return "";
  const all = (values: readonly Value[]): CodeIdentity[] => values.map((inner) => identityOf(inner, depth + 1));
  switch (value.kind) {
    case "function":
      return [locate(value.node), ...all(enclosingArguments(value.scope))];
    case "native":
      return all(value.bound ?? []);
    case "object":
      return all([...value.properties.values()].map((property) => property.value));
    case "array":
      return all(value.items);
    default:
      return value.kind;
  }
}

function enclosingArguments({ activation, parent }: Scope): Value[] {
  if (!parent) return [];
  return [...(parent.activation === activation ? [] : activation.args), ...enclosingArguments(parent)];
}
