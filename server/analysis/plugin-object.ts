import type * as ts from "typescript";
import { dependenciesSchema } from "../../schemas/safety";
import { isDefined } from "../base/collections";
import { type Location, startOf } from "../base/location";
import type { HandlerRole } from "../platform/ravel";
import type { ActionFacts, Gap, Listing, LoadFault, NameInCode, PluginFacts } from "../readers/facts/code";
import { missingCondition, readSafety } from "../readers/safety";
import { validate } from "../readers/validate";
import type { Machine } from "./evaluator/machine";
import { GLOBAL, isKnown, isUndefined, type ObjectValue, optionsOf, stringOf, type Value } from "./evaluator/values";
import { describe, FieldReader, keyAt, literalOf, textOf } from "./field-reader";
import { NO_CODE } from "./code-facts";
import { outline } from "./outline";
import { type ItemReader, readAction, readTool, type Tracer, withHandler } from "./plugin-item";
import { type EvaluatedField, toData } from "./to-data";

const NOT_LISTED = { items: [], isComplete: false, literal: undefined };
const DEPENDENCIES = { schema: dependenciesSchema.optional() };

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
    ...{ actionsMap: undefined, loadFaults: [], gaps: [], silences: [], outline, ...NO_CODE },
  };
}

type ListReader<Facts> = (item: ObjectValue, around: Location) => Facts | undefined;

/** Reads the evaluated default export as Ravel's loader would. */
export class PluginObject {
  private readonly fields: FieldReader;
  private readonly gaps: Gap[] = [];

  /** `around` stands for the plugin where nothing narrower is known. */
  constructor(
    private readonly machine: Machine,
    private readonly trace: Tracer,
    private readonly plugin: Value,
    private readonly file: ts.SourceFile,
    private readonly around: Location,
  ) {
    this.fields = new FieldReader(machine, file);
  }

  read(importFaults: readonly LoadFault[]): PluginFacts {
    const { plugin, fields, gaps } = this;
    const { problems, loadFaults } = fields.faults;
    const unknown = { ...unknownPlugin(this.file.fileName), anchor: this.around, problems, loadFaults, gaps };
    loadFaults.push(...importFaults);
    if (plugin.kind !== "object") {
      if (isKnown(plugin)) this.fault(this.around, `its default export is ${describe(plugin)}, not an object`);
      else gaps.push({ at: this.around, part: "plugin", package: packageBehind(plugin) });
      return unknown;
    }
    const name = fields.nameOf(plugin, "it", this.around);
    const defaults = fields.field(plugin, "safety");
    const safety = fields.safetyOf(defaults, this.around);
    const actions = fields.field(plugin, "actions");
    const action = this.reader("action", readAction, defaults);
    const isMap = actions.value.kind === "object" && !actions.value.contents;
    const dependencies = toData("dependencies", fields.field(plugin, "dependencies"), this.around);
    problems.push(...validate(dependencies, DEPENDENCIES), ...missingCondition(safety));
    return {
      ...unknown,
      name,
      anchor: name?.at ?? this.around,
      literal: literalOf(plugin),
      safety: readSafety([safety]),
      env: textsOf(fields.field(plugin, "env").value, this.around),
      dependencies: textsOf(fields.field(plugin, "dependencies").value, this.around),
      tools: this.listing(fields.field(plugin, "tools"), "tool", this.reader("tool", readTool, defaults)),
      actions: isMap ? this.actionsInMap(actions, action) : this.listing(actions, "action", action),
      actionsMap: isMap ? keyAt(actions, this.around) : undefined,
    };
  }

  private listing<T>(list: EvaluatedField, role: HandlerRole, read: ListReader<T>): Listing<T> {
    const { value } = list;
    const at = keyAt(list, this.around);
    if (value.kind !== "array" && isKnown(value)) {
      if (!isUndefined(value)) this.fault(at, `"${role}s" is ${describe(value)}, not an array`);
      return { ...NOT_LISTED, isComplete: isUndefined(value) };
    }
    const candidates = value.kind === "array" ? value.items : [];
    const faultsBefore = this.fields.faults.loadFaults.length;
    const items = candidates
      .map((item) => {
        if (item.kind === "object") return read(item, at);
        const hint = item.kind === "array" ? ' (spread it with "...")' : "";
        if (isKnown(item)) this.fault(at, `"${role}s" holds ${describe(item)} where an object belongs${hint}`);
        return undefined;
      })
      .filter(isDefined);
    const isComplete = isExactList(value) && items.length === candidates.length;
    if (!isComplete && this.fields.faults.loadFaults.length === faultsBefore)
      this.gaps.push({ at, part: `${role}s`, package: packageBehind(value) });
    return { items, isComplete, literal: literalOf(value) };
  }

  /** The form on Ravel's website: `{ name: handler }`. */
  private actionsInMap(field: EvaluatedField, read: ListReader<ActionFacts>): Listing<ActionFacts> {
    const map = field.value as ObjectValue;
    const at = keyAt(field, this.around);
    // One action that was not put in an array.
    const single = stringOf(map.properties.get("name")?.value) === undefined ? undefined : read(map, at);
    const items = [...map.properties].map(([name, property]): ActionFacts => {
      const nameAt = keyAt(property, at);
      const handler =
        property.value.kind === "object" ? this.fields.field(property.value, "handler").value : property.value;
      const spelling = property.key?.getText().replace(/["']/g, "") === name ? nameAt : undefined;
      return withHandler(
        { name: { value: name, at: nameAt }, spelling, literal: undefined },
        this.trace({ handler, role: "action", owner: map, site: property.key ?? this.file }),
      );
    });
    return { items: single ? [single] : items, isComplete: !map.isOpen && !map.prototype, literal: literalOf(map) };
  }

  private reader<Facts extends ActionFacts>(
    role: HandlerRole,
    read: ItemReader<Facts>,
    defaults: EvaluatedField,
  ): ListReader<Facts> {
    return (value, around) => {
      this.machine.steps = 0;
      return read({ value, role, around, defaults }, this.fields, this.trace);
    };
  }

  private fault(at: Location, message: string): void {
    this.fields.faults.loadFaults.push({ at, message });
  }
}

function packageBehind(value: Value): string | undefined {
  const parts = value.kind === "array" ? [...value.items, ...(value.rest ? [value.rest] : [])] : [value];
  const found = parts.flatMap(optionsOf).find((part) => part.kind === "external");
  return found && found.module !== GLOBAL && !/^[./]/.test(found.module) ? found.module : undefined;
}

function isExactList(value: Value): boolean {
  return value.kind === "array" && (value.rest === undefined || optionsOf(value.rest).length === 0);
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
