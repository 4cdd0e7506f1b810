import type { TryPlan, TryRequest, TryResult } from "../../../schemas/try";
import { isRecord } from "../../base/collections";
import { messageOf } from "../../base/wording";
import type { Caller } from "../../model/calls/callers";
import { textOf } from "../../model/contracts/tool-result";
import { Agent } from "../../model/team/team";
import type { MemoryContents } from "../host/memory";
import type { Conditions } from "../host/protocol";
import { redactorFor } from "../plugin";
import { ProviderError, type RunOptions } from "../run";
import { findAgentTool } from "./agent-tool";
import type { Called, Callee } from "./call";
import { type CallContext, PluginProcesses } from "./context";
import { findDefinitionTool } from "./definition-tool";
import { inputFaults, sampleOf } from "./input";
import { judgeRun } from "./judge";
import { maskedResult } from "./masking";
import type { TriedTool } from "./tried-tool";

const MOST_FAULTS = 10;

/** What trying a tool would involve. It lists the provider's tools and calls none. */
export function prepareTry(caller: Caller, tool: string, options: RunOptions): Promise<TryPlan> {
  return PluginProcesses.during("live", async (processes) => {
    const context = { options, processes, conditions: conditionsFor({}), memory: [] };
    const { identity, contract, doubt, callee } = await findTool(caller, tool, context);
    const inputSchema = contract?.inputSchema;
    return {
      ...identity,
      inputSchema,
      sample: sampleOf(inputSchema ?? {}),
      confirmation: identity.policy === "deny" ? undefined : doubt,
      runs: typeof callee === "string" ? undefined : callee.runs,
    };
  });
}

/** Calls one tool under the caller's real policy. The tool's code is real too: this is no sandbox. */
export function runTry(
  caller: Caller,
  tool: string,
  request: TryRequest,
  options: RunOptions,
  memory: MemoryContents = [],
): Promise<TryResult> {
  return PluginProcesses.during("live", async (processes) => {
    const context = { options, processes, conditions: conditionsFor(request), memory };
    const { result } = await attempt(caller, tool, request, context);
    await processes.end();
    const plugin = caller instanceof Agent ? (caller.plugin ?? caller.team.plugins[0]) : undefined;
    const printed =
      caller instanceof Agent && plugin && !result.isInterrupted
        ? processes.started.flatMap((each) => each.printed(redactorFor(plugin, caller)))
        : [];
    return maskedResult({ ...result, warnings: [...new Set([...result.warnings, ...printed])] }, caller);
  });
}

export function conditionsFor({ dryRun, allowWrites = false }: TryRequest): Conditions {
  if (dryRun) return { sends: "known-reads", allowsLocalEffects: allowWrites };
  return { sends: allowWrites ? "all" : "possible-reads", allowsLocalEffects: true };
}

/** One call, live or replayed, and the memory that it leaves. Secrets are not masked yet. */
export async function attempt(
  caller: Caller,
  name: string,
  request: TryRequest,
  context: CallContext,
): Promise<{ result: TryResult; memory?: MemoryContents }> {
  const tool = await findTool(caller, name, context);
  const { identity, safety, callee, doubt } = tool;
  const { input = sampleOf(tool.contract?.inputSchema ?? {}), approve, allowWrites, dryRun } = request;
  const limits = { timeoutMs: safety?.timeoutMs?.value, resultMaxBytes: safety?.resultMaxBytes?.value };
  const warnings = [...tool.warnings];
  const ended = (status: TryResult["status"], more: Partial<TryResult>): { result: TryResult } => ({
    result: { status, ...identity, input, dryRun, limits, violations: [], warnings, ...more },
  });
  const isRavel = caller instanceof Agent;
  if (identity.policy === "deny")
    return ended("denied", { error: `${isRavel ? "Ravel" : "RevoEngine"} refuses this call.` });

  const faults = isRecord(input) ? await faultsIn(input, tool, warnings) : ["The input must be a JSON object."];
  const complaint = faults.slice(0, MOST_FAULTS).join("\n");
  // Ravel makes a proposal of any object, and hands it to the action as it is.
  const isTakenRaw = isRavel && identity.policy === "ask" && isRecord(input);
  if (complaint && !isTakenRaw) return ended("invalid-input", { error: complaint });
  if (complaint)
    warnings.push(`The input does not fit the tool's schema, but Ravel gives it to the action as it is. ${complaint}`);

  const isProposal = identity.policy === "ask" && !approve;
  if (typeof callee === "string")
    return isProposal ? ended("proposed", { warnings: [...warnings, callee] }) : ended("failed", { error: callee });
  const { runs } = callee;
  if (isProposal) return ended("proposed", { runs });
  // What a server does with a call cannot be held back, so a dry run holds the call itself.
  if (doubt !== undefined && dryRun && runs.kind === "server")
    return ended("held", {
      runs,
      held: { method: "tools/call", url: runs.provider, body: { name: identity.tool, arguments: input } },
    });
  if (doubt !== undefined && !dryRun && !allowWrites) return ended("needs-confirmation", { runs, error: doubt });

  const startedAt = new Date().toISOString();
  const { memory, isLocal, ...run } = await measured(callee, input);
  // Time at a breakpoint is not the tool's.
  const judged = judgeRun(safety, context.options.onInspector ? { ...run, durationMs: 0 } : run);
  const isStopped = run.held !== undefined || run.refused !== undefined;
  const status = isLocal ? "needs-confirmation" : isStopped ? "held" : run.error === undefined ? "ok" : "failed";
  const notes = [...new Set([...warnings, ...(run.warnings ?? []), ...judged.warnings])];
  return { ...ended(status, { ...run, runs, startedAt, violations: judged.violations, warnings: notes }), memory };
}

function findTool(caller: Caller, name: string, context: CallContext): Promise<TriedTool> {
  return caller instanceof Agent ? findAgentTool(caller, name, context) : findDefinitionTool(caller, name, context);
}

async function faultsIn(
  input: unknown,
  { contract, ownFaults }: TriedTool,
  warnings: string[],
): Promise<readonly string[]> {
  if (ownFaults) return ownFaults(input);
  try {
    return inputFaults(contract?.inputSchema ?? {}, input);
  } catch (error) {
    warnings.push(`The input was not validated, as the tool's schema cannot be used: ${messageOf(error)}`);
    return [];
  }
}

async function measured(callee: Callee, input: unknown): Promise<Partial<Called> & Pick<TryResult, "resultBytes">> {
  try {
    const called = await callee.call(input);
    const { result } = called;
    if (result === undefined) return called;
    const content = callee.runs.kind !== "action" && isRecord(result) ? result : {};
    const text = textOf(content);
    const error = called.error ?? (content.isError === true ? (text ?? "The tool reported an error.") : undefined);
    return { ...called, error, resultBytes: Buffer.byteLength(text ?? JSON.stringify(result)) };
  } catch (error) {
    if (!(error instanceof ProviderError)) throw error;
    return { error: error.message, location: error.location, isInterrupted: true };
  }
}
