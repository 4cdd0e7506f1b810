import { objectFromShape, type ZodRawShapeCompat } from "@modelcontextprotocol/sdk/server/zod-compat.js";
import { toJsonSchemaCompat } from "@modelcontextprotocol/sdk/server/zod-json-schema-compat.js";
import type { ToolContract } from "../../../../schemas/lock";
import { compareText, isRecord } from "../../../base/collections";
import type { Loaded } from "../protocol";
import { modelSchemaOf } from "./model-schema";
import { isZodType, type LoadedPlugin, namesIn, type PluginTool } from "./plugin-shape";

/** Lists a plugin's tools as the MCP server does through which Ravel offers them. */
export function contractsOf(plugin: LoadedPlugin): Omit<Loaded, "warnings"> {
  const tools = [...(plugin.tools ?? [])].sort((a, b) => compareText(a.name, b.name));
  const listed = tools.map((tool) => {
    const written: ToolContract = {
      name: tool.name,
      description: tool.description,
      inputSchema: toJsonSchemaCompat(schemaOf(tool), { strictUnions: true, pipeStrategy: "input" }),
      execution: { taskSupport: "forbidden" },
      safety: mergedSafety(plugin, tool),
    };
    return { written, forModel: { ...written, inputSchema: modelSchemaOf(tool.schema) ?? written.inputSchema } };
  });
  const rest = {
    actions: namesIn(plugin.actions?.map(({ name }) => name)),
    env: namesIn(plugin.env),
    dependencies: namesIn(plugin.dependencies),
  };
  return {
    contract: { tools: listed.map(({ forModel }) => forModel), ...rest },
    writtenContract: { tools: listed.map(({ written }) => written), ...rest },
  };
}

/** A whole `z.object()` is the website's form, which a later Ravel may take. */
export function schemaOf({ schema }: PluginTool): ReturnType<typeof objectFromShape> {
  return isZodType(schema)
    ? (schema as unknown as ReturnType<typeof objectFromShape>)
    : objectFromShape((schema ?? {}) as ZodRawShapeCompat);
}

function mergedSafety({ safety: general }: LoadedPlugin, { safety: own }: PluginTool): unknown {
  const policies = [general?.approvalPolicy, own?.approvalPolicy].filter(isRecord);
  const approvalPolicy = policies.length > 0 ? { ...policies[0], ...policies[1] } : undefined;
  return (general ?? own) && { ...general, ...own, approvalPolicy };
}
