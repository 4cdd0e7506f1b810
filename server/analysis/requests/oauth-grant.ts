import { partsOf } from "./routes";

/** An authorization code is used up, and many servers replace a refresh token, so those two grants are left out. */
const REPEATABLE_GRANT =
  /^(?:client_credentials|account_credentials|password|urn:ietf:params:oauth:grant-type:(?:jwt-bearer|saml2-bearer|token-exchange))$/;
const GRANT_FIELD =
  /^(?:grant_type|refresh_token|scope|audience|resource|assertion|username|password|account_id|requested_token_(?:type|use)|(?:subject|actor)_token(?:_type)?|client_(?:id|secret|assertion|assertion_type|info)|x-client-[\w-]+|client-request-id|x-ms-lib-capability)$/;
/** These leave a refresh token valid when it is used. */
const KEEPS_REFRESH_TOKENS = ["oauth2.googleapis.com", "accounts.google.com", "login.microsoftonline.com"];

/** Whether these are the fields of an OAuth grant that changes nothing stored, and of nothing else. */
export function isHarmlessGrant(url: string, fields: Readonly<Record<string, unknown>>): boolean {
  const { grant_type: grant } = fields;
  const isRepeatable =
    grant === "refresh_token"
      ? KEEPS_REFRESH_TOKENS.includes(partsOf(url).host)
      : typeof grant === "string" && REPEATABLE_GRANT.test(grant);
  return isRepeatable && Object.keys(fields).every((name) => GRANT_FIELD.test(name));
}
