/** Snippets for the JSON formats. */
import type { Choice, Context } from "./choice";
import { literal } from "./choice";

const POLICY = '"policy": "${1|ask,auto,deny|}"';

const TOKEN_HEADER = '"headers": { "Authorization": "Bearer \\${${3:API_TOKEN}\\}" }';

const SERVERS = [
  {
    label: "stdio server",
    documentation: "A program that Ravel starts. `env` names the keys that it gets from `.env`.",
    members: ['"type": "stdio"', '"command": "${2:npx}"', '"args": ["${3:-y}", "${4:package}"]', '"env": [$5]'],
  },
  {
    label: "http server",
    documentation: "A server over Streamable HTTP, with a token from `.env`.",
    members: ['"type": "http"', '"url": "${2:https://example.com/mcp}"', TOKEN_HEADER],
  },
  {
    label: "sse server",
    documentation: "A server over the older SSE transport, with a token from `.env`.",
    members: ['"type": "sse"', '"url": "${2:https://example.com/sse}"', TOKEN_HEADER],
  },
];

/** Each kind of server, with its name in a key's place and without it in a value's. */
export function serverSnippets({ position }: Context): Choice[] {
  if (position.next === "colon") return [];
  return SERVERS.map(({ label, documentation, members }) => {
    const value = block(members);
    return { label, documentation, kind: "snippet", value, members: `"\${1:name}": ${value}` };
  });
}

/** A server gets the safety of its tools from the definition whose id is its name. */
export function definedServers({ project }: Context): Choice[] {
  return project
    .definitions()
    .flatMap(({ id, kind, state }) => (id && kind === "mcp_server" && state !== "deleted" ? id.value : []))
    .map((label) => ({ label, kind: "plugin", detail: "has a definition", value: block(["$1"]), leadsOn: true }));
}

export function wholeGrant(context: Context, tool: Choice): Choice {
  return { ...tool, value: `{ "name": ${literal(context, tool.label)}, ${POLICY} }` };
}

export const CONNECTION_SNIPPETS: readonly Choice[] = ["streamable_http", "sse"].map((transport) => ({
  label: `${transport} server`,
  kind: "snippet",
  documentation: "A public HTTPS server, with a bearer token from a RevoEngine Secret.",
  value: block([
    `"transport": "${transport}"`,
    '"url": "${1:https://example.com/mcp}"',
    '"authMode": "bearer"',
    '"bearerSecretId": "${2:secret-id}"',
  ]),
}));

const STRICT_SCHEMA = block([
  '"type": "object"',
  '"additionalProperties": false',
  `"properties": ${block(['"${3:id}": { "type": "${4:string}", "description": "${5:What it is.}" }'])}`,
]);

export const SCHEMA_SNIPPET: Choice = {
  label: "strict schema",
  kind: "snippet",
  documentation: "An input schema in the strict form that RevoEngine requires.",
  value: STRICT_SCHEMA,
};

export function componentToolSnippets({ position }: Context): Choice[] {
  const tool = block([
    '"description": "${2:What it does.}"',
    `"inputSchema": ${STRICT_SCHEMA}`,
    '"mutationIntent": "${6|read,write,destructive,external|}"',
  ]);
  const documentation = "A tool of this component.";
  return position.next === "colon"
    ? []
    : [{ label: "tool", kind: "snippet", documentation, members: `"\${1:name}": ${tool}` }];
}

/** A member to a line. The editor turns tabs into the file's own indentation. */
export function block(members: readonly string[], [open, close] = ["{", "}"], lastComma = ""): string {
  return `${open}\n\t${members.join(",\n").replaceAll("\n", "\n\t")}${lastComma}\n${close}`;
}
