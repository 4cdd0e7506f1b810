import type { MemoryWrite } from "../../../../schemas/try";
import { structureOrText } from "../../../base/exact-json";
import { getOrAdd } from "../../../base/memo";

export type MemoryScope = { kind: "agent"; nodeId: string } | { kind: "team"; managerNodeId: string } | { kind: "org" };

export type MemoryContents = readonly { readonly scopeName: string; readonly key: string; readonly text: string }[];

/** A file's name has at most 255 bytes, and Ravel adds ".md". */
const LONGEST_KEY = 252;

/** Behaves as Ravel's memory does, faults included, but lasts for one call. */
export class MemoryStore {
  private readonly byScope = new Map<string, Map<string, string>>();
  onWrite: ((write: MemoryWrite) => void) | undefined;

  /** Static, so that a plugin finds on its memory only what Ravel's has. */
  static holding(contents: MemoryContents): MemoryStore {
    const store = new MemoryStore();
    for (const { scopeName, key, text } of contents)
      getOrAdd(store.byScope, scopeName, () => new Map<string, string>()).set(storedKey(key), text);
    return store;
  }

  static contentsOf({ byScope }: MemoryStore): MemoryContents {
    return [...byScope].flatMap(([scopeName, texts]) => [...texts].map(([key, text]) => ({ scopeName, key, text })));
  }

  get(scope: MemoryScope, key: string): Promise<string | null> {
    return later(() => {
      const texts = this.textsOf(scope);
      if (texts.size > 0 && key.length > LONGEST_KEY) throw tooLong();
      return texts.get(storedKey(key)) ?? null;
    });
  }

  set(scope: MemoryScope, key: string, value: unknown, options?: { allowOrgWrite?: boolean }): Promise<void> {
    return later(() => {
      const texts = this.textsOf(scope);
      if (scope.kind === "org" && !options?.allowOrgWrite)
        throw new Error("An org write needs { allowOrgWrite: true }.");
      if (key.length > LONGEST_KEY) throw tooLong();
      const text = textIn(value);
      texts.set(storedKey(key), text);
      this.onWrite?.({ scope: scope.kind, key, value: structureOrText(text) });
    });
  }

  list(scope: MemoryScope): Promise<string[]> {
    return later(() => [...this.textsOf(scope).keys()].sort());
  }

  private textsOf(scope: MemoryScope): Map<string, string> {
    return getOrAdd(this.byScope, nameOfScope(scope), () => new Map<string, string>());
  }
}

export function nameOfScope(scope: MemoryScope): string {
  if (!["agent", "team", "org"].includes(scope.kind))
    throw new TypeError("A scope is an object, such as ctx.teamScope.");
  if (scope.kind === "org") return "org";
  const [field, id]: [string, unknown] =
    scope.kind === "agent" ? ["nodeId", scope.nodeId] : ["managerNodeId", scope.managerNodeId];
  if (typeof id !== "string") throw new TypeError(`The scope { kind: "${scope.kind}" } needs its ${field}.`);
  return `${scope.kind}:${id}`;
}

/** Ravel hands the value to `writeFile`, which also takes bytes, and a list of texts. */
function textIn(value: unknown): string {
  const parts: unknown[] = Array.isArray(value) ? value : [value];
  const texts = parts.map((part) => (part instanceof Uint8Array ? Buffer.from(part).toString() : part));
  if (!texts.every((text) => typeof text === "string")) throw new TypeError("Memory holds only text.");
  return texts.join("");
}

function tooLong(): Error {
  const message = `ENAMETOOLONG: Ravel keeps each key in a file, so a key may have ${LONGEST_KEY} characters at most.`;
  return Object.assign(new Error(message), { code: "ENAMETOOLONG" });
}

function storedKey(key: string): string {
  return key.replace(/[^\w.-]/g, "_");
}

/** A fault rejects the promise, and is not thrown at the caller. */
function later<T>(work: () => T): Promise<T> {
  return new Promise((resolve) => resolve(work()));
}
