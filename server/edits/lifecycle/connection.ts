/** An MCP server, as an entry for another agent's `tools.json`. */
import type { DefinitionProvider, ServerProvider } from "../../model/contracts/providers";
import type { DataNode } from "../../readers/data";
import { headerBindings } from "../../readers/header-bindings";
import { envKeyFor } from "../env-file";

export interface AttachedServer {
  readonly name: string;
  readonly entry: unknown;
  /** The keys that its headers use, which the file must declare. */
  readonly keys: readonly string[];
}

export function connectionOf(provider: ServerProvider | DefinitionProvider): AttachedServer {
  if (provider.kind === "definition") return translated(provider.id, provider.definition.root.get("mcpServer"));
  const { agent, config } = provider;
  const uses = agent.config?.envUses.filter(({ place, node }) => place === "header" && node.path[1] === config.name);
  return { name: config.name, entry: config.node.value, keys: uses?.map(({ key }) => key) ?? [] };
}

/** Ravel has no secret store, so each secret that a definition binds becomes a key of `.env`. */
function translated(name: string, server: DataNode): AttachedServer {
  const keys: string[] = [];
  const variable = (purpose: string): string => {
    keys.push(envKeyFor(name, purpose));
    return `\${${envKeyFor(name, purpose)}}`;
  };
  const text = (key: string): string | undefined => server.get(key).text()?.value;

  const headers = new Map<string, string>();
  const mode = text("authMode");
  if (mode === "bearer") headers.set("Authorization", `Bearer ${variable("TOKEN")}`);
  if (mode === "basic") headers.set("Authorization", `Basic ${variable("BASIC_BASE64")}`);
  for (const { name: header, prefix, literal, suffix } of headerBindings(server))
    headers.set(header, prefix + (literal ?? variable(header)) + suffix);
  const type = text("transport") === "sse" ? "sse" : "http";
  const entry = { type, url: text("url"), headers: headers.size > 0 ? Object.fromEntries(headers) : undefined };
  return { name, entry, keys };
}
