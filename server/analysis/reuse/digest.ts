/** Digests of the values of a loaded plugin. Two evaluations give a value the same digest only if it behaves the same. */
import { hash, randomUUID } from "node:crypto";
import * as ts from "typescript";
import { getOrAdd } from "../../base/memo";
import type { Scope } from "../evaluator/scope";
import type { External, ObjectValue, Value } from "../evaluator/values";

type Thing = Value | Scope;

/** Longer digests are hashed. */
const LONGEST_DIGEST = 200;

const textDigests = new WeakMap<ts.Node, string>();

/** The same wherever in its file the node lies. */
export function digestOfCode(node: ts.Node): string {
  return getOrAdd(textDigests, node, () => {
    const { fileName, text } = node.getSourceFile();
    return hash("sha1", fileName + text.slice(node.pos, node.end), "base64");
  });
}

/** Values may hold each other in a circle. All in one circle then depend on the whole of it. */
export class Digests {
  /** The modules among the values so far, by path. */
  readonly namespaces = new Map<string, ObjectValue>();
  private readonly finished = new Map<Thing, string>();
  private readonly open = new Map<Thing, { readonly depth: number; digest: string }>();
  private readonly stack: Thing[] = [];
  private shallowest = Infinity;

  of(thing: Thing | undefined): string {
    if (!thing) return "";
    if ("kind" in thing && thing.kind === "primitive")
      return `${typeof thing.value} ${JSON.stringify(thing.value)} ${String(thing.isVoid)}`;
    // Most values are of these simple kinds. A module's variables are in the footprint, name by name.
    if (!("kind" in thing) && !thing.parent) return "";
    if ("kind" in thing && thing.kind === "function" && !thing.scope.parent && !thing.members)
      return digestOfCode(thing.node);
    if ("kind" in thing && thing.kind === "external" && isPlainChain(thing)) return thing.module + thing.path;
    const known = this.finished.get(thing);
    if (known !== undefined) return known;
    const started = this.open.get(thing);
    if (started) {
      this.shallowest = Math.min(this.shallowest, started.depth);
      return `^${started.depth}`;
    }
    const outer = this.shallowest;
    const entry = { depth: this.open.size, digest: "" };
    this.open.set(thing, entry);
    this.stack.push(thing);
    this.shallowest = Infinity;
    const text = JSON.stringify("kind" in thing ? this.partsOf(thing) : this.partsOfScope(thing));
    entry.digest = text.length > LONGEST_DIGEST ? hash("sha1", text, "base64") : text;
    if (this.shallowest >= entry.depth) this.close(entry.depth, entry.digest);
    this.shallowest = this.open.has(thing) ? Math.min(outer, this.shallowest) : outer;
    return entry.digest;
  }

  private close(from: number, whole: string): void {
    for (const [index, thing] of this.stack.splice(from).entries()) {
      this.finished.set(thing, index === 0 ? whole : `${whole} ${this.open.get(thing)?.digest ?? ""}`);
      this.open.delete(thing);
    }
  }

  private all(things: readonly (Thing | undefined)[]): string[] {
    return things.map((thing) => this.of(thing));
  }

  private partsOf(value: Value): unknown[] {
    switch (value.kind) {
      case "object": {
        // What a handler reads of a module is in its footprint, name by name.
        if (value.modulePath !== undefined) {
          this.namespaces.set(value.modulePath, value);
          return [value.modulePath];
        }
        if (value.backing) return [value.contents?.name, this.of(value.backing)];
        const properties = [...value.properties].map(([key, cell]) => [key, cell.isGetter, this.of(cell.value)]);
        const isOpaque = value.onMissing !== undefined && randomUUID();
        return [isOpaque, value.isOpen, properties, this.all([value.prototype, value.inherited, value.others])];
      }
      case "array":
        return [this.all(value.items), this.of(value.rest)];
      case "function":
        return [digestOfCode(value.node), this.all([value.scope, value.members])];
      case "class":
        return [digestOfCode(value.node), this.all([value.scope, value.base, value.statics, value.prototype])];
      case "native":
        return value.bound ? this.all(value.bound) : [randomUUID()];
      case "external":
        return [
          value.module,
          value.path,
          value.entry,
          value.obstacle,
          this.all([value.parent, value.instance, ...(value.args ?? [])]),
        ];
      case "union":
        return ["|", this.all(value.options)];
      default:
        return [value];
    }
  }

  private partsOfScope(scope: Scope): unknown[] {
    const { receiver, args } = scope.activation;
    const variables = scope.variables().map(([name, value]) => [name, this.of(value)]);
    return [variables, this.all([scope.parent, scope.owner, receiver, ...args])];
  }
}

/** Such as `z.string().optional()`, where the path says it all. */
function isPlainChain({ args = [], parent, instance, entry, obstacle }: External): boolean {
  return args.length === 0 && !instance && !entry && !obstacle && (!parent || isPlainChain(parent));
}
