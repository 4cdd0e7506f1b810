/** The one place that turns each platform's way of writing an MCP server into a `ServerDescription`. */
import { HEADER_VARIABLE } from "../../platform/ravel";
import type { DataNode } from "../../readers/data";
import { headerBindings } from "../../readers/header-bindings";
import type { DefinitionProvider, ServerProvider } from "../contracts/providers";
import type { HeaderDescription, HeaderPart, ServerDescription } from "./description";

export function describeServer(provider: ServerProvider | DefinitionProvider): ServerDescription {
  return provider.kind === "server" ? fromToolsJson(provider) : fromDefinition(provider);
}

function fromToolsJson({ agent, config: { node, transport } }: ServerProvider): ServerDescription {
  const headers = node
    .get("headers")
    .entries()
    .map(([name, value]) => ({ name, parts: splitAtVariables(value.text()?.value ?? "") }));
  const otherTransport = `"type": "${transport === "sse" ? "http" : "sse"}"`;
  return {
    endpoint:
      transport === "stdio"
        ? { transport, command: textOf(node, "command"), args: textsOf(node, "args"), envKeys: textsOf(node, "env") }
        : { transport, url: textOf(node, "url"), headers, otherTransport },
    document: agent.config,
    folder: agent.team.folder,
    agent,
  };
}

/** `split` puts the pattern's one group, the key, at each odd index. */
function splitAtVariables(value: string): HeaderPart[] {
  return value
    .split(HEADER_VARIABLE)
    .flatMap((piece, index): HeaderPart[] => (index % 2 === 1 ? [{ kind: "variable", key: piece }] : literal(piece)));
}

function fromDefinition({ project, definition }: DefinitionProvider): ServerDescription {
  const server = definition.root.get("mcpServer");
  const isSse = textOf(server, "transport") === "sse";
  const timeout = server.get("connectTimeoutMs").value;
  return {
    endpoint: {
      transport: isSse ? "sse" : "http",
      url: textOf(server, "url"),
      headers: [...boundHeaders(server), ...authorization(server)],
      otherTransport: `"transport": "${isSse ? "streamable_http" : "sse"}"`,
    },
    document: definition,
    folder: project.root,
    connectTimeoutMs: typeof timeout === "number" ? timeout : undefined,
  };
}

function boundHeaders(server: DataNode): HeaderDescription[] {
  return headerBindings(server).map(({ name, prefix, secret, literal: value, suffix }) => {
    const middle: HeaderPart[] =
      value === undefined ? [{ kind: "secret", binding: secret, role: "header" }] : literal(value);
    return { name, parts: [...literal(prefix), ...middle, ...literal(suffix)] };
  });
}

function authorization(server: DataNode): HeaderDescription[] {
  const header = (scheme: string, secret: HeaderPart): HeaderDescription[] => [
    { name: "Authorization", parts: [...literal(`${scheme} `), secret] },
  ];
  const binding = (key: string): string | undefined => server.get(key).text()?.value;
  switch (textOf(server, "authMode")) {
    case "bearer":
      return header("Bearer", { kind: "secret", role: "token", binding: binding("bearerSecretId") });
    case "basic": {
      const username = textOf(server, "basicUsername");
      return header("Basic", { kind: "secret", role: "password", binding: binding("basicPasswordSecretId"), username });
    }
    default:
      return [];
  }
}

function literal(text: string): HeaderPart[] {
  return text === "" ? [] : [{ kind: "text", text }];
}

function textOf(holder: DataNode, key: string): string {
  return holder.get(key).text()?.value ?? "";
}

function textsOf(holder: DataNode, key: string): string[] {
  return holder
    .get(key)
    .texts()
    .map(({ value }) => value);
}
