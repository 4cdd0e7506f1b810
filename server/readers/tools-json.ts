import { type Policy, policySchema, toolsJsonSchema } from "../../schemas/tools-json";
import { flatMap, isDefined, isRecord } from "../base/collections";
import { HEADER_VARIABLE, IMPLIED_POLICY, SDK_VARIABLE } from "../platform/ravel";
import type { DataNode } from "./data";
import type { DataDocument, TextFile } from "./document";
import { readRavelJson } from "./json";
import { type Format, validated } from "./validate";

export interface Grant {
  readonly node: DataNode;
  readonly name: DataNode<string>;
  /** Undefined when the file gives one that is not a policy. */
  readonly policy: Policy | undefined;
  /** It has no problem of its own. */
  readonly isValid: boolean;
}

export interface ServerConfig {
  readonly name: string;
  readonly node: DataNode;
  /** Inferred from the other keys when `type` is missing or wrong. */
  readonly transport: "stdio" | "http" | "sse";
  readonly isValid: boolean;
}

/** A place where the file names an env key. */
export interface EnvUse {
  readonly key: string;
  readonly node: DataNode<string>;
  /** `list` is the file's or a stdio server's `env`. `sdk` is what Ravel leaves to the Agent SDK to expand. */
  readonly place: "list" | "header" | "sdk";
  readonly hasDefault: boolean;
}

export interface ToolsConfig extends DataDocument {
  readonly grants: readonly Grant[];
  readonly defaultPolicy: Policy | undefined;
  readonly offersDefaultBuiltins: boolean;
  readonly servers: readonly ServerConfig[];
  readonly envUses: readonly EnvUse[];
  /** No grant or server is hidden by a syntax error, a wrong shape or a misspelt key. */
  readonly isComplete: boolean;
}

const FORMAT: Format = { schema: toolsJsonSchema, advice };

export function readToolsJson(file: TextFile): ToolsConfig {
  const { root, problems, isBroken } = validated(readRavelJson(file), FORMAT);
  const faults = problems.map(({ node }) => node?.path ?? []);
  const isValid = (section: string, key: string | number | undefined): boolean =>
    !faults.some((path) => path[0] === section && path[1] === key);
  const isMisspelt = (key: string): boolean => problems.some((problem) => problem.suggestion === key);

  const listed = root.get("tools").items();
  const grants = listed.map((node) => grantAt(node, isValid("tools", node.key))).filter(isDefined);
  const servers = root
    .get("mcpServers")
    .entries()
    .map(([name, node]): ServerConfig => ({
      name,
      node,
      transport: transportOf(node),
      isValid: isValid("mcpServers", name),
    }));
  return {
    path: file.path,
    root,
    problems,
    isBroken,
    grants,
    servers,
    defaultPolicy: isMisspelt("defaultPolicy") ? undefined : policyOf(root.get("defaultPolicy")),
    offersDefaultBuiltins:
      root.get("builtins").value !== "none" && !isMisspelt("builtins") && isValid("builtins", undefined),
    envUses: listedKeys(root).concat(flatMap(servers, envUsesOf)),
    isComplete:
      !isBroken &&
      isRecord(root.value) &&
      grants.length === listed.length &&
      ["tools", "mcpServers"].every((section) => isValid(section, undefined) && !isMisspelt(section)),
  };
}

function grantAt(node: DataNode, isValid: boolean): Grant | undefined {
  const name = node.get("name").text();
  const stated = node.get("policy");
  // In a faulty grant an absent policy may be a misspelt one.
  return name && { node, name, policy: isValid || stated.exists ? policyOf(stated) : undefined, isValid };
}

function policyOf(node: DataNode): Policy | undefined {
  return node.exists ? node.oneOf(policySchema.options)?.value : IMPLIED_POLICY;
}

function transportOf(server: DataNode): ServerConfig["transport"] {
  const declared = server.get("type").oneOf(["stdio", "http", "sse"] as const);
  return declared?.value ?? (server.get("url").exists ? "http" : "stdio");
}

function listedKeys(holder: DataNode): EnvUse[] {
  return holder
    .get("env")
    .texts()
    .filter((node) => !node.value.includes("="))
    .map((node) => ({ key: node.value, node, place: "list", hasDefault: false }));
}

export function envUsesOf({ node: server }: ServerConfig): EnvUse[] {
  const variables = (nodes: DataNode<string>[], pattern: RegExp, place: EnvUse["place"]): EnvUse[] =>
    nodes.flatMap((node) =>
      [...node.value.matchAll(pattern)].map(([, key = "", fallback]) => ({
        key,
        node,
        place,
        hasDefault: fallback !== undefined,
      })),
    );
  const expandedBySdk = ["url", "command", "args"].flatMap((key) => server.get(key).allTexts());
  const headers = server.get("headers").allTexts();
  const expandedByRavel = variables(headers, HEADER_VARIABLE, "header");
  const leftInHeaders = variables(headers, SDK_VARIABLE, "sdk").filter(
    ({ key }) => !expandedByRavel.some((use) => use.key === key),
  );
  return [
    ...listedKeys(server),
    ...expandedByRavel,
    ...leftInHeaders,
    ...variables(expandedBySdk, SDK_VARIABLE, "sdk"),
  ];
}

const ENV_MAP = 'Ravel takes "env" as a list of names, and their values from .env.';

function advice(node: DataNode): string | undefined {
  const { key, parent } = node;
  if (key === "$schema") return "Ravel refuses every key that it does not know, this one too.";
  if (key === "safety") return "Declare safety on the tool in plugin.ts, or in the server's definition.";
  if (key === "env" && isRecord(node.value)) return ENV_MAP;
  if (parent?.key === "tools" && typeof node.value === "string") return 'Write a grant as { "name": …, "policy": … }.';
  if (key !== "type" || node.exists || !parent) return undefined;
  const more = isRecord(parent.get("env").value) ? ` ${ENV_MAP}` : "";
  return `Unlike other MCP clients, Ravel does not work it out from the other keys. Add "type": "${transportOf(parent)}".${more}`;
}
