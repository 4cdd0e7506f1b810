/** Words for an HTTP answer that is not a success. */
import { STATUS_CODES } from "node:http";
import { isRecord } from "../../base/collections";
import { quote } from "../../base/wording";
import type { HttpAddress } from "./connection";
import type { Diagnosis } from "./diagnosis";
import { refusedRevision } from "./protocol-failure";
import { parsedJson } from "./unreadable-reply";

export interface RefusedResponse {
  readonly status: number;
  /** These three are already redacted. */
  readonly body: string;
  readonly challenge: string;
  readonly location: string;
  /** Where the request went: `url` itself before a session is open, or after, or the address that an SSE stream named. */
  readonly stage: "opening" | "session" | "sse-messages";
  readonly path: string;
}

/** What a server of one HTTP transport answers to a client of the other. */
const WRONG_TRANSPORT = [400, 404, 405, 406];
const LONGEST_BODY = 300;
const NO_OAUTH = "Neither Ravel nor RevoEngine signs in with OAuth.";

export function describeRefusal(refusal: RefusedResponse, address: HttpAddress): Diagnosis {
  return { ...diagnose(refusal, address), httpStatus: refusal.status };
}

function diagnose(refusal: RefusedResponse, address: HttpAddress): Diagnosis {
  const { status, body, location, stage, path } = refusal;
  const reply = parsedJson(body);
  const error = isRecord(reply) && isRecord(reply.error) ? reply.error : {};
  const said = brief(typeof error.message === "string" ? error.message : body);
  const code = `HTTP ${status} ${STATUS_CODES[status] ?? ""}`.trim();
  const quoted = said && ` It said: ${said}`;
  if (status === 401 || status === 403) {
    return { what: `The server refused authentication (${code}).${quoted}`, ...credentialAdvice(refusal, address) };
  }
  if (location && status < 400) {
    return {
      what: `The server redirects to ${location} (${code}).`,
      advice:
        'Credentials never follow a redirect to another origin, and a POST follows only 307 and 308. Set "url" to the final address.',
    };
  }
  const revision = status < 500 && stage !== "session" ? refusedRevision(said, error.code, error.data) : undefined;
  if (revision) return revision;
  const what = `The server answered ${code}.${quoted}`;
  if (stage === "sse-messages" && WRONG_TRANSPORT.includes(status)) {
    return {
      what: `The server's event stream opened, but the address that it named for messages, ${quote(path)}, answered ${code}.${quoted}`,
      advice:
        "The transport is right. Behind a proxy, that address may lack the path prefix, or lead to another instance of the server.",
    };
  }
  if (stage === "session" && status === 404) {
    return {
      what,
      advice:
        "It has forgotten the session that it just opened. If several instances share this address, keep each session on one.",
    };
  }
  if (stage === "opening" && WRONG_TRANSPORT.includes(status)) {
    return { what, advice: 'Check the path in "url".', mayBeSettings: true, mayBeOtherTransport: true };
  }
  return { what, advice: status === 429 || status >= 500 ? "Try again later, or read the server's log." : undefined };
}

function credentialAdvice({ status, challenge }: RefusedResponse, { headers }: HttpAddress): Omit<Diagnosis, "what"> {
  const hasHeaders = Object.keys(headers).length > 0;
  if (challenge.includes("insufficient_scope")) {
    const scope = /\bscope=(?:"([^"]*)"|([^\s,]+))/.exec(challenge)?.slice(1).join("");
    const lacking = scope ? `the scope ${quote(scope)}` : "a scope that the server needs";
    return {
      advice: `The token lacks ${lacking}. ${NO_OAUTH} So neither can ask for more: issue a token that has it.`,
    };
  }
  if (/resource_metadata|authorization_uri|oauth/i.test(challenge)) {
    const instead = hasHeaders
      ? "The configured credential was not accepted: replace it with an API key or a long-lived token, if the service issues one."
      : 'If the service issues API keys or long-lived tokens, send one in an "Authorization" header.';
    return { advice: `It asks for an OAuth sign-in. ${NO_OAUTH} ${instead}`, mayBeSettings: true };
  }
  const check = status === 401 ? "Check the credential." : "Check the credential, and what its account may do.";
  return { advice: hasHeaders ? check : "No credential is configured for this server.", mayBeSettings: true };
}

/** An error page is mostly markup. */
function brief(text: string): string {
  const words = text
    .replace(/<(style|script)\b[^]*?(?:<\/\1>|$)|<[^<>]{0,200}>/gi, " ")
    .replace(/\s+/g, " ")
    .trim();
  return words.length > LONGEST_BODY ? `${words.slice(0, LONGEST_BODY)}…` : words;
}
