import {
  type ApprovalMode,
  approvalModeSchema,
  type Intent,
  intentSchema,
  type Reversibility,
  reversibilitySchema,
  scopeSchema,
  type TargetScope,
  type Tier,
  tierSchema,
} from "../../schemas/safety";
import { isRecord } from "../base/collections";
import { type DataNode, UNKNOWN_DATA } from "./data";
import type { Problem } from "./document";
import { invalid } from "./validate";

/** The declared safety of one operation. A field is absent when it is not declared, not valid or not known. */
export interface Safety {
  readonly mutationIntent?: DataNode<Intent>;
  readonly reversibility?: DataNode<Reversibility>;
  readonly targetScope?: DataNode<TargetScope>;
  readonly approvalMode?: DataNode<ApprovalMode>;
  readonly safetyTier?: DataNode<Tier>;
  readonly condition?: DataNode<string>;
  readonly sideEffectSummary?: DataNode<string>;
  readonly timeoutMs?: DataNode<number>;
  readonly resultMaxBytes?: DataNode<number>;
  readonly enabled?: DataNode<boolean>;
  /** The author has said, or tried to say, what the operation does or what approval it needs. */
  readonly isDeclared: boolean;
}

/** Merges blocks field by field. They come from the most general to the most specific. */
export function readSafety(blocks: readonly DataNode[]): Safety {
  const byPrecedence = blocks.toReversed();
  const field = (key: string, inner?: string): DataNode | undefined => {
    for (const block of byPrecedence) {
      const node = inner ? reach(reach(block, key), inner) : reach(block, key);
      if (node) return node;
    }
    return undefined;
  };
  const number = (key: string): DataNode<number> | undefined => {
    const node = field(key);
    return typeof node?.value === "number" ? (node as DataNode<number>) : undefined;
  };
  return {
    mutationIntent: field("mutationIntent")?.oneOf(intentSchema.options),
    reversibility: field("reversibility")?.oneOf(reversibilitySchema.options),
    targetScope: field("targetScope")?.oneOf(scopeSchema.options),
    approvalMode: field("approvalPolicy", "mode")?.oneOf(approvalModeSchema.options),
    safetyTier: field("approvalPolicy", "safetyTier")?.oneOf(tierSchema.options),
    condition: field("approvalPolicy", "condition")?.text(),
    sideEffectSummary: field("sideEffectSummary")?.text(),
    timeoutMs: number("timeoutMs"),
    resultMaxBytes: number("resultMaxBytes"),
    enabled: field("enabled")?.oneOf([true, false]),
    isDeclared: field("mutationIntent") !== undefined || field("approvalPolicy", "mode") !== undefined,
  };
}

/** Stops at an unknown value, which may hold the field and so hides a more general block's. */
function reach(block: DataNode | undefined, key: string): DataNode | undefined {
  if (block?.value === UNKNOWN_DATA) return block;
  return isRecord(block?.value) && block.value[key] !== undefined ? block.get(key) : undefined;
}

/** `inherited` is a block whose condition also counts. */
export function missingCondition(block: DataNode, inherited?: DataNode): Problem[] {
  const mode = block.get("approvalPolicy").get("mode");
  if (mode.value !== "conditional" || !isRecord(block.value)) return [];
  const hasCondition = [block, inherited].some((holder) => reach(reach(holder, "approvalPolicy"), "condition")?.value);
  return hasCondition ? [] : [invalid(mode, 'The mode "conditional" needs a "condition" that says when to ask.')];
}
