import type { HandlerFacts } from "../../readers/facts/code";
import type { Machine } from "../evaluator/machine";
import { INPUT } from "../evaluator/origins";
import type { External, ObjectValue, Value } from "../evaluator/values";
import { partsOf } from "./parts";

const VALIDATES = /\.\w*(?:parse|valid|assert|check|cast)\w*$/i;

/** Stands in for the input that an action gets, and notes what it uses of it with no schema in between. */
export class RawInputTracker {
  private readonly keys = new Set<string>();
  private input: ObjectValue | undefined;
  private isHandedOn = false;
  private isValidated = false;

  create(machine: Machine): ObjectValue {
    const onRead = (key: string | undefined): void => {
      if (key === undefined) this.isHandedOn = true;
      else this.keys.add(key);
    };
    return (this.input = machine.object({}, { isOpen: true, onRead, origin: INPUT.origin }));
  }

  calledExternal({ path }: External, args: readonly Value[]): void {
    const isInput = (arg: Value): boolean =>
      arg === this.input || arg.kind === "unknown" || (arg.kind === "object" && !arg.onMissing);
    if (VALIDATES.test(path) && !/^\.(?:JSON|Date|parse)/.test(path) && args.some(isInput)) this.isValidated = true;
    else if (!path.startsWith(".console.")) this.handedOn(args);
  }

  handedOn(values: readonly Value[]): void {
    this.isHandedOn ||= this.input !== undefined && partsOf(values).has(this.input);
  }

  uses(): HandlerFacts["rawInput"] {
    if (this.isValidated) return [];
    return this.isHandedOn ? "all" : [...this.keys];
  }
}
