import type { SecretRequest } from "../../../schemas/runs";
import { nameOf } from "../../base/paths";
import { list, quote } from "../../base/wording";
import type { DefinitionProvider, ServerProvider } from "../../model/contracts/providers";
import { HEADER_VARIABLE, SDK_VARIABLE } from "../../platform/ravel";
import type { DataNode } from "../../readers/data";
import { headerBindings } from "../../readers/header-bindings";
import { agentVariables, pick, processVariables, type Variables } from "../environment";
import { ProviderError, type RunOptions } from "../run";
import { type Secret, secretsAround, secretsIn, secretsWrittenIn } from "../secrets";

export interface StdioAddress {
  readonly transport: "stdio";
  readonly command: string;
  readonly args: readonly string[];
  readonly env: Variables;
}

export interface HttpAddress {
  readonly transport: "http" | "sse";
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
}

/** How to reach a server, with every variable and credential filled in. */
export interface Connection {
  readonly address: StdioAddress | HttpAddress;
  /** The team or project in which its working directory is made. */
  readonly folder: string;
  readonly secrets: readonly Secret[];
  readonly warnings: readonly string[];
  /** The setting that chooses the other HTTP transport, as its file would spell it. */
  readonly otherTransport: string;
}

export async function connectionOf(
  provider: ServerProvider | DefinitionProvider,
  { secret }: RunOptions,
): Promise<Connection> {
  // Either platform refuses the whole file over one fault.
  const document = provider.kind === "server" ? provider.agent.config : provider.definition;
  const fault = document?.problems.find(({ severity = "error" }) => severity === "error");
  if (fault) throw new ProviderError(`${nameOf(fault.at.path)} is not valid. ${fault.message}`);
  return provider.kind === "server" ? serverConnection(provider) : definitionConnection(provider, secret);
}

/** Fills in a server of a `tools.json` as Ravel and the Agent SDK do. */
function serverConnection({ agent, config: { node, transport } }: ServerProvider): Connection {
  const [ofProcess, ofAgent] = [processVariables(agent.team), agentVariables(agent)];
  const uses = agent.config?.envUses.filter((use) => use.node.path[1] === node.key) ?? [];
  const keysIn = (place: string): string[] => uses.filter((use) => use.place === place).map(({ key }) => key);
  const unset = [...new Set(keysIn("header").filter((key) => !ofAgent[key]))];
  if (unset.length > 0) {
    throw new ProviderError(
      `A header needs ${list(unset)}, which has no value in this agent's .env files or in the environment.`,
    );
  }

  const warnings = new Set<string>();
  const expanded = ({ value }: DataNode): string =>
    String(value).replace(SDK_VARIABLE, (written, key: string, fallback: string | undefined) => {
      const replacement = ofProcess[key] ?? fallback;
      if (replacement === undefined)
        warnings.add(`${written} stays as it is: only the root .env and the environment can set it.`);
      return replacement ?? written;
    });
  const headers = node
    .get("headers")
    .entries()
    .map(
      ([name, { value }]) =>
        [name, String(value).replace(HEADER_VARIABLE, (_, key: string) => ofAgent[key] ?? "")] as const,
    );
  const address: Connection["address"] =
    transport === "stdio"
      ? {
          transport,
          command: expanded(node.get("command")),
          args: node.get("args").items().map(expanded),
          env: { ...ofProcess, ...pick(ofAgent, keysIn("list")) },
        }
      : { transport, url: expanded(node.get("url")), headers: Object.fromEntries(headers) };
  const secrets = [
    ...secretsAround(
      agent,
      uses.map(({ key }) => key),
    ),
    ...headers.flatMap(([name, value]) => secretsIn(name, value)),
    ...secretsWrittenIn(agent.config),
  ];
  const otherTransport = `"type": "${transport === "sse" ? "http" : "sse"}"`;
  return { address, folder: agent.team.folder, secrets, warnings: [...warnings], otherTransport };
}

/** Fills in an `mcp_server` definition as RevoEngine does, with secrets from the caller in place of its vault. */
async function definitionConnection(provider: DefinitionProvider, lookUp: RunOptions["secret"]): Promise<Connection> {
  const server = provider.definition.root.get("mcpServer");
  const url = textOf(server, "url");
  const secrets = secretsWrittenIn(provider.definition);
  const secret = async (binding: string, purpose: string): Promise<string> => {
    if (!binding) throw new ProviderError(`The definition names no secret for ${purpose}.`);
    const request: SecretRequest = { origin: new URL(url).origin, binding, purpose, providerId: provider.id };
    const value = await lookUp(request);
    if (!value) throw new ProviderError(`No value was given for ${purpose}, the secret ${quote(binding)}.`);
    secrets.push(value);
    return value;
  };

  const headers: Record<string, string> = {};
  for (const { name, prefix, secret: binding, literal = "", suffix } of headerBindings(server))
    headers[name] = prefix + (binding ? await secret(binding, `the header ${quote(name)}`) : literal) + suffix;
  const mode = server.get("authMode").value;
  if (mode === "bearer") {
    headers.Authorization = `Bearer ${await secret(textOf(server, "bearerSecretId"), "the bearer token")}`;
  } else if (mode === "basic") {
    const pair = `${textOf(server, "basicUsername")}:${await secret(textOf(server, "basicPasswordSecretId"), "the password")}`;
    secrets.push(pair);
    headers.Authorization = `Basic ${Buffer.from(pair).toString("base64")}`;
  }
  const isSse = server.get("transport").value === "sse";
  return {
    address: { transport: isSse ? "sse" : "http", url, headers },
    folder: provider.project.root,
    secrets,
    warnings: [],
    otherTransport: `"transport": "${isSse ? "streamable_http" : "sse"}"`,
  };
}

function textOf(holder: DataNode, key: string): string {
  return holder.get(key).text()?.value ?? "";
}
