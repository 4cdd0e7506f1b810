/** Changes to the input that a tool accepts. */
import type { Location } from "../../base/location";
import { quote } from "../../base/wording";
import { type SchemaDifference, schemaDifferences } from "../../model/contracts/schema-diff";
import type { DataNode } from "../../readers/data";
import type {
  AcceptedInput,
  ActionFacts,
  HandlerFacts,
  Parameter,
  SchemaFacts,
  ToolFacts,
} from "../../readers/facts/code";
import { both, type Difference, type Direction, gainedAndLost, transition, undecided, type Versions } from "./change";

export interface ToolInput {
  /** A JSON Schema. */
  readonly schema: unknown;
  /** The code makes it in a way that was not followed. */
  readonly isUnread?: boolean;
  /** Only a schema in code has them. */
  readonly parameters?: readonly Parameter[];
  placeOf(parameter: string | undefined): Location;
}

export function inputInCode({ form, parameters, at, json }: SchemaFacts): ToolInput {
  return {
    isUnread: form === "unknown" || (form === "json-schema" && !json),
    schema: json ?? {
      type: "object",
      properties: Object.fromEntries(parameters.map(({ name, accepts }) => [name, accepts.schema])),
      required: parameters.filter(({ isOptional }) => !isOptional).map(({ name }) => name),
    },
    parameters,
    placeOf: (parameter) => parameters.find(({ name }) => name === parameter)?.at ?? at,
  };
}

/** `node` is asked for only when there is a difference to place. */
export function inputInJson(schema: unknown, node: () => DataNode | undefined, toolAt: () => Location): ToolInput {
  return {
    schema: schema ?? {},
    placeOf: (parameter) => node()?.descend(parameter === undefined ? [] : ["properties", parameter]).keyAt ?? toolAt(),
  };
}

export function inputDifferences({ before, after }: Versions<ToolInput | undefined>): Difference[] {
  if (!before || !after || before.isUnread) return [];
  if (after.isUnread)
    return [undecided("Its schema can no longer be read, so it may allow more.", after.placeOf(undefined))];
  const checks = (after.parameters ?? []).flatMap(({ name, accepts, at }) => {
    const earlier = before.parameters?.find((parameter) => parameter.name === name)?.accepts;
    return earlier ? checkDifferences(`Its parameter ${quote(name)}`, { before: earlier, after: accepts }, at) : [];
  });
  return [...boundDifferences("Its", before.schema, after), ...checks];
}

/** Nothing but the code itself checks the input of an action, or of a tool whose schema is only shown to the model. */
export function parsedInputDifferences(
  role: string,
  facts: Versions<HandlerFacts>,
  holder: ActionFacts | ToolFacts | undefined,
): Difference[] {
  const { before, after } = both(facts, ({ parsedInput }) => parsedInput);
  if (before && after)
    return [
      ...boundDifferences(`In its ${role}, the`, before.value.schema, {
        schema: after.value.schema,
        placeOf: () => after.at,
      }),
      ...checkDifferences(`In its ${role}, the input`, { before: before.value, after: after.value }, after.at),
    ];
  if (holder && "schema" in holder && holder.schema.parameters.length > 0) return [];
  const usesRaw = both(facts, ({ rawInput }) => role === "action" && rawInput.length > 0);
  const message = before
    ? `Its ${role} no longer parses its input with its schema.`
    : `Its ${role} now uses input that no schema has parsed.`;
  return (before ?? (usesRaw.after && !usesRaw.before)) ? [{ direction: "wider", message, at: facts.after.at }] : [];
}

/** `lead` starts each sentence. */
function boundDifferences(lead: string, before: unknown, after: ToolInput): Difference[] {
  return schemaDifferences(before, after.schema).map((difference) => {
    const { path, phrase } = difference;
    const subject = path.length === 0 ? "input" : `parameter ${quote(path.join(".").replaceAll(".[", "["))}`;
    return {
      direction: directionOfInput(difference),
      message: `${lead} ${subject} ${phrase}${valuesOf(difference)}.`,
      at: after.placeOf(path[0]),
      isUndecided: isUndecided(difference),
    };
  });
}

/** A parameter that comes or goes gives the caller another choice, and neither loosens nor tightens a bound. */
function directionOfInput({ effect, topic }: SchemaDifference): Direction {
  if (effect === "widened" || (effect === "added" && topic === "other-properties")) return "wider";
  return effect === "narrowed" && topic !== "new-property" ? "narrower" : "other";
}

/** A text for the model limits nothing, but a switch such as `dryRun` may now default to the other way. */
function isUndecided({ effect, topic, before, after }: SchemaDifference): boolean {
  const isFlipped = typeof before === "boolean" && typeof after === "boolean";
  return effect === "changed" && (topic !== "annotation" || isFlipped);
}

/** The phrase has the values of a bound or a choice, but not those of a text. */
function valuesOf({ topic, before, after }: SchemaDifference): string {
  if (topic === "annotation" && typeof before === "boolean")
    return ` ${transition(String(before), JSON.stringify(after ?? "none"))}`;
  const isText =
    (topic === "keyword" || topic === "annotation") && typeof before === "string" && typeof after === "string";
  return isText ? ` ${transition(quote(before), quote(after))}` : "";
}

function checkDifferences(subject: string, accepted: Versions<AcceptedInput>, at: Location): Difference[] {
  const checks = both(accepted, ({ unreadChecks }) => unreadChecks);
  const [gained, lost] = gainedAndLost(checks, (check) => check).map((some) => some.length > 0);
  if (!gained && !lost) return [];
  const [direction, verb] =
    gained && lost
      ? (["other", "has a different"] as const)
      : gained
        ? (["narrower", "has a new"] as const)
        : (["wider", "lost a"] as const);
  const message = `${subject} ${verb} check that only a run can evaluate, such as a refine().`;
  return [{ direction, message, at, isUndecided: direction === "other" }];
}
