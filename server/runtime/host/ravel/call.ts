/** Calls a handler or an action as Ravel does. */
import { safeParseAsync } from "@modelcontextprotocol/sdk/server/zod-compat.js";
import { isRecord } from "../../../base/collections";
import { quote } from "../../../base/wording";
import { pick } from "../../processes/environment";
import { failureOf } from "../failure";
import { realNow } from "../guard/clock";
import type { Guard } from "../guard/guard";
import type { CallOutcome, Failure, HostCall } from "../protocol";
import { report } from "../report";
import { schemaOf } from "./contracts";
import { MemoryStore } from "./memory";
import { type LoadedPlugin, namesIn, type PluginTool } from "./plugin-shape";
import { resultForModel } from "./result";

type Answer = Pick<CallOutcome, "result" | "violations"> & Partial<Failure>;

/** An action that a process proposed gets the id of that run. */
const RUN_ID = "run_plugwright";

/** Under Ravel only the tool's own zod schema judges an input, so coercions count and extra keys are dropped. */
export async function faultsOf(tool: PluginTool | undefined, input: unknown): Promise<string[]> {
  const parsed = tool && (await safeParseAsync(schemaOf(tool), input));
  if (!parsed || parsed.success) return [];
  const { issues } = parsed.error as { issues: { path: PropertyKey[]; message: string }[] };
  return issues.map(({ path, message }) => `${quote(path.join("."))}: ${message}`);
}

export async function callIn(plugin: LoadedPlugin, call: HostCall, guard: Guard): Promise<CallOutcome> {
  const { nodeId, managerNodeId } = call;
  const memory = MemoryStore.holding(call.memory);
  const { cwd } = guard.conditions.scratch;
  const context = { memory, nodeId, managerNodeId, cwd, teamScope: { kind: "team", managerNodeId } };
  memory.onWrite = (write) => {
    if (!guard.stop && guard.isCurrent) report({ event: "memory", write });
  };
  guard.beginCall();
  const started = realNow();
  const answering = (call.role === "tool" ? callTool : callAction)(plugin, call, context, guard).catch(
    (error: unknown) => {
      guard.notice(error);
      return failureOf(error);
    },
  );
  // The call ends where it is stopped, whether the code then catches the error, tries again or waits.
  const answer = await Promise.race([guard.stopped, answering]);
  const [durationMs, hasReturned] = [Math.round(realNow() - started), guard.stop === undefined];
  await guard.endCall();
  return { ...(hasReturned && answer), ...guard.stop, durationMs, memory: MemoryStore.contentsOf(memory) };
}

/** The tool's schema is applied first, with its defaults and transforms. */
async function callTool(
  plugin: LoadedPlugin,
  { name, input, variables }: HostCall,
  context: object,
  guard: Guard,
): Promise<Answer> {
  const tool = plugin.tools?.find((each) => each.name === name);
  if (!tool) return { error: `The plugin has no tool named ${quote(name)}.` };
  const parsed = await safeParseAsync(schemaOf(tool), input);
  if (!parsed.success) throw parsed.error;
  for (const path of misreadFlags(input, parsed.data, []))
    report({
      event: "warning",
      text: `The input ${quote(path)} says no, and the handler gets true: z.coerce.boolean() takes any text for true. Use z.boolean().`,
    });
  return resultForModel(
    await tool.handler(parsed.data, { ...context, env: guard.watched(pick(variables, namesIn(plugin.env))) }),
  );
}

function misreadFlags(given: unknown, parsed: unknown, path: readonly string[]): string[] {
  if (typeof given === "string") return parsed === true && /^(?:false|no|off|0)$/i.test(given) ? [path.join(".")] : [];
  return Object.entries(Object(given) as object).flatMap(([key, item]) =>
    misreadFlags(item, Reflect.get(Object(parsed) as object, key), [...path, key]),
  );
}

/** An action gets the input raw, and no `env`. */
async function callAction({ actions }: LoadedPlugin, { name, input }: HostCall, context: object): Promise<Answer> {
  const action = actions?.find((each) => each.name === name);
  if (!action) return { error: `No action is named ${quote(name)}, so the approved proposal fails.` };
  const returned = await action.handler(input, { ...context, runId: RUN_ID });
  // Work that was not awaited may still change the object.
  const result: unknown = returned === undefined ? undefined : JSON.parse(JSON.stringify(returned));
  if (!isRecord(result) || !("ok" in result)) {
    return { result, error: 'The action ran but returned no "ok", so Ravel counts the proposal as failed.' };
  }
  const reason = typeof result.error === "string" ? result.error : "The action returned ok: false.";
  return result.ok ? { result } : { result, error: reason };
}
