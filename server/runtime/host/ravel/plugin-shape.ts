import { isRecord } from "../../../base/collections";
import { quote } from "../../../base/wording";
import type { HostLoad } from "../protocol";

export interface Operation {
  readonly name: string;
  handler(input: unknown, context: object): unknown;
}

export interface PluginTool extends Operation {
  readonly description?: string;
  readonly schema: Record<string, unknown> | null;
  readonly safety?: Record<string, unknown>;
}

export interface LoadedPlugin {
  readonly tools?: readonly PluginTool[];
  readonly actions?: readonly Operation[];
  readonly env?: unknown;
  readonly dependencies?: unknown;
  readonly safety?: Record<string, unknown>;
}

/** Checks a default export as Ravel's loader does. The website's forms pass with a warning unless they are refused. */
export function pluginFrom(
  exported: unknown,
  { refusesWebsiteForms, onlyTool }: HostLoad,
): { plugin: LoadedPlugin; warnings: string[] } {
  const warnings: string[] = [];
  const websiteForm = (consequence: string): void => {
    if (refusesWebsiteForms) throw new Error(consequence);
    warnings.push(consequence);
  };
  let candidate = exported;
  if (isRecord(exported) && isRecord(exported.actions)) {
    websiteForm('Ravel up to 0.7 skips this plugin: "actions" is a map, and must be an array of { name, handler }.');
    const actions = Object.entries(exported.actions).map(([name, action]) =>
      isRecord(action) ? { name, ...action } : { name, handler: action },
    );
    candidate = Object.create(exported, { actions: { value: actions } });
  }
  const fault = shapeFault(candidate);
  if (fault !== undefined) throw new Error(`Ravel skips this plugin: ${fault}.`);

  const { tools, actions, env, dependencies, safety } = candidate as LoadedPlugin;
  const plugin = {
    tools: tools?.filter(({ name }) => name === (onlyTool ?? name)),
    actions,
    env,
    dependencies,
    safety,
  };
  const names = new Set<string>();
  for (const { name, schema } of plugin.tools ?? []) {
    if (names.has(name))
      throw new Error(`Two tools are named ${quote(name)}, which crashes an agent that is granted them.`);
    names.add(name);
    const isWholeType = isZodType(schema);
    if (!isWholeType && Object.values(schema ?? {}).every(isZodType)) continue;
    const consequence = `the schema of ${quote(name)} is not a raw zod shape such as { id: z.string() }, so its handler gets no input.`;
    if (!isWholeType) throw new Error(`Under Ravel ${consequence}`);
    websiteForm(`Under Ravel up to 0.7 ${consequence}`);
  }
  return { plugin, warnings };
}

export function isZodType(value: unknown): boolean {
  return isRecord(value) && typeof value.safeParse === "function";
}

/** Completes "Ravel skips this plugin: …". */
export function shapeFault(value: unknown): string | undefined {
  if (value === undefined) return "it has no default export";
  if (!isRecord(value)) return "its default export is not an object";
  if (typeof value.name !== "string") return 'it has no "name"';
  return (
    listFault("tools", value.tools, { name: "string", handler: "function", schema: "object" }) ??
    listFault("actions", value.actions, { name: "string", handler: "function" })
  );
}

function listFault(key: string, items: unknown, types: Record<string, string>): string | undefined {
  if (items === undefined) return undefined;
  if (!Array.isArray(items)) return `"${key}" is not an array`;
  for (const [index, each] of items.entries()) {
    const item = isRecord(each) ? each : {};
    const [field] = Object.entries(types).find(([name, type]) => typeof item[name] !== type) ?? [];
    const label = typeof item.name === "string" ? quote(item.name) : `item ${index + 1}`;
    if (field !== undefined) return `${label} in "${key}" has no "${field}"`;
  }
  return undefined;
}

export function namesIn(value: unknown): string[] {
  return Array.isArray(value) ? [...new Set(value.filter((item) => typeof item === "string"))].sort() : [];
}
