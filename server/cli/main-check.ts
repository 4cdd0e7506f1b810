import { addCheckCommand } from "./check";
import { runProgram } from "./program";

runProgram([addCheckCommand]);
