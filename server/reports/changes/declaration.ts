/** Changes to what is said of a tool: by its author in a safety declaration, and by its server in a hint. */
import type { ToolContract } from "../../../schemas/lock";
import { scopeSchema } from "../../../schemas/safety";
import type { Location } from "../../base/location";
import { quote } from "../../base/wording";
import { type Hint, hintOf, rankOf } from "../../model/access/safety";
import type { Safety } from "../../readers/safety";
import { both, type Difference, directionOf, transition, type Versions } from "./change";

type FieldValue = string | number | boolean | undefined;

interface DeclaredField {
  readonly key: Exclude<keyof Safety, "isDeclared">;
  readonly label?: string;
  /** A declaration is the weaker, the less risk it admits and the less it asks for: guards and checks go by it. */
  readonly weakness: (value: FieldValue) => number;
}

const among =
  (...fromWeakest: FieldValue[]) =>
  (value: FieldValue): number =>
    -Math.max(0, fromWeakest.indexOf(value));
const asLimit = (value: FieldValue): number => Number(value ?? Infinity);

const FIELDS: readonly DeclaredField[] = [
  { key: "mutationIntent", weakness: (value) => (value === undefined ? 1 : -rankOf(String(value))) },
  { key: "targetScope", weakness: among(...scopeSchema.options) },
  { key: "reversibility", weakness: among("reversible", "operator_reversible", "unknown", "irreversible") },
  { key: "approvalMode", label: "approval", weakness: among("none", undefined, "conditional", "always") },
  { key: "safetyTier", weakness: (value) => -rankOf(String(value ?? "read")) },
  { key: "condition", label: "the condition for approval", weakness: () => 0 },
  { key: "timeoutMs", weakness: asLimit },
  { key: "resultMaxBytes", weakness: asLimit },
];

const LEADS = {
  wider: "Its declaration is weaker",
  narrower: "Its declaration is stricter",
  other: "Its declaration changed",
};

/** `toolAt` stands in for the place of a field that is gone. */
export function declarationDifferences(safety: Versions<Safety | undefined>, toolAt: () => Location): Difference[] {
  return FIELDS.flatMap(({ key, label = key, weakness }) => {
    const { before, after } = both(safety, (each) => each?.[key]?.value);
    if (before === after) return [];
    const shown = (value: FieldValue): string =>
      value === undefined ? "not declared" : key === "condition" ? quote(String(value)) : String(value);
    const direction = directionOf(weakness(before), weakness(after));
    const message = `${LEADS[direction]}: ${label} ${transition(shown(before), shown(after))}.`;
    return {
      direction,
      message,
      isUndecided: key === "condition" && before !== undefined,
      at: safety.after?.[key]?.at ?? toolAt(),
    };
  });
}

const HINT_RANKS: Readonly<Record<Hint, number>> = { "read-only": 0, undeclared: 1, writes: 1, destructive: 2 };

/** A hint is all that is known of a server's code, so a graver one counts as a graver effect. */
export function hintDifferences(contracts: Versions<ToolContract | undefined>, at: () => Location): Difference[] {
  const { before, after } = both(contracts, hintOf);
  if (!contracts.before || !contracts.after || before === after) return [];
  const message = `Its server says something else of what it does ${transition(before, after)}.`;
  return [{ direction: directionOf(HINT_RANKS[before], HINT_RANKS[after]), message, at: at() }];
}
