import type * as ts from "typescript";
import { dependenciesSchema, safetySchema } from "../../schemas/safety";
import { type Location, startOf } from "../base/location";
import { capitalize, quote } from "../base/wording";
import type { HandlerRole } from "../platform/ravel";
import type { DataNode } from "../readers/data";
import type { Problem } from "../readers/document";
import type { ActionFacts, Gap, Listing, LoadFault, PluginFacts, NameInCode, ToolFacts } from "../readers/plugin-facts";
import { missingCondition, readSafety, type Safety } from "../readers/safety";
import { validate } from "../readers/validate";
import type { Machine } from "./evaluator/machine";
import { findProperty, getMember } from "./evaluator/members";
import {
  GLOBAL,
  isCallable,
  isKnown,
  isUndefined,
  type ObjectValue,
  optionsOf,
  stringOf,
  type Value,
} from "./evaluator/values";
import { locate } from "./locate";
import { outline } from "./outline";
import type { Tracer } from "./reuse/traces";
import { schemaFacts } from "./schema-form";
import { type EvaluatedField, toData } from "./to-data";

const NOT_LISTED = { items: [], isComplete: false, literal: undefined };
const DEPENDENCIES = { schema: dependenciesSchema.optional() };
const SAFETY_KEYS = Object.keys(safetySchema.shape);

export function unknownPlugin(path: string): PluginFacts {
  return {
    ...{
      path,
      problems: [],
      isBroken: false,
      modules: [path],
      anchor: startOf(path),
      literal: undefined,
      name: undefined,
    },
    ...{ tools: NOT_LISTED, actions: NOT_LISTED, env: NOT_LISTED, dependencies: NOT_LISTED, safety: readSafety([]) },
    ...{ actionsMap: undefined, loadFaults: [], gaps: [], silences: [], outline },
  };
}

/** Reads the evaluated default export as Ravel's loader would. */
export class PluginObject {
  private readonly problems: Problem[] = [];
  private readonly loadFaults: LoadFault[] = [];
  private readonly gaps: Gap[] = [];

  /** `around` stands for the plugin where nothing narrower is known. */
  constructor(
    private readonly machine: Machine,
    private readonly trace: Tracer,
    private readonly plugin: Value,
    private readonly file: ts.SourceFile,
    private readonly around: Location,
  ) {}

  read(importFaults: readonly LoadFault[]): PluginFacts {
    const { plugin, problems, loadFaults, gaps } = this;
    const unknown = { ...unknownPlugin(this.file.fileName), anchor: this.around, problems, loadFaults, gaps };
    loadFaults.push(...importFaults);
    if (plugin.kind !== "object") {
      if (isKnown(plugin)) this.fault(this.around, `its default export is ${describe(plugin)}, not an object`);
      else gaps.push({ at: this.around, part: "plugin", package: packageBehind(plugin) });
      return unknown;
    }
    const name = this.nameOf(plugin, "it", this.around);
    const defaults = this.safetyOf(this.field(plugin, "safety"));
    const safety = readSafety([defaults]);
    const actions = this.field(plugin, "actions");
    const isMap = actions.value.kind === "object" && !actions.value.contents;
    const dependencies = toData("dependencies", this.field(plugin, "dependencies"), this.around);
    problems.push(...validate(dependencies, DEPENDENCIES), ...missingCondition(defaults));
    return {
      ...unknown,
      name,
      anchor: name?.at ?? this.around,
      literal: literalOf(plugin),
      safety,
      env: textsOf(this.field(plugin, "env").value, this.around),
      dependencies: textsOf(this.field(plugin, "dependencies").value, this.around),
      tools: this.listing(this.field(plugin, "tools"), "tool", (item, at) => this.tool(item, at, defaults, safety)),
      actions: isMap
        ? this.actionsInMap(actions)
        : this.listing(actions, "action", (item, at) => this.item(item, "action", at)),
      actionsMap: isMap ? this.keyAt(actions, this.around) : undefined,
    };
  }

  private listing<T>(
    list: EvaluatedField,
    role: HandlerRole,
    read: (item: ObjectValue, at: Location) => T | undefined,
  ): Listing<T> {
    const { value } = list;
    const at = this.keyAt(list, this.around);
    if (value.kind !== "array" && isKnown(value)) {
      if (!isUndefined(value)) this.fault(at, `"${role}s" is ${describe(value)}, not an array`);
      return { ...NOT_LISTED, isComplete: isUndefined(value) };
    }
    const candidates = value.kind === "array" ? value.items : [];
    const faultsBefore = this.loadFaults.length;
    const items = candidates.flatMap((item) => {
      if (item.kind === "object") return read(item, at) ?? [];
      const hint = item.kind === "array" ? ' (spread it with "...")' : "";
      if (isKnown(item)) this.fault(at, `"${role}s" holds ${describe(item)} where an object belongs${hint}`);
      return [];
    });
    const isComplete = isExactList(value) && items.length === candidates.length;
    if (!isComplete && this.loadFaults.length === faultsBefore)
      this.gaps.push({ at, part: `${role}s`, package: packageBehind(value) });
    return { items, isComplete, literal: literalOf(value) };
  }

  /** The form on Ravel's website: `{ name: handler }`. */
  private actionsInMap(field: EvaluatedField): Listing<ActionFacts> {
    const map = field.value as ObjectValue;
    const at = this.keyAt(field, this.around);
    // One action that was not put in an array.
    const single = stringOf(map.properties.get("name")?.value) === undefined ? undefined : this.item(map, "action", at);
    const items = [...map.properties].map(([name, property]): ActionFacts => {
      const keyAt = this.keyAt(property, at);
      const handler = property.value.kind === "object" ? this.field(property.value, "handler").value : property.value;
      return {
        name: { value: name, at: keyAt },
        spelling: property.key?.getText().replace(/["']/g, "") === name ? keyAt : undefined,
        literal: undefined,
        handler: this.trace({ handler, role: "action", owner: map, site: property.key ?? this.file }, name),
      };
    });
    return { items: single ? [single] : items, isComplete: !map.isOpen && !map.prototype, literal: literalOf(map) };
  }

  private item(item: ObjectValue, role: HandlerRole, around: Location): ActionFacts | undefined {
    const name = this.nameOf(item, role === "tool" ? "a tool" : "an action", around);
    if (!name) return undefined;
    const handler = this.field(item, "handler");
    if (isKnown(handler.value) && !isCallable(handler.value))
      this.lacks(`the ${role} ${quote(name.value)}`, "handler", handler, name.at);
    // An action gets the model's input raw.
    const shape = role === "tool" ? this.field(item, "schema").value : undefined;
    const call = { handler: handler.value, role, owner: item, site: handler.site ?? handler.key ?? this.file, shape };
    return { name, spelling: name.spelling, literal: literalOf(item), handler: this.trace(call, name.value) };
  }

  private tool(item: ObjectValue, around: Location, defaults: DataNode, inherited: Safety): ToolFacts | undefined {
    const facts = this.item(item, "tool", around);
    if (!facts) return undefined;
    const { name } = facts;
    const schema = this.field(item, "schema");
    const isObject = schema.value.kind === "primitive" ? schema.value.value === null : !isCallable(schema.value);
    if (!isObject) this.lacks(`the tool ${quote(name.value)}`, "schema", schema, name.at);
    const declared = this.field(item, "safety");
    const own = isUndefined(declared.value) ? undefined : this.safetyOf(declared);
    if (own) this.problems.push(...missingCondition(own, defaults));
    return {
      description: textOf(this.field(item, "description"), name.at),
      schema: schemaFacts(schema.value, schema.site ? locate(schema.site) : name.at),
      safety: own ? readSafety([defaults, own]) : inherited,
      safetyBlock: own?.at,
      ...facts,
    };
  }

  private nameOf(owner: ObjectValue, subject: string, around: Location): NameInCode | undefined {
    const field = this.field(owner, "name");
    const literal = literalOf(owner);
    const at = literal ? { ...literal, end: literal.start + 1 } : around;
    const name = textOf(field, at);
    if (!name && isKnown(field.value)) this.lacks(subject, "name", field, at);
    return name;
  }

  private safetyOf(field: EvaluatedField): DataNode {
    const block = toData("safety", field, this.around, SAFETY_KEYS);
    if (block.exists) this.problems.push(...validate(block, { schema: safetySchema }));
    return block;
  }

  private lacks(subject: string, key: keyof typeof NEEDS, field: EvaluatedField, around: Location): void {
    const problem = isUndefined(field.value) ? `has no "${key}"` : `has ${describe(field.value)} as its "${key}"`;
    this.loadFaults.push({
      at: this.keyAt(field, around),
      message: `${subject} ${problem}. ${capitalize(NEEDS[key])}`,
      missingKey: field.key ? undefined : key,
    });
  }

  private fault(at: Location, message: string): void {
    this.loadFaults.push({ at, message });
  }

  private field(owner: ObjectValue, key: string): EvaluatedField {
    const property = findProperty(owner, key);
    return { key: property?.key, site: property?.site, value: getMember(this.machine, owner, key, this.file) };
  }

  private keyAt({ key }: EvaluatedField, around: Location): Location {
    return key ? locate(key) : around;
  }
}

const NEEDS = {
  name: "it must be a string",
  handler: "it must be a function",
  schema: "it must be a zod shape, or {} for no input",
};

function describe(value: Value): string {
  if (value.kind === "primitive")
    return value.value === null || value.value === undefined ? String(value.value) : `a ${typeof value.value}`;
  return isCallable(value) ? "a function" : `an ${value.kind}`;
}

function literalOf(value: Value): Location | undefined {
  return (value.kind === "object" || value.kind === "array") && value.literal ? locate(value.literal) : undefined;
}

function packageBehind(value: Value): string | undefined {
  const parts = value.kind === "array" ? [...value.items, ...(value.rest ? [value.rest] : [])] : [value];
  const found = parts.flatMap(optionsOf).find((part) => part.kind === "external");
  return found && found.module !== GLOBAL && !/^[./]/.test(found.module) ? found.module : undefined;
}

function isExactList(value: Value): boolean {
  return value.kind === "array" && (value.rest === undefined || optionsOf(value.rest).length === 0);
}

function textOf({ value, site, key }: EvaluatedField, around: Location): NameInCode | undefined {
  const text = stringOf(value);
  const node = (value.kind === "primitive" ? value.site : undefined) ?? site ?? key;
  const spelling = value.kind === "primitive" && value.spelling ? locate(value.spelling) : undefined;
  return text === undefined ? undefined : { value: text, at: node ? locate(node) : around, spelling };
}

function textsOf(list: Value, around: Location): Listing<NameInCode> {
  const candidates = list.kind === "array" ? list.items : [];
  const items = candidates.flatMap((value) => textOf({ value }, around) ?? []);
  return {
    items,
    isComplete: isUndefined(list) || (isExactList(list) && items.length === candidates.length),
    literal: literalOf(list),
  };
}
