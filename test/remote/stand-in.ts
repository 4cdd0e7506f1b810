/**
 * A RevoEngine instance on loopback, written from the published requests. It shares no code with the product.
 * Where the contract is silent, an option chooses among the behaviours that an instance might have.
 */
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text as readText } from "node:stream/consumers";

export const KEY = "sk-stand-in-4f9c2a7e1b6d4c8a";

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
const REQUIRED = { tools: "componentId", mcp_server: "mcpServer", skill: "skill", package: "package" };
const NEVER_SENT = ["$schema", "deletedAt", "componentSource", "agentPluginId"];
const DEFAULTS = "ai.plugins.default";

class Refusal extends Error {
  constructor(status, message, more = {}) {
    super(message);
    this.reply = { status, body: { statusCode: status, timestamp: new Date().toISOString(), message, ...more } };
  }
}

const invalid = (field, message) =>
  new Refusal(400, "Validation failed", { code: "REQUEST_VALIDATION_FAILED", validationErrors: [{ field, message }] });

/**
 * `listsDeleted`: whether a list holds deleted plugins. `pageSize`: the most rows to a page.
 * `fills`: what it adds to a plugin that it stores. `shape`: rewrites each plugin on its way out.
 */
export async function startInstance({ listsDeleted = false, pageSize = 100, fills, shape = (plugin) => plugin } = {}) {
  const plugins = [];
  const agents = [];
  const runs = new Map();
  const requests = [];
  const interceptors = [];
  const config = { "ui.theme": { color: "teal" } };

  const live = (id) => plugins.find((plugin) => plugin.id === id && !plugin.deletedAt);
  const found = (item) => {
    if (!item) throw new Refusal(404, "Not found");
    return item;
  };
  const pluginAt = (uuid) => found(plugins.find(({ agentPluginId }) => agentPluginId === uuid));
  const agentAt = (uuid) => found(agents.find(({ agentId }) => agentId === uuid));
  const lock = (item, version) => {
    if (version !== undefined && version !== item.version) throw new Refusal(409, "Version mismatch");
  };
  const page = (rows, query) => {
    const skip = Number(query.get("skip") ?? 0);
    const data = rows.slice(skip, skip + Math.min(pageSize, Number(query.get("take") ?? 100)));
    return { data, results: data.length, next: skip + data.length < rows.length };
  };

  function validate(body, kind) {
    for (const key of NEVER_SENT) if (key in body) throw invalid(key, "should not exist");
    if (kind && !body[REQUIRED[kind]]) throw invalid(REQUIRED[kind], "is required");
    if (body.package?.metadata) throw invalid("package.metadata", "is read-only");
    for (const guide of [body.skill, body.package].filter(Boolean)) {
      if (!guide.content || "contentFile" in guide) throw invalid("content", "is required");
      for (const uuid of guide.pluginIds ?? []) {
        if (!UUID.test(uuid) || !plugins.some((each) => each.agentPluginId === uuid && !each.deletedAt))
          throw invalid("pluginIds", `${uuid} is not the UUID of a plugin`);
      }
    }
  }

  function store(plugin, fields) {
    Object.assign(plugin, structuredClone(fields), { version: plugin.version + 1, updatedAt: performance.now() });
    fills?.(plugin);
    return plugin;
  }

  function create(body) {
    validate(body, body.kind ?? "tools");
    if (live(body.id)) throw new Refusal(409, "The slug is taken");
    const empty = { kind: "tools", active: true, description: null, metadata: null, deletedAt: null, version: 0 };
    plugins.push(store({ agentPluginId: randomUUID(), ...empty }, body));
    return plugins.at(-1);
  }

  function updateAgent(agent, { version, ...parts }) {
    lock(agent, version);
    const next = { ...agent, ...parts };
    const inherited = config[DEFAULTS]?.pluginIds ?? [];
    const attached = [...(next.config.pluginIds ?? []), ...(next.policy.pluginIds ?? []), ...inherited];
    if (next.config.eagerPluginIds?.some((uuid) => !attached.includes(uuid)))
      throw invalid("config.eagerPluginIds", "must be attached");
    return Object.assign(agent, parts, { version: agent.version + 1 });
  }

  const routes = {
    "GET /agent/plugins": ({ query }) =>
      page(plugins.filter(({ deletedAt }) => listsDeleted || !deletedAt).map(shape), query),
    "POST /agent/plugins": ({ body }) => shape(create(body)),
    "GET /agent/plugins/:": ({ uuid }) => shape(pluginAt(uuid)),
    "PATCH /agent/plugins/:": ({ uuid, body: { version, ...fields } }) => {
      if ("id" in fields) throw invalid("id", "should not exist");
      validate(fields, fields.kind);
      lock(pluginAt(uuid), version);
      return shape(store(pluginAt(uuid), fields));
    },
    "DELETE /agent/plugins/:": ({ uuid }) => void store(pluginAt(uuid), { deletedAt: new Date().toISOString() }),
    "POST /agent/plugins/:/restore": ({ uuid }) => {
      if (live(pluginAt(uuid).id)) throw new Refusal(409, "The slug is taken");
      return shape(store(pluginAt(uuid), { deletedAt: null }));
    },
    "POST /agent/plugins/:/test": () => ({ ok: false, error: "The server refused the connection" }),
    "POST /agent/plugins/:/sync": () => ({ tools: ["contact_get"] }),
    "GET /agents": ({ query }) => page(agents, query),
    "GET /agents/:": ({ uuid }) => agentAt(uuid),
    "PATCH /agents/:": ({ uuid, body }) => updateAgent(agentAt(uuid), body),
    "GET /agents/pluginDefaults": () => {
      const active = (config[DEFAULTS]?.pluginIds ?? []).map(pluginAt).filter((plugin) => plugin.active);
      return { pluginIds: active.map(({ agentPluginId }) => agentPluginId), plugins: active };
    },
    "GET /config/instance": () => ({ details: {}, config }),
    "PUT /config/instance": ({ body }) => void Object.assign(config, body),
    "POST /assistant/responses": ({ body: { content, permissions } }) => {
      const isHeld = /refund/i.test(content) && permissions === "default";
      const thread = { assistantThreadId: randomUUID(), status: isHeld ? "ACTION_REQUIRED" : "FINISHED" };
      return isHeld
        ? { thread, actionRequired: { type: "approval", tool: "refund" } }
        : { thread, output: { type: "text", text: `You said: ${content}` } };
    },
    "POST /agents/:/run": ({ uuid, body: { instruction } }) => {
      const agentRunId = randomUUID();
      const end = /refund/i.test(instruction)
        ? { status: "ACTION_REQUIRED" }
        : { status: "FINISHED", result: { output: `${agentAt(uuid).name} did: ${instruction}` } };
      runs.set(agentRunId, { agentRunId, ...end });
      return { agentRunId, status: "PENDING" };
    },
    "GET /agents/runs/:": ({ uuid }) => found(runs.get(uuid)),
  };

  function answer(request) {
    try {
      if (request.authorization !== `Bearer ${KEY}`) throw new Refusal(401, "Unauthorized");
      return { status: request.route.startsWith("POST") ? 201 : 200, body: found(routes[request.route])(request) };
    } catch (error) {
      if (error instanceof Refusal) return error.reply;
      throw error;
    }
  }

  const http = createServer(async (incoming, response) => {
    const url = new URL(incoming.url, "http://stand-in");
    const segments = url.pathname.replace(/^\/api\/v1/, "").split("/");
    const text = await readText(incoming);
    const request = {
      route: `${incoming.method} ${segments.map((segment) => (UUID.test(segment) ? ":" : segment)).join("/")}`,
      uuid: segments.find((segment) => UUID.test(segment)),
      query: url.searchParams,
      authorization: incoming.headers.authorization,
      body: text ? JSON.parse(text) : undefined,
    };
    requests.push(request);
    const interceptor = interceptors.find(({ route, times }) => route === request.route && times > 0);
    if (interceptor) interceptor.times -= 1;
    const reply = interceptor ? await interceptor.handle(request, () => answer(request)) : answer(request);
    if (!reply) return;
    response.writeHead(reply.status, reply.headers);
    response.end(typeof reply.body === "string" ? reply.body : JSON.stringify(reply.body));
  });
  await once(http.listen(0, "127.0.0.1"), "listening");

  return {
    ...{ url: `http://127.0.0.1:${http.address().port}`, plugins, agents, config, requests, create, live },
    uuidOf: (id) => live(id).agentPluginId,
    /** An edit that someone makes on the instance. */
    edit: (id, fields) => store(live(id), fields),
    addAgent(name, { config = {}, policy = {} } = {}) {
      agents.push({ agentId: randomUUID(), name, status: "ACTIVE", version: 3, config, policy });
      return agents.at(-1);
    },
    /** `handle(request, proceed)` gives the reply, or nothing to leave the request unanswered. */
    intercept: (route, handle, times = 1) => void interceptors.push({ route, handle, times }),
    /** The requests other than reads since the last call. */
    takeWrites: () => requests.splice(0).filter(({ route }) => !route.startsWith("GET")),
    close() {
      http.closeAllConnections();
      http.close();
    },
  };
}
