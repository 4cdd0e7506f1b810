/** How each server framework is given its tools. To support another, add an entry here. */

export interface Framework {
  /** A `package.json` that depends on one of these may hold a server. */
  readonly packages: readonly string[];
  /** The start of the specifiers that only a server imports. */
  readonly serverImports: readonly string[];
  /** The classes of its servers. */
  readonly servers: readonly string[];
  /** What its methods register, by name. */
  readonly methods: Readonly<Record<string, Registration>>;
  /** Methods that only its own server classes have. They tell that a bundle holds a copy of it. */
  readonly ownMethods: readonly string[];
  /** The members of a server to which code assigns a function that runs once a client connects. */
  readonly hooks: readonly string[];
  /** The calls that make a server speak over stdio, by name. With an `option`, only if that is absent or "stdio". */
  readonly stdio: readonly { readonly call: string; readonly option?: string }[];
  /** The functions in a handler's second parameter that only talk to the client. */
  readonly context: readonly string[];
}

export type Registration =
  /** `(name, options, handler)` */
  | { readonly form: "options"; readonly schemaKey: string }
  /** `(name, description?, schema?, annotations?, handler)` */
  | { readonly form: "positional" }
  /** `(tool)`, or a list of them. */
  | { readonly form: "object"; readonly schemaKey: string; readonly handlerKey: string }
  /** `(changes)`, called on what registering a tool gave back. */
  | { readonly form: "update"; readonly schemaKey: string; readonly handlerKey: string }
  /** `()`, called on the same. */
  | { readonly form: "removal" }
  /** `(method, handler)`: one handler lists all the tools, and another answers every call. */
  | { readonly form: "request" };

const OFFICIAL_METHODS: Framework["methods"] = {
  registerTool: { form: "options", schemaKey: "inputSchema" },
  registerToolTask: { form: "options", schemaKey: "inputSchema" },
  tool: { form: "positional" },
  update: { form: "update", schemaKey: "paramsSchema", handlerKey: "callback" },
  remove: { form: "removal" },
  setRequestHandler: { form: "request" },
};

const FASTMCP_TOOL: Registration = { form: "object", schemaKey: "parameters", handlerKey: "execute" };

export const FRAMEWORKS: readonly Framework[] = [
  {
    packages: ["@modelcontextprotocol/sdk", "@modelcontextprotocol/server", "mcp-handler", "@vercel/mcp-adapter"],
    serverImports: [
      "@modelcontextprotocol/sdk/server",
      "@modelcontextprotocol/server",
      "mcp-handler",
      "@vercel/mcp-adapter",
    ],
    servers: ["McpServer", "Server"],
    methods: OFFICIAL_METHODS,
    ownMethods: ["setToolRequestHandlers", "sendResourceListChanged"],
    hooks: ["oninitialized"],
    stdio: [{ call: "StdioServerTransport" }, { call: "serveStdio" }],
    context: ["sendNotification", "mcpReq.notify", "mcpReq.log", "mcpReq.elicitInput"],
  },
  {
    packages: ["fastmcp"],
    serverImports: ["fastmcp"],
    servers: ["FastMCP"],
    methods: { addTool: FASTMCP_TOOL, addTools: FASTMCP_TOOL },
    ownMethods: [],
    hooks: [],
    stdio: [{ call: "start", option: "transportType" }],
    context: ["reportProgress", "streamContent", "log.debug", "log.info", "log.warn", "log.error"],
  },
];

/** What a platform calls on the class or object that an entry file exports. */
export const ENTRY_METHODS = ["init", "start", "fetch"];

/** A request handler is set for one of these, by its method or by the SDK's schema for it. */
export const TOOL_REQUESTS = {
  list: { method: "tools/list", schema: "ListToolsRequestSchema" },
  call: { method: "tools/call", schema: "CallToolRequestSchema" },
} as const;

/** What the specification allows. */
export const TOOL_NAME = /^[\w.-]{1,128}$/;

export function frameworkOf(packageName: string): Framework | undefined {
  return FRAMEWORKS.find(({ packages }) => packages.includes(packageName));
}

const BY_METHOD = new Map(
  FRAMEWORKS.flatMap(({ methods }) => Object.keys(methods)).map(
    (name) => [name, FRAMEWORKS.filter(({ methods }) => Object.hasOwn(methods, name))] as const,
  ),
);

/** Of several frameworks that have the method, the package's own, or else the first. */
export function frameworkWith(method: string, packageName?: string): Framework | undefined {
  const sharing = BY_METHOD.get(method);
  return sharing?.find(({ packages }) => packages.some((name) => name === packageName)) ?? sharing?.[0];
}

const OWN_METHOD = new RegExp(
  `[^.\\w](?:${FRAMEWORKS.flatMap(({ ownMethods }) => ownMethods).join("|")})\\(\\)\\s*\\{`,
);

/** Whether the code defines a framework's server class, as a bundle does. */
export function holdsFramework(code: string): boolean {
  return OWN_METHOD.test(code);
}

/** Calls that run their callback when a request, a signal or a command comes from outside. */
const SERVING =
  /^(?:(?:globalThis\.)?process(?:\.stdin)?\.(?:on|once)$|(?:https?|net)\.createServer|(?:@modelcontextprotocol\/(?:express|fastify|hono|node)|express|hono|@hono\/node-server|fastify|koa|commander|yargs)[.(])/;

/** `path` leads from the package to what is called, as in `.createServer().listen`. */
export function servesRequests({ module, path }: { readonly module: string; readonly path: string }): boolean {
  return SERVING.test(module + path) || (frameworkOf(module) !== undefined && !path.includes("Client"));
}

export function isServerImport(specifier: string): boolean {
  return FRAMEWORKS.some(({ serverImports }) => serverImports.some((start) => `${specifier}/`.startsWith(`${start}/`)));
}

const requests = Object.values(TOOL_REQUESTS).flatMap(({ method, schema }) => [method, schema]);
const adders = FRAMEWORKS.flatMap(({ methods }) =>
  Object.keys(methods).filter((name) => ["options", "positional", "object"].includes(methods[name]?.form ?? "")),
);

/** Text that looks like a call which gives a server tools. A match starts at the dot before the method's name. */
export const REGISTERING_TEXT = new RegExp(
  `\\.(?:(?:${[...new Set(adders)].join("|")})\\b\\s*(?:[(<]|\\.bind\\b)|setRequestHandler\\s*\\([\\w\\s.$"'\`]*(?:${requests.join("|")}))`,
  "g",
);
