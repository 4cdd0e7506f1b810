import { isLoopback } from "../../base/loopback";
import { nameOf } from "../../base/paths";
import { list, quote } from "../../base/wording";
import type { DefinitionProvider, ServerProvider } from "../../model/contracts/providers";
import { describeServer } from "../../model/mcp/describe";
import type { CommandEndpoint, HeaderDescription, StoredSecret, UrlEndpoint } from "../../model/mcp/description";
import { envChain, envEntry } from "../../model/team/env";
import { likelyCauses } from "../../model/team/server-mistakes";
import type { Agent } from "../../model/team/team";
import { expandLikeSdk, patienceMs } from "../../platform/ravel";
import { envUsesOf } from "../../readers/tools-json";
import { agentVariables, overlay, pick, processVariables, valueIn, type Variables } from "../processes/environment";
import { ProviderError, type RunOptions } from "../run";
import { type Secret, secretsAround, secretsIn, secretsWrittenIn } from "../masking/known-secrets";
import { type HttpProxy, proxyFor } from "./proxy";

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
  readonly proxy: HttpProxy | undefined;
  /** The setting that chooses the other HTTP transport, as its file would spell it. */
  readonly otherTransport: string;
}

/** How to reach a server, with every variable and credential filled in. */
export interface Connection {
  readonly address: StdioAddress | HttpAddress;
  /** The team or project in which its working directory is made. */
  readonly folder: string;
  readonly secrets: readonly Secret[];
  readonly warnings: readonly string[];
  /** What is known to be wrong in its settings, to be said if it does not start or refuses us. */
  readonly mistakes: readonly string[];
  /** A definition's own limit, after which RevoEngine gives up. */
  readonly connectTimeoutMs?: number;
  /** Ravel's limit. We wait longer, to say how slow the server is. */
  readonly patienceMs: number;
}

/** Fills in a server's settings as its platform does. The caller's secrets stand in for RevoEngine's vault. */
export async function connectionOf(
  provider: ServerProvider | DefinitionProvider,
  options: RunOptions,
): Promise<Connection> {
  const { endpoint, document, folder, agent, connectTimeoutMs } = describeServer(provider);
  const fault = document?.problems.find(({ severity = "error" }) => severity === "error");
  if (fault) throw new ProviderError(`${nameOf(fault.at.path)} is not valid. ${fault.message}`);

  const uses = provider.kind === "server" ? envUsesOf(provider.config) : [];
  const keys = uses.map(({ key }) => key);
  const mistakes = provider.kind === "server" ? likelyCauses(provider.agent, provider.config) : [];
  const secrets = [...(agent ? secretsAround(agent, keys) : []), ...secretsWrittenIn(document)];
  const ofProcess = agent ? processVariables(agent.team) : process.env;
  const sources: ValueSources = {
    ofProcess,
    ofAgent: agent ? agentVariables(agent) : {},
    expand: (text) => (agent ? expandLikeSdk(text, (key) => valueIn(ofProcess, key)) : text),
    // Only Ravel sends this machine's own addresses to a proxy.
    proxyFor: (target) => (agent || !isLoopback(target) ? proxyFor(target, ofProcess) : undefined),
    secret: async (stored, header, origin) => {
      const values = await storedValues(stored, header, { origin, providerId: provider.id }, options);
      secrets.push(...values);
      return values[0];
    },
  };
  const unset = uses.filter(({ key, place }) => place === "header" && !valueIn(sources.ofAgent, key));
  if (agent && unset.length > 0)
    throw new ProviderError(describeUnset(agent, [...new Set(unset.map(({ key }) => key))]));
  const warnings = uses
    .filter(({ key, place, hasDefault }) => place === "sdk" && !hasDefault && valueIn(ofProcess, key) === undefined)
    .map(({ key }) => `\${${key}} stays as it is: only the root .env and the environment can set it.`);

  const address =
    endpoint.transport === "stdio" ? stdioAddress(endpoint, sources) : await httpAddress(endpoint, sources);
  if (address.transport !== "stdio") {
    const sent = { ...address.headers, proxy: address.proxy?.url ?? "" };
    secrets.push(...Object.entries(sent).flatMap(([name, value]) => secretsIn(name, value)));
  }
  return {
    address,
    folder,
    secrets,
    warnings: [...new Set(warnings)],
    mistakes,
    connectTimeoutMs,
    patienceMs: patienceMs(valueIn(ofProcess, "MCP_TIMEOUT")),
  };
}

/** Where the values in a server's settings come from. */
interface ValueSources {
  readonly ofProcess: Variables;
  readonly ofAgent: Variables;
  /** The Agent SDK's pass over each text, which follows Ravel's own and so reaches into values too. */
  readonly expand: (text: string) => string;
  readonly proxyFor: (target: URL) => HttpProxy | undefined;
  readonly secret: (stored: StoredSecret, header: string, origin: string) => Promise<string>;
}

function stdioAddress({ command, args, envKeys }: CommandEndpoint, sources: ValueSources): StdioAddress {
  const { ofProcess, ofAgent, expand } = sources;
  const named = Object.entries(pick(ofAgent, envKeys)).map(([key, value]) => [key, expand(value)] as const);
  const env = overlay(ofProcess, Object.fromEntries(named));
  return { transport: "stdio", command: expand(command), args: args.map(expand), env };
}

async function httpAddress(endpoint: UrlEndpoint, sources: ValueSources): Promise<HttpAddress> {
  const { transport, otherTransport } = endpoint;
  const url = sources.expand(endpoint.url);
  const target = URL.parse(url);
  if (!target) throw new ProviderError('Once its variables are filled in, "url" is not a valid address.');
  const headers: Record<string, string> = {};
  for (const header of endpoint.headers) headers[header.name] = await headerValue(header, target.origin, sources);
  return { transport, url, headers, proxy: sources.proxyFor(target), otherTransport };
}

async function headerValue({ name, parts }: HeaderDescription, origin: string, sources: ValueSources): Promise<string> {
  let value = "";
  for (const part of parts) {
    if (part.kind === "secret") value += await sources.secret(part, name, origin);
    else value += part.kind === "text" ? part.text : (valueIn(sources.ofAgent, part.key) ?? "");
  }
  return sources.expand(value);
}

/** The text to send, and then the forms that it was made from. */
async function storedValues(
  { binding, role, username = "" }: StoredSecret,
  header: string,
  asker: { readonly origin: string; readonly providerId: string },
  { secret }: RunOptions,
): Promise<[string, ...string[]]> {
  const purpose = { token: "the bearer token", password: "the password", header: `the header ${quote(header)}` }[role];
  if (!binding) throw new ProviderError(`The definition names no secret for ${purpose}.`);
  const value = await secret({ ...asker, binding, purpose });
  if (!value) throw new ProviderError(`No value was given for ${purpose}, the secret ${quote(binding)}.`);
  const pair = `${username}:${value}`;
  return role === "password" ? [Buffer.from(pair).toString("base64"), pair, value] : [value];
}

function describeUnset(agent: Agent, keys: readonly string[]): string {
  const advice = keys.some((key) => envEntry(agent, `export ${key}`))
    ? 'In .env, Ravel takes "export" for part of the name: remove that word.'
    : envChain(agent).every(({ isText }) => isText)
      ? "Set it in a .env at or above the agent's folder."
      : "A .env is not UTF-8, so Ravel finds no key in it. Save it as UTF-8.";
  return `A header needs ${list(keys)}, which has no value in this agent's .env files or in the environment. ${advice}`;
}
