/** Changes to the input that a tool accepts. */
import type { Location } from "../../base/location";
import { quote } from "../../base/wording";
import { type SchemaDifference, schemaDifferences } from "../../model/contracts/schema-diff";
import type { DataNode } from "../../readers/data";
import type { Parameter, SchemaFacts } from "../../readers/facts/code";
import { both, type Difference, type Direction, gainedAndLost, transition, type Versions } from "./change";

export interface ToolInput {
  /** A JSON Schema. */
  readonly schema: unknown;
  /** Only a schema in code has them. */
  readonly parameters?: readonly Parameter[];
  placeOf(parameter: string | undefined): Location;
}

export function inputInCode({ parameters, at }: SchemaFacts): ToolInput {
  return {
    schema: {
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
  if (!before || !after) return [];
  const inSchema = schemaDifferences(before.schema, after.schema).map((difference): Difference => {
    const { path, phrase } = difference;
    const subject = path.length === 0 ? "input" : `parameter ${quote(path.join(".").replaceAll(".[", "["))}`;
    const message = `Its ${subject} ${phrase}${valuesOf(difference)}.`;
    return { direction: directionOfInput(difference), message, at: after.placeOf(path[0]) };
  });
  return [...inSchema, ...(after.parameters ?? []).flatMap((each) => checkDifferences(before.parameters, each))];
}

/** A parameter that comes or goes gives the caller another choice, and neither loosens nor tightens a bound. */
function directionOfInput({ effect, topic }: SchemaDifference): Direction {
  if (effect === "widened" || (effect === "added" && topic === "other-properties")) return "wider";
  return effect === "narrowed" && topic !== "new-property" ? "narrower" : "other";
}

/** The phrase has the values of a bound or a choice, but not those of a text. */
function valuesOf({ topic, before, after }: SchemaDifference): string {
  const isText = topic === "keyword" && typeof before === "string" && typeof after === "string";
  return isText ? ` ${transition(quote(before), quote(after))}` : "";
}

function checkDifferences(earlier: readonly Parameter[] | undefined, after: Parameter): Difference[] {
  const before = earlier?.find(({ name }) => name === after.name);
  if (!before) return [];
  const checks = both({ before, after }, ({ accepts }) => accepts.unreadChecks);
  const [gained, lost] = gainedAndLost(checks, (check) => check).map((some) => some.length > 0);
  if (!gained && !lost) return [];
  const [direction, verb] =
    gained && lost
      ? (["other", "has a different"] as const)
      : gained
        ? (["narrower", "has a new"] as const)
        : (["wider", "lost a"] as const);
  const message = `Its parameter ${quote(after.name)} ${verb} check that only a run can evaluate, such as a refine().`;
  return [{ direction, message, at: after.at }];
}
