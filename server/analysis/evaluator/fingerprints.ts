/** Gives values that no code can tell apart the same number, so that a repeated call can be recognised. */
import type * as ts from "typescript";
import { getOrAdd } from "../../base/memo";
import type { Machine } from "./machine";
import { shapeOf } from "./shapes";
import { namesIn } from "./syntax";
import {
  type ArrayValue,
  type Closure,
  type External,
  type Mutable,
  type ObjectValue,
  type Origin,
  takesAdditions,
  type Unknown,
  type Value,
} from "./values";

/** Past this many values in one search, each further one is only like itself. */
const MOST_PARTS = 200;
const ROUGH_DEPTH = 2;
const ROUGH_WIDTH = 20;

const namesByFunction = new WeakMap<ts.Node, readonly string[]>();

export interface Fingerprint {
  readonly key: string;
  /** The objects, lists and scopes that count by what they hold, and not by which they are. */
  readonly lookalikes: ReadonlySet<Mutable>;
}

export class Fingerprints {
  private readonly numbers = new Map<object | string, number>();
  private readonly ofImmutable = new Map<Value, number>();
  private lookalikes = new Map<Mutable, number>();
  private partsLeft = 0;

  /** `seesOrigins` is false where it does not matter where plain data comes from. */
  constructor(
    private readonly machine: Machine,
    private readonly seesOrigins: boolean,
  ) {}

  of(values: readonly Value[]): Fingerprint {
    this.lookalikes = new Map();
    this.partsLeft = MOST_PARTS;
    const key = this.ofEach(values);
    this.machine.tick((MOST_PARTS - this.partsLeft) >> 2);
    return { key, lookalikes: new Set(this.lookalikes.keys()) };
  }

  /** What handlers make counts only by its shape and by the literals in it, so that there are few such keys. */
  roughly(values: readonly Value[], depth = ROUGH_DEPTH): string {
    const keys = values.map((value) => {
      if (value.kind === "primitive" && !value.spelling) return typeof value.value;
      const holder = value.kind === "function" ? value.scope : "region" in value ? value : undefined;
      if (holder && this.machine.wasMadeAtLoad(holder)) return `#${this.numberOf(value)}`;
      if (value.kind === "union")
        return [...new Set(value.options.map((each) => this.roughly([each], depth - 1)))].sort().join("|");
      const parts =
        depth <= 0
          ? []
          : value.kind === "array"
            ? value.items
            : value.kind === "object"
              ? [...value.properties.values()].map((cell) => cell.value)
              : [];
      return `${this.numberOf(shapeOf(value))}(${this.roughly(parts.slice(0, ROUGH_WIDTH), depth - 1)})`;
    });
    return keys.join();
  }

  numberOf(thing: object | string): number {
    return getOrAdd(this.numbers, thing, () => this.numbers.size);
  }

  private ofEach(values: readonly (Value | undefined)[]): string {
    return values.map((value) => value && this.ofValue(value)).join();
  }

  private ofValue(value: Value): number {
    if (value.kind === "primitive") return this.numberOf(shapeOf(value));
    const known = this.ofImmutable.get(value);
    if (known !== undefined) return known;
    if (this.partsLeft <= 0) return this.numberOf(value);
    this.partsLeft--;
    switch (value.kind) {
      case "unknown":
      case "external": {
        const number = this.numberOf(value.kind === "unknown" ? this.ofUnknown(value) : this.ofExternal(value));
        this.ofImmutable.set(value, number);
        return number;
      }
      case "union":
        return this.numberOf(`|${[...new Set(value.options.map((each) => this.ofValue(each)))].sort().join()}`);
      case "array":
      case "object":
        return this.ofStructure(value);
      case "function":
        return this.ofClosure(value);
      default:
        return this.numberOf(value);
    }
  }

  private ofUnknown(value: Unknown): string {
    const { pattern, truth, excluded, isLost, isUnfollowed, isNotText, origin } = value;
    const source = origin && this.seesOrigins ? this.ofOrigin(origin) : "";
    return `?${truth} ${isLost} ${isUnfollowed} ${isNotText} ${excluded?.join()} ${source} ${pattern}`;
  }

  private ofOrigin(origin: Origin): string {
    switch (origin.kind) {
      case "variable":
        return `variable ${origin.name}`;
      case "text":
        return `text ${this.ofEach(origin.pieces)}`;
      case "choice":
        return `choice ${this.ofEach(origin.options)}`;
      case "parsed":
        return `parsed ${this.ofEach([origin.value, origin.schema])}`;
      case "member":
        return `member ${origin.key} ${this.ofValue(origin.owner)}`;
      case "method":
        return `method ${origin.name} ${this.ofEach([origin.owner, ...origin.args])}`;
      default:
        return origin.kind;
    }
  }

  private ofExternal(value: External): object | string {
    const { module, path, parent, args = [], instance } = value;
    if (instance ?? (takesAdditions(value) || this.machine.patches.has(value))) return value;
    return parent ? `.${path.slice(parent.path.length)} ${this.ofEach([parent, ...args])}` : `.${module} ${path}`;
  }

  private ofStructure(value: ArrayValue | ObjectValue): number {
    const isPlain =
      value.kind === "array"
        ? !value.named
        : !(value.onMissing ?? value.onWrite ?? value.backing ?? value.inherited ?? value.base);
    if (!isPlain || this.machine.outlivesHandler(value)) return this.numberOf(value);
    return this.asLookalike(value, () => {
      if (value.kind === "array") return `[${this.ofEach([value.rest, ...value.items])}`;
      const { properties, isOpen, others, prototype, origin } = value;
      const cells = [...properties].map(
        ([key, cell]) => `${key} ${cell.isGetter} ${this.ofEach([cell.value, cell.setter])}`,
      );
      const source = origin && this.seesOrigins ? this.ofOrigin(origin) : "";
      return `{${isOpen} ${source} ${this.ofEach([others, prototype])} ${cells.join()}`;
    });
  }

  /** A function is its code, and what the variables that it names hold. */
  private ofClosure(closure: Closure): number {
    const { node, scope, members } = closure;
    if (members ?? this.machine.outlivesHandler(scope)) return this.numberOf(closure);
    const cells = getOrAdd(namesByFunction, node, () => [...namesIn(node)]).map((name) => {
      const holder = scope.holderOf(name);
      if (!holder || this.machine.outlivesHandler(holder)) return holder && this.numberOf(holder);
      this.lookalikes.set(holder, 0);
      const value = holder.cellOf(name)?.value;
      return value === closure ? "itself" : this.ofEach([value]);
    });
    return this.numberOf(`=>${this.numberOf(node)} ${this.ofValue(scope.activation.receiver)} ${cells.join()}`);
  }

  /** Two references to one object must not look like two objects, so a later one counts by its place. */
  private asLookalike(value: Mutable, describe: () => string): number {
    const place = this.lookalikes.get(value);
    if (place !== undefined) return this.numberOf(`@${place}`);
    this.lookalikes.set(value, this.lookalikes.size);
    return this.numberOf(describe());
  }
}
