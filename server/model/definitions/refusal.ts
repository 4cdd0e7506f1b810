import type { Note } from "../../readers/facts/code";

/** One reason why a definition cannot be published or used. Settings can silence its finding, but never the refusal. */
export interface DefinitionRefusal extends Note {
  /** The rule that reports it in `check`. */
  readonly code: string;
  /** RevoEngine may also store a definition, and fail only when it connects to the server or loads the skill. */
  readonly stage: "create" | "connect" | "load";
  readonly related?: readonly Note[];
}
