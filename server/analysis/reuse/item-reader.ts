/** Reads a tool or a handler again only if an edit changed something that it used, so that a keystroke stays quick in a large plugin. */
import * as ts from "typescript";
import type { HandlerFacts } from "../../readers/plugin-facts";
import type { ToolDeclaration } from "../declarations";
import type { Footprint, Machine } from "../evaluator/machine";
import { type ObjectValue, stringOf } from "../evaluator/values";
import { type HandlerCall, traceHandler } from "../handlers/trace";
import { Changes } from "./changes";
import type { KeptLoad, Reading, Readings } from "./kept-load";
import { locationsIn } from "./moves";

export interface ItemReader {
  tool(item: ObjectValue, read: () => ToolDeclaration): ToolDeclaration;
  /** `name` is that of the tool or action. */
  handler(call: HandlerCall, name: string): HandlerFacts | undefined;
}

export function freshReader(machine: Machine): ItemReader {
  return {
    tool: (_, read) => read(),
    handler: (call) => traceHandler(machine, call),
  };
}

/** Notes each reading in `load`, and takes from `earlier` those that still hold. */
export class ReusingReader implements ItemReader {
  private readonly changes: Changes | undefined;

  constructor(
    private readonly load: KeptLoad,
    private readonly earlier: KeptLoad | undefined,
  ) {
    earlier?.moveTo(load);
    this.changes = earlier && new Changes(earlier, load);
  }

  tool(item: ObjectValue, read: () => ToolDeclaration): ToolDeclaration {
    const { declarations } = this.load;
    const name = stringOf(item.properties.get("name")?.value);
    // Without a literal, its facts would share the location of the list with other tools.
    if (name === undefined || !item.literal) return read();
    const known = this.earlier?.declarations.get(name);
    const given = [item];
    return known && this.changes?.spelling.areSame(known.given, given) && this.changes.leaveAlone(known.uses)
      ? this.reuse(declarations, name, given, known)
      : this.note(declarations, name, given, read);
  }

  handler(call: HandlerCall, name: string): HandlerFacts | undefined {
    const { machine, traces } = this.load;
    const { handler, role, owner, shape } = call;
    if (handler.kind !== "function") return traceHandler(machine, call);
    const known = this.earlier?.traces[role].get(name);
    // An arrow function cannot see its tool as `this`.
    const given = [handler, ts.isArrowFunction(handler.node) ? undefined : owner, shape];
    // The same code may stand in two places.
    return known?.facts?.at.start === handler.node.getStart() &&
      this.changes?.behavior.areSame(known.given, given) &&
      this.changes.leaveAlone(known.uses)
      ? this.reuse(traces[role], name, given, known)
      : this.note(traces[role], name, given, () => traceHandler(machine, call));
  }

  private reuse<T>(readings: Readings<T>, name: string, given: Reading<T>["given"], known: Reading<T>): T {
    readings.set(name, { ...known, given });
    return known.facts;
  }

  private note<T>(readings: Readings<T>, name: string, given: Reading<T>["given"], read: () => T): T {
    const { machine } = this.load;
    const footprint: Footprint = { uses: new Set(), isIncomplete: false };
    machine.footprint = footprint;
    const facts = read();
    machine.footprint = undefined;
    if (!footprint.isIncomplete)
      readings.set(name, { facts, given, uses: [...footprint.uses], locations: locationsIn(facts) });
    return facts;
  }
}
