/** Finds what varies between runs of one call, and marks it as free. */
import { ANY, type SavedRequest } from "../../../schemas/calls";
import { isRecord } from "../../base/collections";
import { plain, sentPartOf, withBytesAsText } from "./matching";
import type { StepOutcome } from "./steps";

/** The outcome of a run in which something was changed. */
export interface Variant<T = StepOutcome> {
  readonly outcome: T;
  /** Whether a value that came out otherwise in it is to be freed. */
  readonly frees: (value: string) => boolean;
}

/** Splits a text into words, ids, times and the parts of a JWT, and what lies between them. */
const TOKEN_BORDERS = /([^\w.:%+-]+|\.(?=eyJ)|\.(?<=\.eyJ[\w-]+\.))/;
/** Up to 32 random bytes in base64. A longer value has more than chance in it, as an encoded message has. */
const LONGEST_RANDOM = 44;
const TIME_SLACK_MS = 6_000;

export function isRandomValue(value: string): boolean {
  return value.length <= LONGEST_RANDOM;
}

/** Whether this is a time during the call: in ISO 8601, or in seconds or milliseconds since 1970. */
export function isTimeNear(value: string, startMs: number, durationMs: number): boolean {
  const [written = ""] = /\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-][\d:]+)|\d{10}(?:\d{3})?/.exec(value) ?? [];
  const ms = written.includes("T") ? Date.parse(written) : Number(written.padEnd(13, "0"));
  return ms >= startMs - 1_000 && ms <= startMs + durationMs + TIME_SLACK_MS;
}

export function withMarks(first: StepOutcome, variants: readonly Variant[]): StepOutcome {
  const others = variants.map(({ outcome, frees }) => ({ outcome: comparable(outcome), frees }));
  const varied = marked(comparable(first), others) as StepOutcome;
  const requests = first.requests?.map((request, index): SavedRequest => {
    const { bodyBase64: bytes, ...sent } = varied.requests?.[index] ?? sentPartOf(request);
    return {
      ...request,
      ...sent,
      method: request.method,
      bodyBase64: bytes && Buffer.from(bytes, "latin1").toString("base64"),
    };
  });
  return plain({ ...varied, policy: first.policy, status: first.status, requests });
}

/** Without the answers, which a replay does not change. */
export function comparable(outcome: StepOutcome): StepOutcome {
  return plain({ ...outcome, requests: outcome.requests?.map(withBytesAsText) });
}

/** A difference in shape stays. */
function marked(first: unknown, variants: readonly Variant<unknown>[]): unknown {
  const at = (key: string | number): Variant<unknown>[] =>
    variants.map(({ outcome, frees }) => ({ outcome: Reflect.get(Object(outcome) as object, key) as unknown, frees }));
  if (Array.isArray(first)) return first.map((item, index) => marked(item, at(index)));
  if (isRecord(first))
    return Object.fromEntries(Object.entries(first).map(([key, item]) => [key, marked(item, at(key))]));
  const unlike = variants.filter(
    ({ outcome }) => first !== null && typeof outcome === typeof first && outcome !== first,
  );
  if (typeof first === "string") return unlike.length > 0 ? markedText(first, unlike as Variant<string>[]) : first;
  return unlike.some(({ frees }) => frees(JSON.stringify(first))) ? ANY : first;
}

function markedText(first: string, variants: readonly Variant<string>[]): string {
  const ours = first.split(TOKEN_BORDERS);
  const result = [...ours];
  for (const { outcome, frees } of variants)
    for (const [start, end] of unlikeSpans(ours, outcome.split(TOKEN_BORDERS)))
      if (frees(ours.slice(start, end).join(""))) result.fill(ANY, start, end);
  return result.filter((token, index) => token !== ANY || result[index - 1] !== ANY).join("");
}

function unlikeSpans(ours: readonly string[], theirs: readonly string[]): [start: number, end: number][] {
  if (ours.length === theirs.length)
    return ours.flatMap((token, index): [number, number][] => (token === theirs[index] ? [] : [[index, index + 1]]));
  // A random value may itself hold borders, as base64 does.
  const shared = Math.min(ours.length, theirs.length) - 1;
  let [head, tail] = [0, 0];
  while (head < shared && ours[head] === theirs[head]) head++;
  while (head + tail < shared && ours.at(-1 - tail) === theirs.at(-1 - tail)) tail++;
  return [[head, ours.length - tail]];
}
