import { isDefined, isRecord } from "../base/collections";
import type { Located, Location } from "../base/location";

export type DataPath = readonly (string | number)[];

/** Finds where a value or its key is written. For a path that is absent, the nearest thing around it. */
export type Locator = (path: DataPath, part: "key" | "value") => Location;

/** Stands for a value in `plugin.ts` that only a run would reveal. */
export const UNKNOWN_DATA = Symbol.for("plugwright.unknown");

/**
 * A value from JSON, YAML or an evaluated object. Reading the wrong shape gives nothing, never a throw.
 * Locations are looked up on demand, so a clean file is never parsed for them.
 */
export class DataNode<T = unknown> implements Located<T> {
  constructor(
    private readonly locate: Locator,
    readonly value: T,
    readonly parent?: DataNode,
    readonly key?: string | number,
  ) {}

  get path(): DataPath {
    return this.parent && this.key !== undefined ? [...this.parent.path, this.key] : [];
  }

  get exists(): boolean {
    return this.value !== undefined;
  }

  get at(): Location {
    return this.locate(this.path, "value");
  }

  get keyAt(): Location {
    return this.locate(this.path, "key");
  }

  /** The smallest span that stands for this node: a scalar itself, or the key of a list or an object. */
  get anchor(): Location {
    return typeof this.value === "object" && this.value !== null ? this.keyAt : this.at;
  }

  get(key: string | number): DataNode {
    const { value } = this;
    const holds = typeof value === "object" && value !== null && Object.hasOwn(value, key);
    return new DataNode(this.locate, holds ? (value as Record<string | number, unknown>)[key] : undefined, this, key);
  }

  descend(path: DataPath): DataNode {
    return path.reduce<DataNode>((node, key) => node.get(key), this);
  }

  items(): DataNode[] {
    return Array.isArray(this.value) ? this.value.map((_, index) => this.get(index)) : [];
  }

  entries(): [string, DataNode][] {
    return isRecord(this.value) ? Object.keys(this.value).map((key) => [key, this.get(key)]) : [];
  }

  text(): DataNode<string> | undefined {
    return typeof this.value === "string" ? (this as DataNode as DataNode<string>) : undefined;
  }

  /** The strings in this list. */
  texts(): DataNode<string>[] {
    return this.items()
      .map((item) => item.text())
      .filter(isDefined);
  }

  /** Every string at or below this node. */
  allTexts(): DataNode<string>[] {
    const own = this.text();
    return own
      ? [own]
      : [...this.items(), ...this.entries().map(([, node]) => node)].flatMap((node) => node.allTexts());
  }

  oneOf<Option>(options: readonly Option[]): DataNode<Option> | undefined {
    return (options as readonly unknown[]).includes(this.value) ? (this as DataNode as DataNode<Option>) : undefined;
  }
}
