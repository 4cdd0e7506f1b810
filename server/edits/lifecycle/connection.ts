/** An MCP server, as an entry for another agent's `tools.json`. */
import type { DefinitionProvider, ServerProvider } from "../../model/providers";
import type { DataNode } from "../../readers/data";
import { envKeyFor } from "../env-file";

export interface Connection {
  readonly name: string;
  readonly entry: unknown;
  /** The keys that its headers use, which the file must declare. */
  readonly keys: readonly string[];
}

export function connectionOf(provider: ServerProvider | DefinitionProvider): Connection {
  if (provider.kind === "definition") return translated(provider.id, provider.definition.root.get("mcpServer"));
  const { agent, config } = provider;
  const uses = agent.config?.envUses.filter(({ place, node }) => place === "header" && node.path[1] === config.name);
  return { name: config.name, entry: config.node.value, keys: uses?.map(({ key }) => key) ?? [] };
}

/** Ravel has no secret store, so each secret that a definition binds becomes a key of `.env`. */
function translated(name: string, server: DataNode): Connection {
  const keys: string[] = [];
  const variable = (purpose: string): string => {
    keys.push(envKeyFor(name, purpose));
    return `\${${envKeyFor(name, purpose)}}`;
  };
  const text = (node: DataNode, ...path: string[]): string | undefined => node.descend(path).text()?.value;

  const headers = new Map<string, string>();
  const mode = text(server, "authMode");
  if (mode === "bearer") headers.set("Authorization", `Bearer ${variable("TOKEN")}`);
  if (mode === "basic") headers.set("Authorization", `Basic ${variable("BASIC_BASE64")}`);
  for (const binding of server.get("headers").items()) {
    const header = text(binding, "name") ?? "";
    const parts = [
      text(binding, "prefix"),
      text(binding, "vault", "prefix"),
      text(binding, "value") ?? variable(header),
      text(binding, "vault", "suffix"),
    ];
    headers.set(header, parts.join(""));
  }
  const type = text(server, "transport") === "sse" ? "sse" : "http";
  const entry = { type, url: text(server, "url"), headers: headers.size > 0 ? Object.fromEntries(headers) : undefined };
  return { name, entry, keys };
}
