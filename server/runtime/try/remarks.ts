/** What a call did that its result does not show, whatever the tool declares. */
import type { SeenRequest, TryResult } from "../../../schemas/try";
import { isRecord } from "../../base/collections";
import { valueOrText } from "../../base/exact-json";
import { list } from "../../base/wording";
import { textForModel } from "../../model/contracts/tool-result";

/** Ravel's client gives the model no more of one result. It counts about four characters as a token. */
const MOST_TOKENS = 25_000;
const CHARACTERS_PER_TOKEN = 4;

export function remarksOn(tried: TryResult): string[] {
  const { observed, held, refused, isLate, result, definition } = tried;
  const requests = observed?.requests ?? [];
  const text = textForModel(tried);
  const late = [
    ...requests.filter((request) => request.isLate).map((request) => `sent ${lineOf(request)}`),
    ...(isLate ? [`tried to ${held ? `send ${lineOf(held)}` : refused}`] : []),
  ];
  const tokens = Math.round((text?.length ?? 0) / CHARACTERS_PER_TOKEN);
  const ignored = requests.findLast(({ mayWrite }) => mayWrite);
  const { content, structuredContent } = isRecord(result) ? result : {};
  return [
    late.length > 0 &&
      `After it had returned, it ${list(late)}. Under Ravel that happens too, and nobody learns if it fails. Await it.`,
    ignored &&
      (ignored.failure !== undefined || (ignored.status ?? 0) >= 400) &&
      claimsSuccess(tried, text) &&
      `${lineOf(ignored)} got ${ignored.status ?? "no answer"}, yet the call reports no failure. Check the answer before you return.`,
    definition === undefined &&
      tokens > MOST_TOKENS &&
      `Its result has about ${tokens} tokens. Past ${MOST_TOKENS}, Ravel's client cuts a result or refuses it. Return less, or in pages.`,
    text !== undefined &&
      definition === undefined &&
      structuredContent !== undefined &&
      !JSON.stringify(content).includes(JSON.stringify(text)) &&
      'The model gets "structuredContent" in place of "content".',
  ].filter((remark) => typeof remark === "string");
}

function lineOf({ method, url }: SeenRequest): string {
  return `${method} ${url}`;
}

function claimsSuccess({ status, result }: TryResult, text: string | undefined): boolean {
  const value = text === undefined ? result : valueOrText(text);
  const admitsFailure = /error|fail|"(?:ok|success)":false|\b[45]\d\d\b/i.test(JSON.stringify(value ?? null));
  return status === "ok" && (!admitsFailure || (isRecord(value) && value.ok === true));
}
