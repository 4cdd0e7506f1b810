import type { DeclaredEffects } from "../../../schemas/settings";
import { Machine } from "../evaluator/machine";

/** An evaluator that knows the packages in `known/`, and what the project says about any others. */
export function createMachine(effects: DeclaredEffects): Machine {
  return new Machine(effects);
}
