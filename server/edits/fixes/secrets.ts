import { findSecrets } from "../../base/secrets";
import { envEntry } from "../../model/team/env";
import type { Agent } from "../../model/team/team";
import type { DataNode } from "../../readers/data";
import { type Fix, fix, preferred } from "../change";
import { addToEnvFile, envKeyFor, envLine } from "../env-file";
import { mergeJson, setText } from "../text/data";

/** Moves a credential from a server's header, URL or argument to the `.env` from which Ravel expands it there. */
export function moveSecret(agent: Agent, node: DataNode<string>): Fix[] {
  const { config, team } = agent;
  const { value, at } = node;
  const [, server, section, header] = node.path;
  if (!config || !["headers", "url", "args"].includes(String(section))) return [];
  const isHeader = section === "headers";
  // A header is a credential as a whole, apart from a scheme such as `Bearer`.
  const whole = { start: /^[A-Za-z]+ +(?=\S+$)/.exec(value)?.[0].length ?? 0, end: value.length };
  const { start, end } = (isHeader ? undefined : findSecrets(value)[0]) ?? whole;
  const secret = value.slice(start, end);
  const text = (key: string): string => `${value.slice(0, start)}\${${key}}${value.slice(end)}`;

  const base = envKeyFor(
    String(server),
    isHeader && !/^authorization$/i.test(String(header)) ? String(header) : "TOKEN",
  );
  const isFree = (key: string): boolean => (envEntry(agent, key)?.value ?? secret) === secret;
  let key = base;
  for (let number = 2; !isFree(key); number++) key = `${base}_${number}`;
  const holder = isHeader ? agent : team.root;
  const line = envLine(key, secret);
  if (!line || secret.includes("${") || findSecrets(text(key)).length > 0) return [];

  const { sources } = team.project;
  const isDeclared = config.envUses.some((use) => use.place === "list" && use.key === key);
  return preferred(
    fix(
      `Move the credential to .env as ${key}`,
      setText(sources, at, text(key)),
      isDeclared ? [] : mergeJson(sources, config.root, { env: [key] }, ["mcpServers"]),
      addToEnvFile(holder, envEntry(holder, key) ? [] : [line]),
    ),
  );
}
