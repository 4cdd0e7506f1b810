import { isRecord } from "../../base/collections";
import { list, quote } from "../../base/wording";
import { envEntry } from "../../model/team/env";
import type { Server } from "../../model/access/servers";
import type { ServerMistake } from "../../model/team/server-mistakes";
import type { Sources } from "../../model/team/sources";
import type { Agent } from "../../model/team/team";
import type { DataNode } from "../../readers/data";
import type { ServerConfig } from "../../readers/tools-json";
import { type Edit, type Fix, fix, preferred, replace, safeIf, type Step } from "../change";
import { addToEnvFile, envLine } from "../env-file";
import { mergeJson, removeJson, setText } from "../text/data";
import { type Editable, jsonAt, memberNamed } from "../text/editable";
import { addItems, removeItems } from "../text/lists";
import { merge, setValue } from "../text/objects";
import { looksLikeSse } from "../transport";

const URL_KEYS = ["url", "serverUrl", "httpUrl"];
const TYPE_KEYS = ["type", "transport", "transportType"];

/** Converts a block that was pasted from a desktop client. What Ravel has no place for goes to `.env` as a comment. */
export function convertServer(agent: Agent, { name, node }: ServerConfig): Fix[] {
  const block = isRecord(node.value) ? jsonAt(agent.team.project.sources, node.at) : undefined;
  const address = [...URL_KEYS, "command"].find((key) => node.get(key).text());
  if (!block || address === undefined) return [];
  const type = transportOf(node, address);
  const used = ["type", address, ...(type === "stdio" ? ["args", "env"] : ["headers"])];
  // Without its flag a disabled server would start, which is for the author to decide.
  const foreign = node.entries().filter(([key, { value }]) => !used.includes(key) && !(key === "disabled" && value));
  const noted = foreign.filter(([key, { value }]) => !TYPE_KEYS.includes(key) && !isEmpty(value));

  const map = type === "stdio" && isRecord(node.get("env").value) ? node.get("env") : undefined;
  const values = map?.entries().map(([key, { value }]) => movedValue(agent, key, value)) ?? [];
  const lines = [
    ...values.flatMap(({ line }) => line ?? []),
    ...noted.map(([key, { value }]) => `# The server ${JSON.stringify(name)} had ${JSON.stringify({ [key]: value })}`),
  ];
  const comments = [...values.filter(({ isComment }) => isComment).map(({ key }) => key), ...noted.map(([key]) => key)];
  const title = [
    `Convert ${quote(name)} to Ravel's form`,
    lines.length > 0 ? ", moving its values to .env" : "",
    comments.length > 0 ? ` (${list(comments.map(quote))} only as a comment)` : "",
  ].join("");
  const edits = [
    ...(node.get("type").value === type ? [] : merge(block, { type }, [address])),
    ...(type === "stdio" || address === "url" ? [] : renamed(block, address)),
    ...(map ? listed(block, map) : []),
    ...removeItems(block, ({ key }) => foreign.some(([each]) => each === key?.value)),
  ];
  const isOnlyUntyped = type === "stdio" && !node.get("type").exists && !map && foreign.length === 0;
  return safeIf(isOnlyUntyped, edits.length > 0 ? fix(title, edits, addToEnvFile(agent, lines)) : []);
}

function transportOf(server: DataNode, address: string): ServerConfig["transport"] {
  if (address === "command") return "stdio";
  const stated = TYPE_KEYS.map((key) => server.get(key).text()?.value).find(Boolean);
  return (stated ? /^sse$/i.test(stated) : looksLikeSse(server.get(address).text()?.value ?? "")) ? "sse" : "http";
}

function isEmpty(value: unknown): boolean {
  return !value || (typeof value === "object" && Object.keys(value).length === 0);
}

function renamed(block: Editable, address: string): Edit[] {
  const key = memberNamed(block.node, address)?.key;
  return key ? [replace(key, '"url"')] : [];
}

function listed(block: Editable, map: DataNode): Edit[] {
  const value = memberNamed(block.node, "env")?.children[0];
  return value
    ? [
        setValue(
          { ...block, node: value },
          map.entries().map(([key]) => key),
        ),
      ]
    : [];
}

/** A value that would replace another, or that `.env` would read differently, is kept only as a comment. */
function movedValue(agent: Agent, key: string, value: unknown): { key: string; line?: string; isComment?: boolean } {
  const text = typeof value === "string" ? value : JSON.stringify(value);
  const existing = envEntry(agent, key)?.value;
  if (text === existing || [`\${${key}}`, `\${env:${key}}`, `$${key}`].includes(text)) return { key };
  const line = existing === undefined && !/\$\{[^}]+\}/.test(text) ? envLine(key, text) : undefined;
  return line ? { key, line } : { key, line: `# ${JSON.stringify({ [key]: value })}`, isComment: true };
}

export function removeServer({ name, provider }: Server): Fix[] {
  return fix(`Remove the server ${quote(name)}`, removeJson(provider.project.sources, provider.config.node));
}

export function correctServerSetting(sources: Sources, { node, correction }: ServerMistake): Fix[] {
  if (!correction || !node.parent) return [];
  const { title, value, args = [] } = correction;
  return preferred(
    fix(title, setText(sources, node.at, value), args.length > 0 ? leadingArguments(sources, node.parent, args) : []),
  );
}

function leadingArguments(sources: Sources, server: DataNode, args: readonly string[]): Step {
  if (!server.get("args").exists) return mergeJson(sources, server, { args }, ["env"]);
  const written = jsonAt(sources, server.get("args").at);
  return written?.node.kind === "array" ? addItems(written, args, written.node.children[0]) : undefined;
}
