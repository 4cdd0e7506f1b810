import type { Property, Value } from "./values";

/** The properties of what `import * as` gives. It tells of each read, however that is made. */
export class ExportProperties extends Map<string, Property> {
  /** `onRead` gets no name when all are read. */
  constructor(private readonly onRead: (name?: string) => void) {
    super();
  }

  add(name: string, read: () => Value): void {
    this.set(name, new LiveProperty(read));
  }

  override get(name: string): Property | undefined {
    this.onRead(name);
    return super.get(name);
  }

  override has(name: string): boolean {
    return this.get(name) !== undefined;
  }

  override keys(): MapIterator<string> {
    this.onRead();
    return super.keys();
  }

  override values(): MapIterator<Property> {
    this.onRead();
    return super.values();
  }

  override [Symbol.iterator](): MapIterator<[string, Property]> {
    this.onRead();
    return super.entries();
  }
}

/** It follows the variable that it exports. */
class LiveProperty implements Property {
  constructor(private readonly read: () => Value) {}

  get value(): Value {
    return this.read();
  }
}
