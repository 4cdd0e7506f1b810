import * as ts from "typescript";
import type { Located } from "../../base/location";
import { CONTEXT_MEMBERS, type HandlerRole } from "../../platform/ravel";
import type { Machine } from "../evaluator/machine";
import {
  HOLE,
  join,
  type ObjectValue,
  optionsOf,
  primitive,
  UNDEFINED,
  UNKNOWN,
  type Value,
} from "../evaluator/values";
import { locate } from "../locate";
import type { EnvTracker } from "./env";
import type { MemoryTracker } from "./memory";

interface MissingMember extends Located<string> {
  /** Reading it is a mistake even if nothing then throws. */
  isMistake: boolean;
}

const SOME_TEXT: Value = { kind: "unknown", pattern: HOLE };

/** Builds the `ctx` that Ravel passes, and notes the members that the handler uses and `ctx` lacks. */
export class ContextTracker {
  private readonly missing = new Map<Value, MissingMember>();
  private readonly guarded = new Set<string>();

  constructor(
    private readonly machine: Machine,
    private readonly role: HandlerRole,
    private readonly env: EnvTracker,
    private readonly memory: MemoryTracker,
  ) {}

  create(): ObjectValue {
    const { machine, role } = this;
    const teamScope = machine.object({ kind: primitive("team"), managerNodeId: SOME_TEXT });
    const maybe = (value: Value): Value => (role === "action" ? join([value, UNDEFINED]) : value);
    const memory = this.watched(this.memory.methods(), (key, site) =>
      this.note(`memory.${key}`, site, this.memory.websiteMethod(key)),
    );
    const context = this.watched(
      { memory, nodeId: SOME_TEXT, cwd: SOME_TEXT, managerNodeId: maybe(SOME_TEXT), teamScope: maybe(teamScope) },
      (key, site) => this.note(key, site),
    );
    context.properties.set(
      role === "tool" ? "env" : "runId",
      role === "tool" ? this.env.contextProperty() : { value: maybe(SOME_TEXT) },
    );
    return context;
  }

  tested(value: Value): void {
    for (const option of optionsOf(value)) {
      const member = this.missing.get(option);
      if (member) this.guarded.add(member.value);
    }
  }

  dereferenced(value: Value): void {
    const member = this.missing.get(value);
    if (member) member.isMistake = true;
  }

  missingMembers(): Located<string>[] {
    return [...this.missing.values()]
      .filter(({ value, isMistake }) => isMistake && !this.guarded.has(value))
      .map(({ value, at }) => ({ value, at }));
  }

  private watched(members: Record<string, Value>, onMissing: (key: string, site: ts.Node) => Value): ObjectValue {
    // Once the object has been through code that cannot be seen, it may have any member.
    const object: ObjectValue = this.machine.object(members, {
      onMissing: (key, site) => (key === undefined || object.isOpen ? UNKNOWN : onMissing(key, site)),
    });
    return object;
  }

  private note(name: string, site: ts.Node, value: Value = primitive(undefined)): Value {
    // Code that is shared by tools and actions may destructure a member that only the other has, and never use it.
    const isOtherRoles = Object.values(CONTEXT_MEMBERS).some((members) => members.includes(name));
    const isOwnRead = this.machine.frame?.caller === undefined && !ts.isBindingElement(site.parent);
    this.missing.set(value, { value: name, at: locate(site), isMistake: !isOtherRoles || isOwnRead });
    return value;
  }
}
