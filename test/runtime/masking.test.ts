import { expect, test } from "vitest";
import { maskedForFile } from "../../server/runtime/try/masking";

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
  ["an echo", { token: "abcdefgh", note: "Use abcdefgh." }, { token: "[redacted]", note: "Use [redacted]." }],
])("a credential in %s is masked", (_, value, masked) => {
  expect(maskedForFile(value)).toEqual(masked);
});

test("keys, counts and prose stay", () => {
  const value = {
    key: "reports/2026-01.csv",
    usage: { tokens: 12 },
    author: "Ann",
    text: "The token expired.",
    pass: "yes",
    code: "const token = read();",
  };
  expect(maskedForFile(value)).toEqual(value);
});
