/** To whom a request's body says that a message goes. */
import { optionsOf, type Value } from "../evaluator/values";

export const RECIPIENT_KEY = /^(?:to|b?cc)(?:Recipients)?$/i;
/** Where the common mail services nest a message. */
const ENVELOPE_KEY = /^(?:messages?|personalizations)$/i;
const SENDING_ROUTE = /\/(?:e?mails?|messages|sms|send(?:-?e?mail|-?message)?)(?:\/batch|\.json)?\/?$/i;
const DEEPEST = 4;

/** A `to` may as well be a date, a currency or a language, so the route or a `subject` must show a message. */
export function recipientsIn(payload: Value, route: string, depth = DEEPEST): Value[] {
  return (depth > 0 ? optionsOf(payload) : []).flatMap((option) => {
    if (option.kind === "array")
      return [...option.items, ...(option.rest ? [option.rest] : [])].flatMap((item) =>
        recipientsIn(item, route, depth - 1),
      );
    const fields = option.kind === "object" ? [...option.properties] : [];
    const isMessage = SENDING_ROUTE.test(route) || fields.some(([key]) => /^subject$/i.test(key));
    return fields.flatMap(([key, { value }]) => {
      if (ENVELOPE_KEY.test(key)) return recipientsIn(value, route, depth - 1);
      return isMessage && RECIPIENT_KEY.test(key) ? [value] : [];
    });
  });
}
