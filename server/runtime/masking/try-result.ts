/** Keeps credentials out of a call's report, and says when a tool hands one to the model. */
import type { TryResult } from "../../../schemas/try";
import { certaintyOf } from "../../base/credential-names";
import { list, quote } from "../../base/wording";
import { withReadableAnswer } from "../../model/calls/answers";
import type { Caller } from "../../model/calls/callers";
import { Agent } from "../../model/team/team";
import { withoutParts } from "./credential-parts";
import { credentialsInside, secretsWrittenIn, type Variable, variablesOfCall } from "./known-secrets";
import { Masker, type MaskStyle } from "./masker";
import { withoutCredentials } from "./named-credentials";
import { secretRemover } from "./secret-spellings";
import { FOR_REPORT, isDistinctive } from "./styles";

export function maskerFor(style: MaskStyle, tried: TryResult, caller: Caller): Masker {
  return new Masker(style, variablesOf(tried, caller));
}

/** A result as it may be shown. */
export function maskedResult(tried: TryResult, caller: Caller): TryResult {
  const { observed, held } = tried;
  const masker = maskerFor(FOR_REPORT, tried, caller);
  const sent = [...(held ? [held] : []), ...(observed?.requests.map(withReadableAnswer) ?? [])];
  const data = { ...tried, ...observed, requests: sent };
  const {
    requests,
    memoryWrites = [],
    otherEffects = [],
    heldBack,
    env = {},
    ...masked
  } = masker.call(data, ...(["causes", "refused", "warnings", "violations", "otherEffects", "heldBack"] as const));
  return {
    ...masked,
    held: held && requests[0],
    observed: observed && {
      memoryWrites,
      requests: requests.slice(held ? 1 : 0),
      otherEffects,
      heldBack,
      env: masker.env(env),
    },
  };
}

/** A report masks a secret in a result, but the model reads it as it is. */
export function secretsForModel(tried: TryResult, caller: Caller): Pick<TryResult, "violations" | "warnings"> {
  const { runs, result, error, input, observed } = tried;
  if (runs?.kind === "action") return { violations: [], warnings: [] };
  const [read, given] = [JSON.stringify([result, error]), JSON.stringify(input)];
  const leaked = new Set<string>();
  const check = (secret: string, name: string): string => {
    const remove = secretRemover(isDistinctive(secret) ? [secret] : []);
    if (remove(read) !== read && remove(given) === given) leaked.add(name);
    return secret;
  };
  for (const { name, value, secrecy, isNamedSecret } of variablesOf(tried, caller)) {
    if (secrecy === "secret" && isNamedSecret)
      withoutParts(value, name, (part, label) => check(isOwnPart(label, name) ? part : "", name));
    for (const secret of credentialsInside(value)) check(secret, name);
  }
  const checkField = (value: string, label: string): string =>
    withoutParts(value, label, (part) => check(part, `the call's own ${label}`));
  for (const { headers, response } of leaked.size === 0 ? (observed?.requests ?? []) : []) {
    withoutCredentials(headers, (value, label) =>
      certaintyOf(label) === "certain" ? checkField(value, label) : value,
    );
    withoutCredentials(response?.body, (value, label) =>
      /^(?:access|refresh)_?token$/i.test(label) ? checkField(value, label) : value,
    );
  }
  const place = error === undefined ? "result" : "error";
  if (leaked.size > 0)
    return {
      violations: [`Its ${place} holds ${list([...leaked])}, so the model would read a secret. Leave it out.`],
      warnings: [],
    };
  const labels = new Set<string>();
  withoutCredentials([result, error], (value, label) => (labels.add(quote(label)), value));
  const warning = `Its ${place} holds what looks like a credential, under ${list([...labels])}. It is masked here, but the model reads it.`;
  return { violations: [], warnings: labels.size > 0 ? [warning] : [] };
}

/** A variable that holds JSON has an account's name beside its key. */
function isOwnPart(label: string, variable: string): boolean {
  const field = label.slice(variable.length);
  return !/[a-z]/i.test(field) || certaintyOf(field) !== undefined;
}

export function variablesOf({ observed }: TryResult, caller: Caller): Variable[] {
  if (caller instanceof Agent) return variablesOfCall(caller, observed);
  return secretsWrittenIn(caller.definition).map((value) => ({
    name: "credential",
    value,
    secrecy: "secret",
    isNamedSecret: true,
  }));
}
