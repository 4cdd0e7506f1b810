import { expect, test } from "vitest";
import { Masker } from "../../server/runtime/masking/masker";
import { FOR_REPORT } from "../../server/runtime/masking/styles";

const maskedBy = (style, result, variables = []) => new Masker(style, variables).call({ result }).result;

test.each([
  ["JSON", { auth: { user: "ann", password: "two words" } }, { auth: { user: "ann", password: "[redacted]" } }],
  ["a number", { id: 7, password: 482913, smsOtp: 1234 }, { id: 7, password: "[redacted]", smsOtp: "[redacted]" }],
  ["a list", { refreshTokens: ["a1", "b2"] }, { refreshTokens: ["[redacted]", "[redacted]"] }],
  ["JSON as text", '{"id":1e999,"password":"two \\"words\\"","n":"x"}', '{"id":1e999,"password":"[redacted]","n":"x"}'],
  ["a form", "client_secret=s%201&amount=5", "client_secret=[redacted]&amount=5"],
  ["a multipart form", 'name="password"\r\n\r\ntwo words\r\n--b', 'name="password"\r\n\r\n[redacted]\r\n--b'],
  ["XML", "<SessionToken>abc</SessionToken>", "<SessionToken>[redacted]</SessionToken>"],
  [
    "a signed URL",
    "https://a.example/f?X-Amz-Signature=ab12&v=1",
    "https://a.example/f?X-Amz-Signature=[redacted]&v=1",
  ],
  ["an attribute", `<a token="abc" secret='d'/>`, `<a token="[redacted]" secret='[redacted]'/>`],
  ["a hidden field", '<input name="csrf_token" value="abc">', '<input name="csrf_token" value="[redacted]">'],
  [
    "a file of settings",
    "aws_secret_access_key = ab/c1\nregion = eu-1",
    "aws_secret_access_key = [redacted]\nregion = eu-1",
  ],
  [
    "a list of settings",
    [
      { key: "API_KEY", value: "abc" },
      { Name: "/shop/db_password", Value: "abc" },
      { name: "region", value: "eu" },
    ],
    [
      { key: "API_KEY", value: "[redacted]" },
      { Name: "/shop/db_password", Value: "[redacted]" },
      { name: "region", value: "eu" },
    ],
  ],
  ["a login", { user: "ann", pass: "hunter2hunter" }, { user: "ann", pass: "[redacted]" }],
  ["an address inside JSON as text", '{"next":"/cb?token=abc"}', '{"next":"/cb?token=[redacted]"}'],
  [
    "fields of any spelling",
    { SecretString: "a", signing_key: "b", apiKeys: ["c"], recovery_codes: ["d"], "X-API-KEY": "e", dbPassword2: "f" },
    {
      SecretString: "[redacted]",
      signing_key: "[redacted]",
      apiKeys: ["[redacted]"],
      recovery_codes: ["[redacted]"],
      "X-API-KEY": "[redacted]",
      dbPassword2: "[redacted]",
    },
  ],
  [
    "variables in an answer",
    {
      DB_PASSWORD_PROD: "a",
      SECRET_KEY_BASE: "b",
      STRIPE_KEY: "k3y-0f-stripe",
      hook: `https://discord.com/api/webhooks/1/${"a1".repeat(12)}`,
    },
    {
      DB_PASSWORD_PROD: "[redacted]",
      SECRET_KEY_BASE: "[redacted]",
      STRIPE_KEY: "[redacted]",
      hook: "https://discord.com/api/webhooks/1/[redacted]",
    },
  ],
  [
    "formats that name it elsewhere",
    [
      { ParameterKey: "DbPassword", ParameterValue: "a" },
      { Type: "SecureString", Value: "b" },
      { kty: "EC", d: "c" },
      { kind: "Secret", data: { db: "d" } },
    ],
    [
      { ParameterKey: "DbPassword", ParameterValue: "[redacted]" },
      { Type: "SecureString", Value: "[redacted]" },
      { kty: "EC", d: "[redacted]" },
      { kind: "Secret", data: { db: "[redacted]" } },
    ],
  ],
  ["a redirect", "/back?code=SplxlOBeZQ&state=1", "/back?code=[redacted]&state=1"],
  [
    "JSON in a text in JSON in a text",
    JSON.stringify({ config: JSON.stringify({ password: "abc", port: 1 }) }),
    JSON.stringify({ config: JSON.stringify({ password: "[redacted]", port: 1 }) }),
  ],
  [
    "a key of several lines",
    `Use -----BEGIN PRIVATE KEY-----\n${"Ab1".repeat(21)}\n${"Cd2".repeat(21)}\nEf==\n-----END PRIVATE KEY-----`,
    "Use -----BEGIN PRIVATE KEY-----\n[redacted]\n-----END PRIVATE KEY-----",
  ],
  ["an echo", { token: "abcdefgh", note: "Use abcdefgh." }, { token: "[redacted]", note: "Use [redacted]." }],
])("a credential in %s is masked", (_, value, masked) => {
  expect(maskedBy(FOR_REPORT, value)).toEqual(masked);
});

test("keys, counts and prose stay", () => {
  const value = {
    key: "reports/2026-01.csv",
    usage: { tokens: 12 },
    author: "Ann",
    text: "The token expired.",
    pass: "yes",
    token: "USDC",
    nextPageToken: "CiAKGjBpNDd2Nmp2Zml2cXRwYjBpOXA",
    idempotency_key: "0b5c1a52-6f0e-4f3b-9d53-0c1f6f2a7e11",
    session: "morning",
    status_code: "E_TIMEOUT",
    code: "const token = read();",
  };
  expect(maskedBy(FOR_REPORT, value)).toEqual(value);
});

test.each([
  ["a list", "k3y-number-one,k3y-number-two", "k3y-number-two"],
  ["JSON", '{"type":"account","client":{"key":"k3y-in-a-field"}}', "k3y-in-a-field"],
  ["a connection string", "Host=db;AccountKey=k3y0fTheAcc0unt==", "k3y0fTheAcc0unt=="],
  ["a key with a prefix", "shop_9f86d081884c7d659a2feaa0", "9f86d081884c7d659a2feaa0"],
])("a part of a variable that holds %s is masked", (_, value, part) => {
  const variables = [{ name: "SHOP_KEYS", value, secrecy: "secret" }];
  expect(maskedBy(FOR_REPORT, `Used ${part} on an account.`, variables)).toBe("Used [redacted] on an account.");
});
