import { createHmac, generateKeyPairSync } from "node:crypto";
import { expect, test } from "vitest";
import { json } from "../support/files";
import { FILE, SAVE, stepsOf, withTools } from "./saving";
import { httpServer } from "./support";

const PEM = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ type: "pkcs8", format: "pem" });
const PEM_LINES = PEM.split("\n").filter((line) => line.length > 40);

const answering = (answer) => httpServer((_, response) => response.end(JSON.stringify(answer)));
const posting = (origin, body, headers = "{}") =>
  `await fetch("${origin}", { method: "POST", headers: ${headers}, body: JSON.stringify(${body}) })`;

test("a saved call holds no secret, and fails when another value takes one's place", async () => {
  const { origin } = await answering({ id: 1 });
  const body = '{ to: env.REFUND_ACCOUNT, token: "USDC", password: "in-the-code", signed: sign(env.API_KEYS) }';
  const headers = '{ "x-api-key": env.API_KEYS.split(",")[0], "shop-account": "main" }';
  const { run, read, write, edit } = withTools(
    { refund: `async () => (${posting(origin, body, headers)}).json()` },
    { ".env": "REFUND_ACCOUNT=acct-of-ann\nAPI_KEYS=k3y-number-one,k3y-number-two\n" },
    `import { createHmac } from "node:crypto";
    const { env } = process, sign = (key) => createHmac("sha256", key).digest("hex");`,
  );
  const tried = await run(`try refund ${SAVE}`);
  expect(tried.saved).toMatchObject({ replays: true, freed: [], notes: [] });
  expect(tried.saved.masked).toEqual(["API_KEYS-1", "API_KEYS-2", "REFUND_ACCOUNT", "password"]);
  expect(JSON.stringify(tried) + read(FILE)).not.toMatch(/acct-of-ann|k3y-number|in-the-code/);
  expect(read(FILE)).not.toContain(createHmac("sha256", "k3y-number-one,k3y-number-two").digest("hex"));
  write({ ".env": "" });
  expect((await run("replay")).exit).toBe(0);

  for (const [text, other] of [
    ["env.REFUND_ACCOUNT", '"someone-else"'],
    ["USDC", "ETH"],
    ["in-the-code", "another-one"],
    ["[0]", "[1]"],
    ['"main"', '"other"'],
    ["sign(env.API_KEYS)", 'sign("other")'],
  ]) {
    edit(text, other);
    expect((await stepsOf(run))[0].problems, other).toEqual([expect.stringContaining("No saved request matches")]);
  }
});

test("an answer loses its credentials, and code can still take them apart", async () => {
  const claims = Buffer.from('{"sub":"ann"}').toString("base64url");
  const { origin } = await answering({
    id_token: `eyJhbGciOiJIUzI1NiJ9.${claims}.s1gnature-of-the-token`,
    SecretString: '{"host":"db.example","password":"pa55-of-the-db"}',
    certificate: PEM,
    status: "active",
  });
  const look = `async () => {
    const { id_token, SecretString, status } = await (await fetch("${origin}")).json();
    return [JSON.parse(atob(id_token.split(".")[1])).sub, JSON.parse(SecretString).host, status === "active"];
  }`;
  const { run, read, edit } = withTools({ look }, { ".env": "DEFAULT_STATUS=active\n" });
  edit("tools:", 'env: ["DEFAULT_STATUS"], tools:');
  const tried = await run(`try look ${SAVE}`);
  expect(tried.saved).toMatchObject({ replays: true, notes: [] });
  expect(JSON.parse(read(FILE)).steps[0].result).toEqual(["ann", "db.example", true]);
  const written = JSON.stringify(tried) + read(FILE);
  expect([...PEM_LINES, "s1gnature-of", "pa55-of"].filter((secret) => written.includes(secret))).toEqual([]);
});

test("code that signs with a private key replays with a made-up one", async () => {
  const { origin } = await answering({});
  const account = JSON.stringify({ token_uri: `${origin}/token`, private_key: PEM });
  const look = `async () => {
    const { token_uri, private_key } = JSON.parse(process.env.SHOP_CREDENTIALS);
    return (await fetch(token_uri, { method: "POST", body: "proof=" + sign("sha256", Buffer.of(1), private_key).toString("hex") })).status;
  }`;
  const { run, read } = withTools(
    { look },
    { ".env": `SHOP_CREDENTIALS=${account}` },
    'import { sign } from "node:crypto";',
  );
  expect((await run(`try look ${SAVE}`)).saved).toMatchObject({ replays: true, freed: ["requests[0].body"] });
  expect(PEM_LINES.filter((line) => read(FILE).includes(line))).toEqual([]);
  expect((await run("replay")).exit).toBe(0);
});

test("a call that needs a masked value is not saved, and the message names that value", async () => {
  const look =
    '() => { if (process.env.SHOP_KEY && process.env.PLAN !== "premium") throw new Error("No plan."); return 1; }';
  const { run, read, write } = withTools({ look }, { ".env": "SHOP_KEY=k3y-0f-the-sh0p\nPLAN=premium\n" });
  expect((await run(`try look ${SAVE}`)).saveError).toContain('add "env": { "PLAN": "public" }');
  expect(read(FILE)).toBeUndefined();
  write({ "plugwright.json": json({ env: { PLAN: "public" } }) });
  expect((await run(`try look ${SAVE}`)).saved.replays).toBe(true);
});

test.each([
  ["its variable", "({ debug: process.env.SHOP_TOKEN })", "Its result holds SHOP_TOKEN"],
  [
    "its variable in an error",
    '{ throw new Error("Bad " + btoa(process.env.SHOP_TOKEN)); }',
    "Its error holds SHOP_TOKEN",
  ],
  ["the token of its sign-in", '(await fetch("ORIGIN")).json()', "holds the call's own access_token"],
])("a tool that hands the model %s has a violation, and is not saved", async (_, code, violation) => {
  const { origin } = await answering({ access_token: "t0ken-from-the-server" });
  const { run } = withTools(
    { look: `async () => ${code.replace("ORIGIN", origin)}` },
    { ".env": "SHOP_TOKEN=t0ken-of-the-team" },
  );
  const tried = await run(`try look ${SAVE}`);
  expect(tried).toMatchObject({
    violations: [expect.stringContaining(violation)],
    saveError: expect.stringContaining(violation),
  });
  expect(JSON.stringify(tried)).not.toContain("t0ken-");
});

test("a secret that the code reads from a file is masked, and a project's key is no violation", async () => {
  const { origin } = await answering({});
  const look = `async () => {
    process.loadEnvFile(".env.local");
    const { api_key } = JSON.parse(fs.readFileSync("creds.json"));
    await fetch(["${origin}", process.env.BOT_TOKEN, api_key].join("/"));
    return process.env.JIRA_KEY;
  }`;
  const files = {
    ".env": "JIRA_KEY=SUPPORT",
    ".env.local": "BOT_TOKEN=t0ken-of-the-bot",
    "creds.json": '{ "api_key": "k3y-in-a-file" }',
  };
  const { run, read } = withTools({ look }, files, 'import fs from "node:fs";');
  const tried = await run(`try look ${SAVE}`);
  expect(tried).toMatchObject({ violations: [], saved: { replays: true } });
  expect(JSON.stringify(tried) + read(FILE)).not.toMatch(/t0ken-of|k3y-in/);
});
