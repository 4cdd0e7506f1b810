import { spreadArguments } from "./items";
import type { Machine } from "./machine";
import { type Closure, type External, type Native, native, UNDEFINED, type Value } from "./values";

/** `call`, `apply` and `bind`. */
export function functionMember(
  machine: Machine,
  callee: Closure | Native | External,
  key: string | undefined,
): Value | undefined {
  // On what a package returns, these names are as likely to be its own methods.
  if (callee.kind === "external" && callee.path.endsWith(")")) return undefined;
  switch (key) {
    case "call":
      return native(([receiver, ...args], site) => machine.call(callee, args, site, receiver));
    case "apply":
      return native(([receiver, list = machine.array([])], site) =>
        machine.call(callee, spreadArguments(machine, list), site, receiver),
      );
    case "bind":
      return native(([receiver = UNDEFINED, ...first]) => ({
        kind: "native",
        bound: [callee, receiver, ...first],
        call: (args, site) => machine.call(callee, [...first, ...args], site, receiver),
      }));
    default:
      return undefined;
  }
}
