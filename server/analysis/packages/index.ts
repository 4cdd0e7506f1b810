import type { DeclaredEffects } from "../../../schemas/settings";
import { INTERPRETER } from "../evaluator/interpreter";
import { Machine } from "../evaluator/machine";
import { callPackage, optionOfWrapper } from "./results";
import { shapeOfSchema } from "./zod";

/** An evaluator that knows the packages in `known/`, and what the project says about any others. */
export function createMachine(declaredEffects: DeclaredEffects): Machine {
  return new Machine(INTERPRETER, {
    declaredEffects,
    call: callPackage,
    member: (owner, key) => (key === "shape" ? shapeOfSchema(owner) : undefined) ?? optionOfWrapper(owner, key),
  });
}
