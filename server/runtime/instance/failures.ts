/** Why a request to an instance failed, in words that give the cause and the next step. */
import type * as z from "zod";
import { reasonIn, REQUEST_ID_HEADER } from "../../platform/revoengine/replies";

export class InstanceError extends Error {
  constructor(
    message: string,
    /** A write was sent, and it may have taken effect. */
    readonly isUncertain = false,
    readonly httpStatus?: number,
    /** The body that came with that status. */
    readonly reply?: unknown,
  ) {
    super(message);
  }
}

const LONGEST_REASON = 1000;

const ADVICE: Readonly<Record<number, string>> = {
  400: "It found the request invalid.",
  401: "It did not accept the API key. Check that the key is whole and has not expired. A sign-in token (JWT) does not work here.",
  403: "The API key's account lacks a role for this. Ask an administrator of the instance.",
  404: "It has nothing there.",
  409: "Something was changed or created there after Plugwright read it, and it was not overwritten. Run the command again to see the new state.",
  429: "It is limiting how often this key may call. Wait, then run the command again.",
};

/** `request` is such as "GET /agents". `reply` must be free of secrets already, as it is cut short here. */
export function describeRefusal(request: string, { status, headers }: Response, reply: unknown): string {
  const lead = `The instance answered ${request} with HTTP ${status}.`;
  if (status >= 300 && status < 400) {
    const target = headers.get("location") ?? "";
    const place = URL.canParse(target) ? ` to ${new URL(target).origin}` : "";
    return `${lead} That is a redirect${place}, and the API key never follows one. Give the API's final address.`;
  }
  const [reason, id, wait] = [reasonIn(reply), headers.get(REQUEST_ID_HEADER), headers.get("retry-after")];
  return [
    lead,
    reason && `It says: ${JSON.stringify(reason.slice(0, LONGEST_REASON)).replaceAll('\\"', "'")}.`,
    status === 404 && !reason ? "Check that the address is that of RevoEngine's API." : ADVICE[status],
    wait && `(Retry-After: ${wait})`,
    id && `(Request id for RevoEngine's support: ${id})`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** It names no value from the reply, which may be private. */
export function describeMisfit(request: string, expected: string, reply: unknown, { issues }: z.ZodError): string {
  const [{ path, message } = { path: [], message: "" }] = issues;
  const found =
    typeof reply === "string"
      ? `the reply is ${reply === "" ? "empty" : "not JSON"}`
      : `${path.length > 0 ? `at "${path.join(".")}", ` : ""}${message.replace(/^Invalid (?:input: )?/, (lead) => (lead.includes(":") ? "" : "invalid "))}`;
  return `The instance's reply to ${request} has another shape than Plugwright knows, so it stopped. It expected ${expected}, but ${found}.`;
}
