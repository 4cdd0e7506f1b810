/** The part of Ravel 0.7.0's types that a new plugin uses, so that the tests need no copy of Ravel. */
export const RAVEL_TYPES = `import type { ZodRawShape } from "zod";
type Scope = { kind: "agent"; nodeId: string } | { kind: "team"; managerNodeId: string } | { kind: "org" };
interface Context {
  nodeId: string;
  memory: { get(scope: Scope, key: string): Promise<string | null>; set(scope: Scope, key: string, text: string): Promise<void> };
}
interface ToolContext extends Context {
  teamScope: Scope;
  env: Record<string, string>;
}
export interface PluginTool {
  name: string;
  description: string;
  schema: ZodRawShape;
  handler: (input: Record<string, unknown>, ctx: ToolContext) => Promise<unknown>;
}
export interface PluginDefinition {
  name: string;
  env?: string[];
  tools?: PluginTool[];
  actions?: { name: string; handler: (input: unknown, ctx: Context) => Promise<{ ok: boolean }> }[];
}
export declare function definePlugin(definition: PluginDefinition): PluginDefinition;
`;
