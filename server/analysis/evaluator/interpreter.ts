import { callValue } from "./calls";
import { evaluate } from "./expressions";
import type { Interpreter } from "./machine";
import { getMember } from "./members";
import { sharedVariable } from "./shared-state";
import { execute } from "./statements";

export const INTERPRETER: Interpreter = { evaluate, execute, call: callValue, member: getMember, sharedVariable };
