/** Words for a request that got no HTTP answer at all. */
import { validateHeaderName, validateHeaderValue } from "node:http";
import { messageOf, quote } from "../../base/wording";
import type { HttpAddress } from "./connection";
import { DiagnosedError, type Diagnosis } from "./diagnosis";

const ADVICE: readonly (readonly [RegExp, string])[] = [
  [/^ECONNREFUSED$/, "Nothing listens there. Start the server, or correct the port."],
  [/^ENOTFOUND$|^EAI_AGAIN$/, "Check the host's name, and whether it needs a VPN or a proxy."],
  [
    /SELF_SIGNED|UNABLE_TO_(?:VERIFY|GET_ISSUER)/,
    "If you trust its issuer, name that certificate's file in NODE_EXTRA_CA_CERTS.",
  ],
  [/WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG/, 'It does not speak TLS on that port. Try "http://".'],
];

export function describeUnreachable(error: unknown, { url, proxy }: Pick<HttpAddress, "url" | "proxy">): Diagnosis {
  const cause = rootCause(error);
  const { code = "", reason = messageOf(cause) } = cause as { code?: string; reason?: string };
  const { origin } = new URL(url);
  if (!proxy) {
    const advice = ADVICE.find(([pattern]) => pattern.test(code))?.[1];
    return { what: `Cannot reach ${origin}: ${reason.trim()}.`, advice };
  }
  return {
    what: `Cannot reach ${origin} through the proxy ${new URL(proxy.url).host}, which ${proxy.variable} names: ${reason.trim()}.`,
    advice: "To go there directly, add its host to NO_PROXY.",
  };
}

/** `fetch` says only "fetch failed", and keeps the reason further in. */
export function rootCause(error: unknown): unknown {
  if (error instanceof AggregateError) return rootCause(error.errors[0]);
  return error instanceof Error && error.cause instanceof Error ? rootCause(error.cause) : error;
}

/** `fetch` refuses these too, but in words that repeat the secret and do not say where it is set. */
export function refuseUnsendable({ url, headers, proxy }: HttpAddress): void {
  const refuse = (what: string, advice: string): never => {
    throw new DiagnosedError({ what, advice, mayBeSettings: true });
  };
  const { username, password, protocol } = new URL(url);
  if (!/^https?:$/.test(protocol)) refuse('"url" is not an HTTP address.', 'Start it with "https://" or "http://".');
  if (username || password)
    refuse('A user name or password cannot be sent in "url".', 'Put it in an "Authorization" header.');
  if (proxy && !/^https?:$/.test(URL.parse(proxy.url)?.protocol ?? "")) {
    refuse(`${proxy.variable} is not the address of an HTTP proxy.`, "Write it as http://HOST:PORT.");
  }
  for (const [name, value] of Object.entries(headers)) {
    try {
      validateHeaderName(name);
      validateHeaderValue(name, value.trim());
    } catch {
      refuse(
        `The header ${quote(name)} has a character that HTTP does not allow in its name or value.`,
        "Look for a line break, or a curly quote or an ellipsis that was pasted with it.",
      );
    }
  }
}
