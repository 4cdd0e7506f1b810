import { expect, test } from "vitest";
import { maskedForFile } from "../../server/runtime/try/masking";

test.each([
  ["JSON", { auth: { user: "ann", password: "two words" } }, { auth: { user: "ann", password: "[redacted]" } }],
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
  ["an echo", { token: "abcdefgh", note: "Use abcdefgh." }, { token: "[redacted]", note: "Use [redacted]." }],
])("a credential in %s is masked", (_, value, masked) => {
  expect(maskedForFile(value)).toEqual(masked);
});

test("keys, counts and prose stay", () => {
  const value = { key: "reports/2026-01.csv", usage: { tokens: 12 }, author: "Ann", text: "The token expired." };
  expect(maskedForFile(value)).toEqual(value);
});
