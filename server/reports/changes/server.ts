/** Changes to where an MCP server is, and to the secrets that it is given. */
import { isDeepStrictEqual } from "node:util";
import { firstBy } from "../../base/collections";
import { holdsCredential } from "../../base/credential-names";
import type { Located } from "../../base/location";
import { quote } from "../../base/wording";
import { inlineSecrets } from "../../model/team/inline-secrets";
import type { DataNode } from "../../readers/data";
import type { DefinitionDocument } from "../../readers/definition";
import type { ServerConfig, ToolsConfig } from "../../readers/tools-json";
import { both, type Difference, gainedAndLost, transition, undecided, type Versions } from "./change";

export interface ServerProfile {
  /** Its block in `tools.json` or in the definition. */
  readonly node: DataNode;
  /** Noun phrases, which name a secret and never hold its value. */
  readonly secrets: readonly Given[];
}

interface Given extends Located<string> {
  /** It is no credential. A variable such as `READ_ONLY` may have limited the server. */
  readonly isSetting?: boolean;
}

export function serverInToolsJson({ envUses }: ToolsConfig, { name, node }: ServerConfig): ServerProfile {
  const variables = envUses
    .filter((use) => use.node.path[0] === "mcpServers" && use.node.path[1] === name)
    .map((use) => secretAt(use.node, `the variable ${quote(use.key)}`, !holdsCredential(use.key)));
  return { node, secrets: [...variables, ...writtenSecrets(node)] };
}

export function serverInDefinition({ root }: DefinitionDocument): ServerProfile {
  const node = root.get("mcpServer");
  const stored = node.allTexts().flatMap((text) => {
    if (/secretId$/i.test(String(text.key))) return secretAt(text, `the secret ${quote(text.value)}`);
    if (text.key !== "name" || text.parent?.key !== "vault") return [];
    const scope = text.parent.get("scope").text()?.value ?? "instance";
    return secretAt(text, `the ${scope} vault's entry ${quote(text.value)}`);
  });
  return { node, secrets: [...stored, ...writtenSecrets(node)] };
}

function writtenSecrets(server: DataNode): Located<string>[] {
  return inlineSecrets(server).map((text) => secretAt(text, "a credential that is written in the file"));
}

function secretAt(node: DataNode, value: string, isSetting = false): Given {
  return {
    value,
    isSetting,
    get at() {
      return node.at;
    },
  };
}

/** Completes "The server …". */
export function destinationOf({ node }: ServerProfile): string {
  const host = hostOf(node);
  return host === undefined ? `runs ${quote(commandOf(node))}` : `connects to ${host}`;
}

/** A server that is new has no `before`, and all its secrets are new. */
export function secretDifferences({ before, after }: Versions<ServerProfile | undefined>): Difference[] {
  const secrets = both({ before, after }, (server) => server?.secrets ?? []);
  const [gained, lost] = gainedAndLost(secrets, ({ value }) => value);
  return [
    ...gained.map(({ value, at }): Difference => ({
      direction: "wider",
      message: `The server is now given ${value}.`,
      at,
    })),
    ...lost.map(({ value, at, isSetting }): Difference => {
      const message = `The server is no longer given ${value}.`;
      if (after && isSetting) return undecided(message, after.node.keyAt);
      return { direction: "narrower", message, at: after?.node.keyAt ?? at, isInBase: !after };
    }),
  ];
}

export function serverDifferences(server: Versions<ServerProfile>): Difference[] {
  const nodes = both(server, ({ node }) => node);
  if (isDeepStrictEqual(nodes.before.value, nodes.after.value)) return [];
  return [...endpointDifferences(nodes), ...headerDifferences(nodes), ...secretDifferences(server)];
}

function endpointDifferences(nodes: Versions<DataNode>): Difference[] {
  const { before, after } = both(nodes, (node) => hostOf(node) ?? "a local command");
  const field = (key: string): Versions<unknown> => both(nodes, (node) => node.get(key).value);
  const differs = (key: string): boolean => !isDeepStrictEqual(field(key).before ?? [], field(key).after ?? []);
  const placeOf = (key: string): Difference["at"] => nodes.after.get(key).anchor;
  if (before !== after) {
    const at = placeOf(hostOf(nodes.after) === undefined ? "command" : "url");
    return [
      { direction: "wider", message: `The server has a new host ${transition(before, after)}.`, at },
      { direction: "narrower", message: `The server is no longer reached through ${before}.`, at },
    ];
  }
  // A path or a query may be a credential in itself.
  if (differs("url")) return [undecided(`The server has another address on ${after}.`, placeOf("url"))];
  const key = ["command", "args"].find(differs);
  if (key === undefined) return [];
  const commands = both(nodes, commandOf);
  const message = `The server runs another command ${transition(...differingEnds(commands))}.`;
  return [undecided(message, placeOf(key))];
}

/** A header such as `X-MCP-Readonly` may be all that limits a server. Its value may be a credential. */
function headerDifferences(nodes: Versions<DataNode>): Difference[] {
  const headers = both(nodes, (node) => firstBy(node.get("headers").entries(), ([name]) => name.toLowerCase()));
  return [...new Map([...headers.before, ...headers.after])].flatMap(([key, [name]]) => {
    const { before, after } = both(headers, (all) => all.get(key)?.[1]);
    if (isDeepStrictEqual(before?.value, after?.value)) return [];
    const verb = !before ? "is now sent" : after ? "is sent another value in" : "is no longer sent";
    return [undecided(`The server ${verb} the header ${quote(name)}.`, after?.keyAt ?? nodes.after.keyAt)];
  });
}

/** A quotation is cut short, so it starts near the first word that differs. */
function differingEnds(commands: Versions<string>): [string, string] {
  const { before, after } = both(commands, (text) => text.split(" "));
  const first = before.findIndex((word, index) => word !== after[index]);
  const start = Math.max(0, (first < 0 ? before.length : first) - 2);
  const end = (words: readonly string[]): string =>
    quote([...(start > 0 ? ["…"] : []), ...words.slice(start)].join(" "));
  return [end(before), end(after)];
}

function hostOf(server: DataNode): string | undefined {
  const url = server.get("url").text()?.value;
  if (url === undefined) return undefined;
  if (!URL.canParse(url)) return "an address that is not valid";
  const { protocol, host } = new URL(url);
  return `${protocol}//${host}`;
}

function commandOf(server: DataNode): string {
  const hidden = new Set(inlineSecrets(server).map(({ value }) => value));
  const words = ["command", "args"].flatMap((key) => server.get(key).allTexts());
  return words.map(({ value }) => (hidden.has(value) ? "***" : value)).join(" ");
}
