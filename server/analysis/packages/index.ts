import type { ProjectDeclarations } from "../../readers/facts/code";
import { INTERPRETER } from "../evaluator/interpreter";
import { Machine } from "../evaluator/machine";
import { primitive } from "../evaluator/values";
import { handedBack } from "./handed-back";
import { keepAssigned } from "./kept";
import { callPackage, optionOfWrapper } from "./results";
import { shapeOfSchema } from "./zod";

/** An evaluator that knows the packages in `known/`, and what the project says about any others. */
export function createMachine(declared: ProjectDeclarations, interpreter = INTERPRETER): Machine {
  return new Machine(interpreter, {
    declared,
    call: callPackage,
    member(owner, key) {
      if (owner.module === "path" && key === "sep") return primitive("/");
      return (key === "shape" ? shapeOfSchema(owner) : undefined) ?? optionOfWrapper(owner, key);
    },
    assigned: keepAssigned,
    handedBack,
  });
}
