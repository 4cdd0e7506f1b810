// Real SDKs, pointed at an HTTPS server on loopback. Each reads a charge, and then asks for a refund.
import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { httpServer, project, proxyTo } from "../runtime/support";
import { folderWith, grants } from "../support/files";
import { plugin, tool } from "../support/plugins";
import { devDependencies } from "./package.json";

const KEY = "k3y-0f-the-sh0p-9f86d081884c7d65";
const ACCOUNT = "AC5d41402abc4b2a76b9719d911017c592";

/** By the name of the package, less its version. `sdk` is its module, and the refund is of 500. */
const CALLS = {
  stripe: `const stripe = new sdk.default(key, { host: "127.0.0.1", port: new URL(url).port });
    await stripe.charges.retrieve("c1");
    return (await stripe.refunds.create({ amount: 500 })).id;`,
  openai: `const client = new sdk.default({ apiKey: key, baseURL: url });
    await client.models.retrieve("m1");
    return (await client.batches.create({ input_file_id: "f500" })).id;`,
  anthropic: `const client = new sdk.default({ apiKey: key, baseURL: url });
    await client.models.retrieve("m1");
    return (await client.messages.batches.create({ requests: [{ custom_id: "r500" }] })).id;`,
  slack: `const client = new sdk.WebClient(key, { slackApiUrl: url + "/api/" });
    await client.users.info({ user: "u1" });
    return (await client.chat.postMessage({ channel: "c1", text: "Refunded 500" })).id;`,
  octokit: `const { rest } = new sdk.Octokit({ auth: key, baseUrl: url });
    await rest.repos.get({ owner: "a", repo: "b" });
    return (await rest.issues.create({ owner: "a", repo: "b", title: "Refund 500" })).data.id;`,
  notion: `const client = new sdk.Client({ auth: key, baseUrl: url });
    await client.pages.retrieve({ page_id: "p1" });
    return (await client.pages.create({ parent: { page_id: "p500" }, properties: {} })).id;`,
  twilio: `const client = sdk.default(env.SHOP_ACCOUNT, key);
    client.api.baseUrl = url;
    await client.messages("m1").fetch();
    return (await client.messages.create({ to: "+1", from: "+2", body: "Refunded 500" })).body;`,
  dynamodb: `const credentials = { accessKeyId: env.SHOP_ACCOUNT, secretAccessKey: key };
    const client = new sdk.DynamoDBClient({ endpoint: url, region: "eu-west-1", credentials });
    await fetch(url);
    return (await client.send(new sdk.PutItemCommand({ TableName: "refunds", Item: { cents: { N: "500" } } }))).Attributes.id.S;`,
  axios: `const shop = sdk.default.create({ baseURL: url, proxy: false, headers });
    await shop.get("/charges/c1");
    return (await shop.post("/refunds", { amount: 500 })).data.id;`,
  got: `const got = sdk.default.default ?? sdk.default;
    await got(url, { headers }).json();
    return (await got.post(url, { headers, json: { amount: 500 } }).json()).id;`,
  undici: `await (await sdk.request(url, { headers })).body.json();
    const dispatcher = new sdk.ProxyAgent(env.SHOP_PROXY);
    return (await (await sdk.fetch(url, { method: "POST", headers, body: "500", dispatcher })).json()).id;`,
  gaxios: `await sdk.request({ url, headers });
    return (await sdk.request({ url, method: "POST", headers, data: { amount: 500 } })).data.id;`,
  "node-fetch": `await (await sdk.default(url, { headers })).json();
    return (await (await sdk.default(url, { method: "POST", headers, body: "500" })).json()).id;`,
  "proxy-agent": `const agent = new (sdk.HttpsProxyAgent ?? sdk.default)(env.SHOP_PROXY);
    const { default: fetch } = await import("node-fetch-2");
    await (await fetch(url, { agent, headers })).json();
    return (await (await fetch(url, { agent, method: "POST", headers, body: "500" })).json()).id;`,
};

function certificate() {
  const folder = folderWith({});
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=shop";
  execFileSync("openssl", [...request.split(" "), "-addext", "subjectAltName=IP:127.0.0.1,DNS:localhost"], {
    cwd: folder,
    stdio: "ignore",
  });
  const [key, cert] = ["key", "cert"].map((name) => readFileSync(path.join(folder, name)));
  return { key, cert, file: path.join(folder, "cert") };
}

test.each(Object.keys(devDependencies))("%s is held back, seen, saved and replayed", async (name) => {
  const tls = certificate();
  const { origin, requests } = await httpServer(({ headers }, response) => {
    const answer = JSON.stringify({ ok: true, id: "r1", body: "r1", Attributes: { id: { S: "r1" } } });
    const zips = headers["accept-encoding"]?.includes("gzip");
    response.writeHead(200, { "content-type": "application/json", ...(zips && { "content-encoding": "gzip" }) });
    response.end(zips ? gzipSync(answer) : answer);
  }, tls);
  const proxy = await proxyTo(origin);
  const code = CALLS[name.replace(/-\d+$/, "")];
  const source = plugin({
    before: `import * as sdk from "${name}";`,
    more: 'env: ["SHOP_URL", "SHOP_KEY", "SHOP_ACCOUNT", "SHOP_PROXY"]',
    tools: [
      tool(
        "refund",
        `async (_, { env }) => { const { SHOP_URL: url, SHOP_KEY: key } = env, headers = { "x-api-key": key }; ${code} }`,
      ),
    ],
  });
  const { run, root, read, write } = project({
    ".env": `SHOP_URL=${origin}\nSHOP_KEY=${KEY}\nSHOP_ACCOUNT=${ACCOUNT}\nSHOP_PROXY=${proxy.url}\n`,
    "plugin.ts": source,
    "plugwright.json": '{ "routes": { "POST ${SHOP_URL}/api/users.info": "read" } }',
    "tools.json": grants({ refund: "auto" }),
  });
  symlinkSync(path.join(import.meta.dirname, "node_modules"), path.join(root, "node_modules"), "junction");
  const env = { NODE_EXTRA_CA_CERTS: tls.file, NO_PROXY: "*", no_proxy: "*" };
  const saved = { saved: { replays: true, notes: [] } };
  const saving = ({ error, saveError, saved }) => ({ error, saveError, saved });

  const dryRun = await run("try refund --dry-run --save dry.calls.json", env);
  expect(saving(dryRun)).toMatchObject({ ...saved, error: undefined, saveError: undefined });
  expect(dryRun).toMatchObject({ status: "held", observed: { requests: [{ status: 200 }] }, held: { method: "POST" } });
  expect(requests).toHaveLength(1);

  const real = await run("try refund --allow-writes --save real.calls.json", env);
  expect(saving(real)).toMatchObject({ ...saved, error: undefined, saveError: undefined });
  expect(real.result.content[0].text).toBe('"r1"');
  expect(JSON.stringify([dryRun, real]) + read("dry.calls.json") + read("real.calls.json")).not.toMatch(
    /9f86d08|5d41402/,
  );
  expect(proxy.tunnels.length > 0).toBe(code.includes("SHOP_PROXY"));

  write({ ".env": "" });
  for (const file of ["dry", "real"])
    expect((await run(`replay ${file}.calls.json`)).summary).toMatchObject({ passed: 1, failed: 0 });
  write({ "plugin.ts": source.replace("500", "900") });
  expect((await run("replay")).summary).toMatchObject({ passed: 0, failed: 2 });
  expect(requests).toHaveLength(3);
});
