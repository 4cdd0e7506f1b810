// Written by Plugwright: the types of "safety" and "dependencies", which Ravel ignores.
import "@runravel/ravel";

export interface Safety {
  /** The most that a call does. `destructive` and `external` cover any effect. */
  mutationIntent?: "read" | "write" | "destructive" | "external";
  /** Whether a call can be undone, and by whom. */
  reversibility?: "reversible" | "operator_reversible" | "irreversible" | "unknown";
  /** The widest thing that a call touches. */
  targetScope?: "assistant_thread" | "agent" | "tenant" | "external";
  /** The approval that a call needs. Under Ravel only an `ask` grant enforces it. */
  approvalPolicy?: {
    /** When a person must approve a call. */
    mode?: "none" | "always" | "conditional";
    /** The class of risk shown to the approver. At least the intent. */
    safetyTier?: "read" | "write" | "destructive" | "external" | "execute";
    /** When approval is needed. Required if `mode` is `conditional`. */
    condition?: string;
  };
  /** What a call changes, in one sentence for the approver. */
  sideEffectSummary?: string;
  /** The longest a call may take, in milliseconds. At least 1000. */
  timeoutMs?: number;
  /** The largest result, in bytes. At least 512. */
  resultMaxBytes?: number;
  /** `false` declares that nobody should call it. */
  enabled?: boolean;
}

declare module "@runravel/ravel" {
  interface PluginTool {
    /** What a call does. Plugwright checks the code and the grants against it. */
    safety?: Safety;
  }
  interface PluginDefinition {
    /** The default for the plugin's tools. */
    safety?: Safety;
    /** Definitions by `id`, and other plugins by `name`. */
    dependencies?: string[];
  }
}
