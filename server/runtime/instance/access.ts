/**
 * The address of an instance and the key to it. Neither is quoted in an error, since a user may have pasted the key as
 * the address.
 */
import { isLoopback } from "../../base/loopback";
import { capitalize } from "../../base/wording";
import { API_PATH } from "../../platform/revoengine/api";

const EXAMPLE = "such as https://api.revoengine.com";

/** `source` names the variable or setting that gave the address. */
export function originOf(address: string, source: string): string {
  if (address.trim() === "") throw new Error(`Set ${source} to the address of RevoEngine's API, ${EXAMPLE}.`);
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !["https:", "http:"].includes(url.protocol))
    throw new Error(
      `${capitalize(source)} is not a web address. Set it to the address of RevoEngine's API, ${EXAMPLE}.`,
    );
  if (url.protocol === "http:" && !isLoopback(url))
    throw new Error(
      `${capitalize(source)} starts with http://, which would send the API key unencrypted. Use https://.`,
    );
  if (url.username || url.password || url.search || !["", API_PATH].includes(url.pathname.replace(/\/+$/, "")))
    throw new Error(`${capitalize(source)} must hold only a scheme and a host, ${EXAMPLE}. Remove the rest.`);
  return url.origin;
}

export function tokenIn(given: string): string {
  const token = given.trim().replace(/^Bearer +/i, "");
  if (!/^[!-~]+$/.test(token))
    throw new Error("The API key has a space, a line break or a character that no key has. Copy it again.");
  return token;
}
