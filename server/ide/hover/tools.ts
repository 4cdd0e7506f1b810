import { isRecord } from "../../base/collections";
import { arrayType, unionType } from "../../base/wording";
import type { Tool } from "../../model/access/access";
import { hintOf } from "../../model/access/safety";
import type { ClassifiableTool } from "../../model/access/safety-class";
import { hintsOfTool, sourceOfTool } from "../../model/access/servers";
import { pluginCall } from "../../platform/ravel";
import type { Parameter, ToolFacts } from "../../readers/facts/code";
import type { Safety } from "../../readers/safety";
import { code, paragraphs, plain, section } from "../markdown";

const FAMILIES = { builtin: "built-in tool", office: "office tool", memory: "memory tool", plugin: "plugin tool" };

export function pluginTool(facts: ToolFacts): Tool {
  const name = facts.name.value;
  return {
    name,
    call: pluginCall(name),
    family: "plugin",
    description: facts.description?.value,
    safety: facts.safety,
    facts,
  };
}

export function familyOf({ family, server }: Tool): string {
  return family === "mcp" ? `tool of the server ${server?.name ?? ""}` : FAMILIES[family];
}

export function heading(name: string, what: string): string {
  return `**${code(name)}** · ${plain(what)}`;
}

/** What a tool is, whoever calls it. `between` goes after the description, where it is seen without scrolling. */
export function describeTool(tool: Tool, ...between: string[]): string {
  const { name, contract, facts = sourceOfTool(tool), description = facts?.description?.value } = tool;
  return paragraphs(
    heading(name, familyOf(tool)),
    description && plain(description),
    ...between,
    describeSafety(tool),
    describeParameters(facts?.schema.parameters[0] ? facts.schema.parameters : parametersOf(contract?.inputSchema)),
  );
}

type ShownParameter = Pick<Parameter, "name" | "type" | "isOptional" | "description">;

export function describeParameters(parameters: readonly ShownParameter[]): string {
  const lines = parameters.map(
    ({ name, type, isOptional, description }) =>
      code(`${name}${isOptional ? "?" : ""}: ${type}`) + (description ? ` ${plain(description)}` : ""),
  );
  return section("Parameters", lines);
}

export function parametersOf(schema: unknown): ShownParameter[] {
  if (!isRecord(schema) || !isRecord(schema.properties)) return [];
  const required: unknown[] = Array.isArray(schema.required) ? schema.required : [];
  return Object.entries(schema.properties).map(([name, property]) => ({
    name,
    type: typeOf(property),
    isOptional: !required.includes(name),
    description: isRecord(property) && typeof property.description === "string" ? property.description : undefined,
  }));
}

/** A JSON Schema as TypeScript would put it, down to the depth that suits one line. */
function typeOf(schema: unknown, depth = 3): string {
  if (!isRecord(schema) || depth === 0) return "unknown";
  const values = "const" in schema ? [schema.const] : schema.enum;
  const members = schema.anyOf ?? schema.oneOf;
  if (Array.isArray(values)) return unionType(values.map((value) => JSON.stringify(value)));
  if (Array.isArray(members)) return unionType(members.map((member) => typeOf(member, depth - 1)));
  const names = [schema.type].flat().filter((name) => typeof name === "string");
  return unionType(names.map((name) => (name === "array" ? arrayType(typeOf(schema.items, depth - 1)) : name)));
}

export function describeSafety(tool: ClassifiableTool): string {
  const { safety, runtime } = tool;
  const declared = safety ? declaredFields(safety) : "";
  if (runtime?.family === "office") return "**Safety:** it writes to the outside world.";
  if (runtime) return `**Safety:** ${runtime.writes ? "it writes" : "it only reads"}.`;
  return `**Safety:** ${[declared || "not declared.", describeHint(tool)].join(" ").trim()}`;
}

function declaredFields(safety: Safety): string {
  const { mutationIntent, targetScope, reversibility, approvalMode, condition, sideEffectSummary, enabled } = safety;
  const labelled = { intent: mutationIntent, scope: targetScope, reversibility, approval: approvalMode };
  const fields = Object.entries(labelled).flatMap(([label, field]) => (field ? `${label} ${code(field.value)}` : []));
  if (enabled?.value === false) fields.push("disabled");
  const sentences = [
    fields.length > 0 && `${fields.join(", ")}.`,
    sideEffectSummary && plain(sideEffectSummary.value),
    condition && `Needs approval: ${plain(condition.value)}`,
  ];
  return sentences.filter(Boolean).join(" ");
}

function describeHint(tool: ClassifiableTool): string {
  const hint = hintOf(hintsOfTool(tool));
  return hint === "undeclared" ? "" : `The server hints that it ${hint === "writes" ? hint : `is ${hint}`}.`;
}
