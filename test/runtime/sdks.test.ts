// Real SDKs, pointed at a server on loopback: Octokit uses fetch, Stripe uses node:http, and axios has its own adapter.
import { symlinkSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { grants } from "../support/files";
import { plugin, tool } from "../support/plugins";
import { httpServer, project } from "./support";

const KEY = "k3y-0f-the-sh0p";

test.each([
  [
    "Octokit",
    'import { Octokit } from "@octokit/core";',
    `const github = new Octokit({ auth: env.SHOP_KEY, baseUrl: env.SHOP_URL });
    await github.request("GET /v1/charges/{id}", { id: "c1", limit: 1 });
    return (await github.request("POST /v1/refunds", { amount: 500 })).data.id;`,
    { amount: 500 },
  ],
  [
    "Stripe",
    'import Stripe from "stripe";',
    `const stripe = new Stripe(env.SHOP_KEY, { host: "127.0.0.1", port: new URL(env.SHOP_URL).port, protocol: "http" });
    await stripe.charges.retrieve("c1", { limit: 1 });
    return (await stripe.refunds.create({ amount: 500 })).id;`,
    "amount=500",
  ],
  [
    "axios",
    'import axios from "axios";',
    `const shop = axios.create({ baseURL: env.SHOP_URL, proxy: false, headers: { "x-api-key": env.SHOP_KEY } });
    await shop.get("/v1/charges/c1", { params: { limit: 1 } });
    return (await shop.post("/v1/refunds", { amount: 500 })).data.id;`,
    { amount: 500 },
  ],
])(
  "%s is held back, seen, saved and replayed",
  async (_, before, code, body) => {
    const { origin, requests } = await httpServer(({ method, headers }, response) => {
      const answer = JSON.stringify({ id: method === "GET" ? "c1" : "r1" });
      const zips = headers["accept-encoding"]?.includes("gzip");
      response.writeHead(200, { "content-type": "application/json", ...(zips && { "content-encoding": "gzip" }) });
      response.end(zips ? gzipSync(answer) : answer);
    });
    const { run, root, read, write } = project({
      ".env": `SHOP_URL=${origin}\nSHOP_KEY=${KEY}\n`,
      "plugin.ts": plugin({
        before,
        more: 'env: ["SHOP_URL", "SHOP_KEY"]',
        tools: [tool("refund", `async (_, { env }) => { ${code} }`)],
      }),
      "tools.json": grants({ refund: "auto" }),
    });
    symlinkSync(path.resolve(import.meta.dirname, "../../node_modules"), path.join(root, "node_modules"), "junction");
    const reading = {
      method: "GET",
      url: `${origin}/v1/charges/c1`,
      query: { limit: "1" },
      status: 200,
      response: { body: { id: "c1" } },
    };
    const writing = { method: "POST", url: `${origin}/v1/refunds`, body };

    const rehearsal = await run("try refund --dry-run");
    expect(rehearsal).toMatchObject({ status: "held", observed: { requests: [reading] }, held: writing });
    expect(requests.map(({ method }) => method)).toEqual(["GET"]);

    const real = await run("try refund --allow-writes --save shop.calls.json");
    expect(real).toMatchObject({
      status: "ok",
      observed: { requests: [reading, { ...writing, status: 200 }] },
      saved: { replays: true },
    });
    expect(JSON.stringify(requests.at(-1).headers)).toContain(KEY);
    expect(JSON.stringify([rehearsal, real]) + read("shop.calls.json")).not.toContain(KEY);

    write({ ".env": "" });
    expect(await run("replay")).toMatchObject({ summary: { passed: 1 }, exit: 0 });
    expect(requests).toHaveLength(3);
  },
  120_000,
);
