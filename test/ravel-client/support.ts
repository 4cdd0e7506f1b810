import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect } from "vitest";
import { accessOf } from "../../server/model/access/access";
import { lockEntryOf, pluginProvider } from "../../server/model/contracts/providers";
import { httpServer } from "../runtime/support";
import { plugwright } from "../support/cli";
import { engineAt } from "../support/engine";
import { agentFile, folderWith, json, PACKAGE_JSON } from "../support/files";

const here = (name) => path.join(import.meta.dirname, name);

/** A team in `team/` whose agent `team/agent` has this `tools.json`. Both sides start from the folder above. */
export function setUp(config, files = {}) {
  return folderWith({
    "team/package.json": PACKAGE_JSON,
    "team/agent.md": agentFile(),
    "team/agent/agent.md": agentFile("Agent"),
    "team/agent/tools.json": json(config),
    ...files,
  });
}

/** Runs Node so that it can reach only these loopback origins. `refused` lists whatever else it tried. */
export async function confined(args, { cwd, origins, env }) {
  const home = folderWith({ "refused.log": "" });
  const log = path.join(home, "refused.log");
  const FIXTURE_ADDRESSES = origins.map((origin) => new URL(origin).host).join();
  // Nothing of the real environment or home folder is passed on, so no real key can be used.
  const own = { PATH: process.env.PATH, HOME: home, TMPDIR: home, FIXTURE_ADDRESSES, REFUSED_LOG: log };
  await promisify(execFile)(process.execPath, ["--import", pathToFileURL(here("only-fixtures.mjs")).href, ...args], {
    cwd,
    env: { ...own, ...env },
  });
  return { refused: readFileSync(log, "utf8").split("\n").filter(Boolean) };
}

/** The tools in the request that Ravel's client sends to the model. `origins` are the HTTP servers that it may reach. */
export async function toolsUnderRavel(root, { origins = [], env = {} } = {}) {
  const api = await httpServer(answerAsModel);
  const { refused } = await confined([here("run-agent.mjs"), path.join(root, "team"), path.join(root, "team/agent")], {
    cwd: root,
    origins: [api.origin, ...origins],
    env: {
      ...env,
      ANTHROPIC_BASE_URL: api.origin,
      ANTHROPIC_API_KEY: "placeholder",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      NO_PROXY: `${new URL(api.origin).host},${env.NO_PROXY ?? ""}`,
    },
  });
  expect(refused).toEqual([]);
  const asked = api.requests.findLast(
    ({ body }) => body?.stream && JSON.stringify(body.messages).includes("Which tools"),
  );
  return sorted(
    (asked.body.tools ?? [])
      .filter(({ name }) => name.startsWith("mcp__"))
      .map(({ name, description, input_schema }) => ({ name, description, inputSchema: input_schema })),
  );
}

/** The tools that we say the agent is offered, after a sync. `results` has that sync's result for each server. */
export async function toolsUnderPlugwright(root, { env = {} } = {}) {
  const { targets } = (await plugwright(root, ["sync", "team", "--format", "json"], env)).json;
  const agent = engineAt(root)
    .agents()
    .find(({ id }) => id === "agent");
  const locked = agent.plugin && lockEntryOf(pluginProvider(agent.plugin))?.contract.tools;
  const tools = accessOf(agent)
    .tools.filter(({ isOffered, call }) => isOffered && call.startsWith("mcp__"))
    .map(({ call, name, contract = locked?.find((tool) => tool.name === name) }) => ({
      name: call,
      description: contract?.description ?? "",
      inputSchema: contract?.inputSchema,
    }));
  return {
    tools: sorted(tools),
    results: Object.fromEntries(targets.map((target) => [target.id.split(":").at(-1), target])),
  };
}

export const namesOf = (tools) => tools.map(({ name }) => name);

const sorted = (tools) => tools.toSorted((a, b) => (a.name < b.name ? -1 : Number(a.name > b.name)));

function answerAsModel({ body }, response) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = { id: "msg_1", type: "message", role: "assistant", model: body?.model, content: [], usage };
  if (!body?.stream)
    return response.writeHead(200, { "content-type": "application/json" }).end(json({ ...message, ...usage }));
  const events = [
    { type: "message_start", message },
    { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
    { type: "content_block_delta", index: 0, delta: { type: "text_delta", text: "These." } },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: "end_turn" }, usage },
    { type: "message_stop" },
  ];
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
}
