/** What a saved step keeps of a call, and how two such outcomes differ. */
import { isDeepStrictEqual } from "node:util";
import type { SavedRequest, SavedStep } from "../../../schemas/calls";
import type { SeenRequest, TryResult } from "../../../schemas/try";
import { compareText } from "../../base/collections";
import { structureOrText, valueOrText } from "../../base/exact-json";
import { quote } from "../../base/wording";
import { textForModel } from "../contracts/tool-result";
import { decidingHeaders, isSameRequest, matches, plain, sentPartOf, withFreeParts } from "./matching";

export const OUTCOME_KEYS = ["policy", "status", "requests", "memoryWrites", "result", "error"] as const;

export type StepOutcome = Pick<SavedStep, (typeof OUTCOME_KEYS)[number]>;

const LONGEST_INPUT = 40;

export function titleOf({ name, tool, input = {}, agent, definition, approve, dryRun }: SavedStep): string {
  const caller = definition === undefined ? `as ${agent === "." ? "the root agent" : agent}` : `of ${definition}`;
  const given = JSON.stringify(input);
  const shown = given === "{}" ? "" : ` ${given.length > LONGEST_INPUT ? `${given.slice(0, LONGEST_INPUT)}…` : given}`;
  return name ?? `${tool}${shown} ${caller}${approve ? ", approved" : ""}${dryRun ? ", dry run" : ""}`;
}

/** Undefined for a call that needs a confirmation. Requests are in the order of their answers, and a held one is last. */
export function outcomeOf(tried: TryResult, saved?: SavedStep): StepOutcome | undefined {
  const { policy, status, observed, held, runs } = tried;
  if (status === "needs-confirmation") return undefined;
  const named = saved?.requests?.flatMap(({ headers = {} }) => Object.keys(headers).map((name) => name.toLowerCase()));
  // What a dry run holds of an MCP call is no HTTP request.
  const sentPart = (request: SeenRequest): SavedRequest => ({
    ...sentPartOf(request),
    headers: runs?.kind === "server" ? undefined : decidingHeaders(request, named ?? []),
  });
  const requests = [...(observed?.requests ?? [])]
    .sort((a, b) => (a.answerOrder ?? Number.MAX_VALUE) - (b.answerOrder ?? Number.MAX_VALUE))
    .map((request) => ({ ...sentPart(request), ...answerPartOf(request) }))
    .concat(held ? sentPart(held) : []);
  const lastWrites = new Map(observed?.memoryWrites.map((write) => [`${write.scope} ${write.key}`, write]));
  const error = status === "failed" ? tried.error : undefined;
  const text = textForModel(tried);
  const parse = runs?.kind === "server" ? structureOrText : valueOrText;
  return plain({
    policy,
    status,
    requests: some(requests),
    memoryWrites: some([...lastWrites].sort(([a], [b]) => compareText(a, b)).map(([, write]) => write)),
    result: text === undefined ? tried.result : text === error ? undefined : parse(text),
    error,
  });
}

/** Why a call cannot become a step, if it cannot. */
export function obstacleToSaving(tried: TryResult): string | undefined {
  const { status, isInterrupted, refused, held, dryRun, observed } = tried;
  if (isInterrupted) return "it did not run to its end.";
  if (refused !== undefined) return `it ended when it tried to ${refused}.`;
  if (status === "needs-confirmation") return "it did not run.";
  if (held && !dryRun) return "a request was held back. Save it as a dry run, or allow it to write.";
  const unseen = [...(observed?.requests ?? []), ...(held ? [held] : [])].find(({ omitted }) => omitted);
  const connection = observed?.otherEffects.find(({ kind }) => kind === "connection");
  if (connection) return `it went on to ${connection.summary}. Only HTTP requests can be recorded and replayed.`;
  return unseen && `${unseen.method} ${unseen.url} could not be recorded. ${unseen.omitted}`;
}

function answerPartOf({ status, failure, response }: SeenRequest): Partial<SavedRequest> {
  return { status, failure, abandoned: (status ?? failure) === undefined || undefined, response };
}

export function savedOutcome({ policy, status, requests, memoryWrites, result, error }: SavedStep): StepOutcome {
  return plain({ policy, status, requests: some(requests), memoryWrites: some(memoryWrites), result, error });
}

/** The actual outcome in the saved one's order, with its marks and its answers wherever they still fit. */
export function alignedWith(saved: StepOutcome, actual: StepOutcome): StepOutcome {
  const isSameKey = (a: { scope: string; key: string }, b: typeof a): boolean =>
    a.scope === b.scope && matches(a.key, b.key);
  return plain({
    ...actual,
    requests: inOrderOf(saved.requests, actual.requests, isSameRequest, (known) => known),
    memoryWrites: inOrderOf(
      saved.memoryWrites,
      actual.memoryWrites,
      isSameKey,
      (known, write) => withFreeParts(known, write) as typeof write,
    ),
    result: withFreeParts(saved.result, actual.result),
    error: withFreeParts(saved.error, actual.error) as string | undefined,
  });
}

/** Each actual item takes the first saved one that it matches, as a replayed request does. The others come last. */
function inOrderOf<T>(
  saved: readonly T[] = [],
  actual: readonly T[] = [],
  isSame: (known: T, item: T) => boolean,
  merge: (known: T, item: T) => T,
): T[] | undefined {
  const taken = new Map<number, T>();
  const others: T[] = [];
  for (const item of actual) {
    const index = saved.findIndex((known, place) => !taken.has(place) && isSame(known, item));
    if (index < 0) others.push(item);
    else taken.set(index, merge(saved[index] as T, item));
  }
  return some([...[...taken].sort(([a], [b]) => a - b).map(([, item]) => item), ...others]);
}

const NOUNS = {
  requests: "It sends other requests than the saved ones.",
  memoryWrites: "It writes to memory otherwise than it did.",
  result: "Its result differs from the saved one.",
  error: "Its error differs from the saved one.",
} as const;

/** The saved outcome, less the optional requests that the call did not send. */
export function expectedOf(saved: StepOutcome, aligned: StepOutcome): StepOutcome {
  const sent = [...(aligned.requests ?? [])];
  const wasSent = (request: SavedRequest): boolean => {
    const index = sent.findIndex((each) => isDeepStrictEqual(each, request));
    return index >= 0 && sent.splice(index, 1).length > 0;
  };
  return plain({
    ...saved,
    requests: some(saved.requests?.filter((request) => !request.optional || wasSent(request))),
  });
}

/** One sentence for each difference. When the policy or the status differs, the rest follows from that. */
export function differences(saved: StepOutcome, aligned: StepOutcome, reason: string): string[] {
  if (saved.policy !== aligned.policy)
    return [`The policy is now ${quote(aligned.policy)}, and was ${quote(saved.policy)}. ${reason}`];
  if (saved.status !== aligned.status)
    return [`The call now ends as ${quote(aligned.status)}, and ended as ${quote(saved.status)}.`];
  return Object.entries(NOUNS).flatMap(([key, sentence]) =>
    matches(saved[key as keyof typeof NOUNS], aligned[key as keyof typeof NOUNS]) ? [] : sentence,
  );
}

/** An outcome as one side of a diff. The answers are left out, since a replay does not change them. */
export function diffSide(outcome: Partial<StepOutcome>): string {
  const shown = { ...outcome, requests: outcome.requests?.map(sentPartOf) };
  const entries = OUTCOME_KEYS.map((key) => [key, shown[key]] as const);
  return `${JSON.stringify(Object.fromEntries(entries), null, 2)}\n`;
}

function some<T>(items: readonly T[] | undefined): T[] | undefined {
  return items?.length ? [...items] : undefined;
}
