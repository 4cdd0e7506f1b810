/** What RevoEngine refuses. The rules report it, and test, sync, export and publish stop at it, whatever the settings. */
import { isRecord, uniqueBy } from "../../base/collections";
import { locationKey } from "../../base/location";
import { memoByObject } from "../../base/memo";
import { quote } from "../../base/wording";
import { addressFault } from "../../platform/revoengine/network";
import type { DataNode } from "../../readers/data";
import type { DefinitionDocument } from "../../readers/definition";
import { definitionContradictions } from "../access/contradictions";
import type { Project } from "../team/project";
import { contentProblems } from "./content";
import { dependencyGraph, type PluginNode, targetsOf } from "./dependencies";
import { dependencyRefusals } from "./dependency-refusals";
import type { DefinitionRefusal } from "./refusal";

/** Why RevoEngine would refuse this definition itself. Empty when it is valid. */
export function refusalsOf(definition: DefinitionDocument, project: Project): DefinitionRefusal[] {
  const problems = [...definition.problems, ...(definition.isBroken ? [] : contentProblems(project, definition))]
    .filter(({ severity }) => (severity ?? "error") === "error")
    .map(({ code, at, message }): DefinitionRefusal => ({ code, stage: "create", at, message }));
  if (definition.isBroken) return problems;
  const node = nodesOf(project).get(definition);
  return uniqueBy<DefinitionRefusal>(
    [
      ...problems,
      ...looseSchemas(definition),
      ...definitionContradictions(definition).map(({ at, message }): DefinitionRefusal => ({
        code: "safety-contradiction",
        stage: "create",
        at,
        message,
      })),
      ...privateUrls(definition),
      ...((node && dependencyRefusals(project).get(node)) ?? []),
    ],
    ({ at, message }) => `${locationKey(at)} ${message}`,
  );
}

/** The same for the definition and then for everything that it depends on, directly or not. */
export function refusalsWithDependencies(definition: DefinitionDocument, project: Project): DefinitionRefusal[] {
  const start = nodesOf(project).get(definition);
  if (!start) return refusalsOf(definition, project);
  const reached = new Set([start]);
  for (const node of reached) for (const target of targetsOf(node)) reached.add(target);
  return [...reached].flatMap((node) =>
    node.definition ? refusalsOf(node.definition, project) : (dependencyRefusals(project).get(node) ?? []),
  );
}

const nodesOf = memoByObject(
  (project: Project): ReadonlyMap<DefinitionDocument | undefined, PluginNode> =>
    new Map(dependencyGraph(project).nodes.map((node) => [node.definition, node])),
);

export interface SchemaRefusal extends DefinitionRefusal {
  /** The field that would correct it, where its value is fixed. */
  readonly correction?: { readonly schema: DataNode; readonly key: string; readonly value: string | boolean };
}

const STRICT_FIELDS = { type: "object", additionalProperties: false } as const;

export function looseSchemas({ kind, defaultBlocks, operations }: DefinitionDocument): SchemaRefusal[] {
  if (kind !== "tools") return [];
  const refusal = { code: "loose-schema", stage: "create" } as const;
  return [...defaultBlocks, ...operations.map(({ node }) => node)]
    .map((holder) => holder.get("inputSchema"))
    .filter((schema) => isRecord(schema.value))
    .flatMap((schema) => [
      ...Object.entries(STRICT_FIELDS)
        .filter(([key, value]) => schema.get(key).value !== value)
        .map(([key, value]) => ({
          ...refusal,
          at: schema.get(key).anchor,
          message: `RevoEngine refuses an input schema without "${key}": ${JSON.stringify(value)}. Set it in this schema.`,
          correction: { schema, key, value },
        })),
      ...schema
        .get("properties")
        .entries()
        .filter(([, property]) => !property.get("description").text()?.value.trim())
        .map(([name, property]) => ({
          ...refusal,
          at: property.keyAt,
          message: `RevoEngine refuses an input schema unless each property has a "description". Add one to ${quote(name)}.`,
        })),
    ]);
}

const ADDRESS_FAULTS = { "private-host": "to a private or local host", "not-https": "without HTTPS" };

export function privateUrls({ kind, root, state }: DefinitionDocument): DefinitionRefusal[] {
  const url = root.descend(["mcpServer", "url"]).text();
  if (kind !== "mcp_server" || state === "deleted" || !url || !URL.canParse(url.value)) return [];
  const fault = addressFault(new URL(url.value));
  if (!fault) return [];
  const message = `RevoEngine refuses to connect ${ADDRESS_FAULTS[fault]}, so this address works only in a local test. Give a public HTTPS address.`;
  return [{ code: "private-url", stage: "connect", at: url.at, message }];
}
