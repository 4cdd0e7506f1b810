import type * as ts from "typescript";
import type { Machine } from "./machine";
import { type ArrayValue, type Cell, type ClassValue, type Mutable, type Value } from "./values";

export interface Binding extends Mutable {
  cell: Cell;
  /** The declaration, if it is a `let` or a `var`. */
  readonly variable?: ts.Node;
  /** For an import, which reads through to the other module. */
  readonly follow?: () => Value;
}

export interface Exit {
  readonly value: Value;
  /** The `return`, an arrow's expression, or the function itself when control runs off its end. */
  readonly node: ts.Node;
}

/** One call of a function, or the top level of a module. */
export interface Activation {
  readonly receiver: Value;
  readonly args: readonly Value[];
  readonly exits: Exit[];
  /** Jumps seen and not yet caught by their loop or switch. */
  breaks: number;
  continues: number;
  labelledJumps: number;
  /** A loop or switch that returns may be exhaustive in a way that only types or logic show. */
  mayNeverEnd: boolean;
  /** What a generator has yielded. */
  yielded?: ArrayValue;
}

export function activation(receiver: Value, args: readonly Value[] = []): Activation {
  return { receiver, args, exits: [], breaks: 0, continues: 0, labelledJumps: 0, mayNeverEnd: false };
}

export interface ModuleContext {
  readonly machine: Machine;
  readonly path: string;
  /** The namespace of a module that `import()` or `require()` names. */
  load(specifier: string, form?: "import" | "require"): Value;
}

export class Scope {
  readonly machine: Machine;
  /** The region in which the scope was entered. */
  readonly region: number;
  /** Set on the scope around a class's members, for `super`. */
  owner: ClassValue | undefined;
  private readonly bindings = new Map<string, Binding>();

  constructor(
    readonly module: ModuleContext,
    readonly activation: Activation,
    readonly parent?: Scope,
  ) {
    this.machine = module.machine;
    this.region = this.machine.region;
    this.owner = parent?.owner;
  }

  evaluate(expression: ts.Expression): Value {
    return this.machine.interpreter.evaluate(expression, this);
  }

  /** Evaluates an expression that the code uses as a check. */
  test(expression: ts.Expression): Value {
    const value = this.evaluate(expression);
    this.machine.observer?.tested(value, expression);
    return value;
  }

  /** Tells whether control can go on. */
  execute(statement: ts.Statement): boolean {
    return this.machine.interpreter.execute(statement, this);
  }

  nested(call: Activation = this.activation): Scope {
    return new Scope(this.module, call, this);
  }

  copy(): Scope {
    const copy = new Scope(this.module, this.activation, this.parent);
    for (const [name, binding] of this.bindings) copy.bindings.set(name, { ...binding });
    return copy;
  }

  /** The scope in which a `var` lives. */
  get functionScope(): Scope {
    return this.parent?.activation === this.activation ? this.parent.functionScope : this;
  }

  declare(name: string, value: Value, variable?: ts.Node, follow?: () => Value): void {
    this.bindings.set(name, { cell: { value }, variable, follow, region: this.machine.region });
  }

  variables(): [name: string, value: Value][] {
    return [...this.bindings].map(([name, { cell }]) => [name, cell.value]);
  }

  declares(name: string): boolean {
    return this.bindings.has(name);
  }

  holderOf(name: string): Scope | undefined {
    return this.bindings.has(name) ? this : this.parent?.holderOf(name);
  }

  /** Undefined for a name that nothing declares, which is a global. */
  read(name: string): Value | undefined {
    const { machine } = this;
    const holder = this.holderOf(name);
    const binding = holder?.bindings.get(name);
    if (!holder || !binding) return undefined;
    if (binding.follow) return binding.follow();
    const { cell, variable } = binding;
    machine.watches.read(holder, name);
    const checked = machine.narrowed(cell);
    if (checked || !variable || !machine.outlivesHandler(binding)) return checked ?? cell.value;
    return machine.sharedVariable(holder, name, variable, cell.value);
  }

  /** An import has none of its own. */
  cellOf(name: string): Cell | undefined {
    const binding = this.holderOf(name)?.bindings.get(name);
    return binding?.follow ? undefined : binding?.cell;
  }

  assign(name: string, value: Value): void {
    const { machine } = this;
    const holder = this.holderOf(name);
    const binding = holder?.bindings.get(name);
    if (!holder || !binding) return;
    const held = machine.written(holder, name, binding.cell.value, value, machine.isCertainFor(binding));
    machine.change(binding, "cell", { value: held });
  }
}
