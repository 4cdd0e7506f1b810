import { describe, expect, test } from "vitest";
import { Redactor } from "../../server/runtime/masking/redactor";
import { secretsAround } from "../../server/runtime/masking/known-secrets";
import { open } from "../support/engine";
import { json, team } from "../support/files";

function redactorFor(env, files = {}) {
  const { engine } = open(team({ ".env": `${env}\n`, ...files }));
  return new Redactor(secretsAround(engine.projects()[0].teams[0].root, []));
}

const offering = (...choices) => ({
  name: "ask",
  description: `Uses ${choices[0]} by default.`,
  inputSchema: { type: "object", properties: { choice: { enum: choices, default: choices[0] } } },
});
const base64 = (text) => Buffer.from(text).toString("base64");

describe.each([
  ["PGPASSWORD", "sunshine"],
  ["PASSPHRASE", "correct horse battery staple"],
  ["SLACK_WEBHOOK_URL", "https://hooks.example/services/T0/B0/abcdefghijklmnop"],
  ["DB_CONNECTION_STRING", "Server=db;User Id=sa;Password=tiger lily"],
  ["SIGNING_KEY", 'p@ss"wörd/\\+&1'],
])("the credential %s", (name, value) => {
  test("is hidden in every spelling", () => {
    const redactor = redactorFor(`${name}=${value}`);
    const spellings = [
      value,
      encodeURIComponent(value),
      new URLSearchParams({ v: value }).toString().slice(2),
      JSON.stringify(value).slice(1, -1),
      ...["", "a:", "ab:", "abc:"].map((user) => base64(user + value)),
    ];
    for (const spelling of spellings) expect(redactor.message(`Got ${spelling} here`)).toBe("Got [redacted] here");
  });

  test("is hidden even among the choices of an enum", () => {
    expect(redactorFor(`${name}=${value}`).contract(offering(value, "other"))).toEqual(offering("[redacted]", "other"));
  });
});

test.each([
  ['TOKEN="abcdefgh "', "Bad token abcdefgh.", "Bad token [redacted]."],
  ["TOKEN=abcdefgh # staging", "Bad token abcdefgh.", "Bad token [redacted]."],
  ["STORE=Server=db;Password=sunshine", "Login with sunshine failed", "Login with [redacted] failed"],
  ["DB_HOST=postgres://app:sun%40shine@db/app", "Tried sun@shine", "Tried [redacted]"],
  ["ALERTS=https://hooks.example/T0/abc", "POST https://hooks.example/T0/abc", "POST https://hooks.example/[redacted]"],
  ["SHOP_URL=https://shop.example/api/v2", "GET https://shop.example/api/v2/x", "GET https://shop.example/api/v2/x"],
  ["PGPASSWORD=postgres", "Call postgres_query", "Call postgres_query"],
  ["PGPASSWORD=sunshine", "app%3Asunshine%40db", "app%3A[redacted]%40db"],
  ["VERBOSE=true", "It is true", "It is true"],
])("with %s, the text %j becomes %j", (env, text, expected) => {
  expect(redactorFor(env).text(text)).toBe(expected);
});

test.each(["MODEL", "ASSISTANT"])("the value of %s stays in a contract that offers it as a choice", (name) => {
  const tool = offering("claude-sonnet-4-5", "claude-haiku-4-5");
  expect(redactorFor(`${name}=claude-sonnet-4-5`).contract(tool)).toEqual(tool);
});

test.each([
  { type: "http", url: "https://a.example", headers: { Authorization: "Bearer ${MODEL}" } },
  { type: "http", url: "https://a.example?api_key=${MODEL}" },
  { type: "stdio", command: "run", args: ["--password", "${MODEL}"] },
])("a variable of any name is a secret when it is sent as one: %j", (server) => {
  const redactor = redactorFor("MODEL=sunshine", { "tools.json": json({ mcpServers: { server } }) });
  expect(redactor.contract(offering("sunshine", "rain"))).toEqual(offering("[redacted]", "rain"));
});

test("a value in doubt is hidden with a warning, until the project settles it", () => {
  const tool = { name: "find", description: "Searches Acme Ltd." };
  const outcome = (env) => {
    const redactor = redactorFor("TENANT=Acme Ltd", { "plugwright.json": json({ env }) });
    return [redactor.contract(tool).description, ...redactor.warnings()];
  };
  expect(outcome({})).toEqual(["Searches [redacted].", expect.stringContaining('"TENANT": "public"')]);
  expect(outcome({ TENANT: "secret" })).toEqual(["Searches [redacted]."]);
  expect(outcome({ TENANT: "public" })).toEqual(["Searches Acme Ltd."]);
});
