/** Takes a call's arguments apart into their single values, each with the keys that lead to it. */
import { possibleItems } from "../evaluator/items";
import {
  type ArrayValue,
  chainOf,
  HOLE,
  type External,
  GLOBAL,
  isCallable,
  isNullish,
  stringOf,
  takesAdditions,
  UNKNOWN,
  type Value,
} from "../evaluator/values";
import type { SourceFinder } from "../flows/sources";
import { classify } from "../packages/classify";

export interface Argument {
  /** Such as `where.id`. It is empty for a value that is given by its position. */
  readonly key: string;
  readonly value: Value;
  /** It is in the body of a request. */
  readonly isBody: boolean;
}

const MOST_PARTS = 300;
/** Clients differ in where they take the same values, so these keys are left out. */
const BODY_KEY = /^(?:body|data|json|form|params|searchParams)$/;
/** These say how a call is made, and not what it touches. */
const TUNING_KEY =
  /^(?:headers|signal|\w*timeout\w*|(?:https?)?agent|dispatcher|proxy|retr(?:y|ies)|max(?:Buffer|Redirects|Retries|\w+Length)|encoding|stdio|windowsHide|responseType|validateStatus|keepalive|cache|redirect|baseURL)$/i;
const HTTP_METHOD = /^(?:GET|POST|PUT|PATCH|DELETE)$/i;
/** The built-in calls whose result is what they were given, in another form. */
const WRAPPER = /^\.(?:JSON\.stringify|URL|URLSearchParams|FormData|Request)\(\)$/;

export function argumentsIn(values: readonly Value[], sources: SourceFinder): Argument[] {
  const pending = values.map((value): Argument => ({ key: "", value, isBody: false }));
  const opened = new Set<Value>();
  const single: Argument[] = [];
  for (const argument of pending) {
    const { value } = argument;
    const parts = partsOf(argument, sources);
    if (!parts) single.push(argument);
    else if (pending.length < MOST_PARTS && !opened.has(value)) pending.push(...parts);
    opened.add(value);
  }
  return single;
}

/** Undefined for a single value. */
function partsOf(whole: Argument, sources: SourceFinder): Argument[] | undefined {
  const { key, value, isBody } = whole;
  const alike = (values: readonly Value[]): Argument[] => values.map((each) => ({ ...whole, value: each }));
  const under = (name: string, inner: Value): Argument[] => {
    if (
      !isBody &&
      key === "" &&
      (TUNING_KEY.test(name) || (name === "method" && HTTP_METHOD.test(stringOf(inner) ?? "")))
    )
      return [];
    if (!isBody && key === "" && BODY_KEY.test(name)) return [{ key, value: inner, isBody: true }];
    return [{ key: key === "" ? name : `${key}.${name}`, value: inner, isBody }];
  };
  if (isNullish(value) || isCallable(value)) return [];
  switch (value.kind) {
    case "union":
      return alike(value.options);
    case "array":
      // The pieces of a tagged template make one text.
      return isTemplate(value)
        ? alike([{ kind: "unknown", pattern: value.items.map(stringOf).join(HOLE) }])
        : alike(possibleItems(value));
    case "object": {
      const listed = value.prototype ? [] : [...value.properties].flatMap(([name, cell]) => under(name, cell.value));
      return value.origin ? [...listed, ...alike([{ ...UNKNOWN, origin: value.origin }])] : listed;
    }
    case "external": {
      const made = madeFrom(value);
      const added = chainOf(value)
        .filter(takesAdditions)
        .flatMap((holder) => sources.additions.to(holder));
      return made && [...alike(made), ...added.flatMap(([name, inner]) => under(stringOf(name) ?? "*", inner))];
    }
    default:
      return undefined;
  }
}

function isTemplate({ items, literal }: ArrayValue): boolean {
  return !literal && items.every((item) => stringOf(item) !== undefined) && /\s/.test(stringOf(items[0]) ?? "");
}

/** Undefined for a value that is not made of its arguments, such as another system's answer. */
function madeFrom(value: External): Value[] | undefined {
  const calls = chainOf(value).filter(({ args }) => args);
  const isAnswer = calls.some(
    ({ parent }) =>
      parent && !parent.path.endsWith("Command") && /^(?:http|sql|read|graphql)/.test(classify(parent).row?.does ?? ""),
  );
  const isComputed = value.module === GLOBAL && !calls.some(({ path }) => WRAPPER.test(path));
  return calls.length === 0 || isAnswer || isComputed ? undefined : calls.flatMap(({ args = [] }) => args);
}
