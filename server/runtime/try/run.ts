import type { TryPlan, TryRequest, TryResult } from "../../../schemas/try";
import { routeToRecord } from "../../analysis/requests/reading";
import { isRecord } from "../../base/collections";
import { messageOf } from "../../base/wording";
import type { Caller } from "../../model/calls/callers";
import { textForModel } from "../../model/contracts/tool-result";
import { Agent, type Plugin } from "../../model/team/team";
import type { Scratch } from "../host/protocol";
import type { MemoryContents } from "../host/ravel/memory";
import { maskedResult, secretsForModel } from "../masking/try-result";
import { redactorFor } from "../plugin/load";
import { HttpRefusal, ProviderError, type RunOptions } from "../run";
import { findAgentTool } from "./agent-tool";
import { type Called, type Callee, stoppedAtLoad, wasAnswered } from "./call";
import { type CallContext, PluginProcesses } from "./context";
import { findDefinitionTool } from "./definition-tool";
import { judgeRun } from "./judge";
import { remarksOn } from "./remarks";
import { sampleOf } from "./sample";
import type { TriedTool } from "./tried-tool";

const MOST_FAULTS = 10;

/** A call that was made. */
export interface MadeCall {
  readonly caller: Caller;
  readonly shown: TryResult;
  /** With its secrets, which saving it needs. It must be neither shown nor stored. */
  readonly unmasked: TryResult;
  /** What it started with. */
  readonly memory: MemoryContents;
  readonly scratch: Scratch | undefined;
}

/** Who makes a call. To find that out may take reading the team's code, so the likely plugin's process starts first. */
export interface CallerChoice {
  readonly likelyPlugin: Plugin | undefined;
  caller(): Caller;
}

/** What trying a tool would involve. It lists the provider's tools and calls none. */
export function prepareTry(caller: Caller, tool: string, options: RunOptions): Promise<TryPlan> {
  return PluginProcesses.during(options, async (processes) => {
    const context = { options, processes, conditions: conditionsFor({}), memory: [] };
    const { identity, contract, confirmation, callee } = await findTool(caller, tool, context);
    const inputSchema = contract?.inputSchema;
    return {
      ...identity,
      inputSchema,
      sample: sampleOf(inputSchema ?? {}),
      confirmation: identity.policy === "deny" ? undefined : confirmation,
      runs: typeof callee === "string" ? undefined : callee.runs,
    };
  });
}

/** Calls one tool under the caller's real policy, and under the guard. */
export function runTry(
  choice: CallerChoice,
  tool: string,
  request: TryRequest,
  options: RunOptions,
  memoryOf: (caller: Caller) => Promise<MemoryContents>,
): Promise<MadeCall> {
  return PluginProcesses.during({ ...options, allowWrites: request.allowWrites }, async (processes) => {
    // If it cannot start, a call that needs it says why.
    if (choice.likelyPlugin) await processes.start(choice.likelyPlugin).catch(() => undefined);
    const caller = choice.caller();
    const memory = await memoryOf(caller);
    const context = { options, processes, conditions: conditionsFor(request), memory };
    const { result } = await attempt(caller, tool, request, context);
    await processes.end();
    const plugin = caller instanceof Agent && result.observed ? (caller.plugin ?? caller.team.plugins[0]) : undefined;
    const printed =
      caller instanceof Agent && plugin && !result.isInterrupted
        ? processes.started.flatMap((each) => each.printed(redactorFor(plugin, caller)))
        : [];
    const shown = maskedResult({ ...result, warnings: [...new Set([...result.warnings, ...printed])] }, caller);
    const route = shown.held && shown.runs?.kind !== "server" ? routeToRecord(shown.held) : undefined;
    return {
      caller,
      shown: { ...shown, route: route?.replace(/[^/]*\[redacted\][^/]*/g, "*") },
      unmasked: result,
      memory,
      scratch: plugin && (await processes.scratchOf(plugin.team)),
    };
  });
}

function conditionsFor({ dryRun, allowWrites = false }: TryRequest): CallContext["conditions"] {
  return { sends: allowWrites && !dryRun ? "all" : "reads", allowsLocalEffects: allowWrites };
}

/** One call, live or replayed, and the memory that it leaves. Secrets are not masked yet. */
export async function attempt(
  caller: Caller,
  name: string,
  request: TryRequest,
  context: CallContext,
): Promise<{ result: TryResult; memory?: MemoryContents }> {
  const tool = await findTool(caller, name, context, request.isProposed);
  const { identity, safety, callee, confirmation } = tool;
  const { input = sampleOf(tool.contract?.inputSchema ?? {}), approve, allowWrites, dryRun } = request;
  const limits = { timeoutMs: safety?.timeoutMs?.value, resultMaxBytes: safety?.resultMaxBytes?.value };
  const warnings = [...tool.warnings];
  const ended = (status: TryResult["status"], more: Partial<TryResult>): { result: TryResult } => ({
    result: { status, ...identity, input, dryRun, limits, violations: [], warnings, ...more },
  });
  const isRavel = caller instanceof Agent;
  if (identity.policy === "deny")
    return ended("denied", { error: `${isRavel ? "Ravel" : "RevoEngine"} refuses this call.` });
  if (tool.stop) {
    const { held, refused, isLocal, error } = stoppedAtLoad(tool.stop);
    return ended("needs-confirmation", { held, refused, isLocal, error });
  }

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
  const restsOnHint = runs.kind === "server" && safety?.mutationIntent === undefined;
  if (dryRun && runs.kind === "server" && (confirmation !== undefined || restsOnHint) && !wasAnswered(context.step))
    return ended("held", {
      runs,
      held: { method: "tools/call", url: runs.provider, body: { name: identity.tool, arguments: input } },
    });
  if (confirmation !== undefined && !dryRun && !allowWrites)
    return ended("needs-confirmation", { runs, error: confirmation });
  if (restsOnHint && !dryRun && !allowWrites)
    warnings.push(
      `It was called on the server's own word that it only reads (readOnlyHint). A dry run would not call it.`,
    );

  const startedAt = new Date().toISOString();
  const { memory, isAtLoad, violations = [], ...run } = await measured(callee, input, identity);
  const isStopped = run.held !== undefined || run.refused !== undefined;
  const status =
    run.isLocal || isAtLoad ? "needs-confirmation" : isStopped ? "held" : run.error === undefined ? "ok" : "failed";
  const { result } = ended(status, { ...run, runs, startedAt });
  const remarks = [
    { violations, warnings: [...warnings, ...(run.warnings ?? []), ...remarksOn(result)] },
    // Time at a breakpoint is not the tool's.
    judgeRun(safety, context.options.onInspector ? { ...result, durationMs: 0 } : result),
    secretsForModel(result, caller),
  ];
  const all = (kind: "violations" | "warnings"): string[] => [...new Set(remarks.flatMap((each) => each[kind]))];
  return { result: { ...result, violations: all("violations"), warnings: all("warnings") }, memory };
}

function findTool(caller: Caller, name: string, context: CallContext, isProposed = false): Promise<TriedTool> {
  return caller instanceof Agent
    ? findAgentTool(caller, name, context, isProposed)
    : findDefinitionTool(caller, name, context);
}

async function faultsIn(
  input: unknown,
  { contract, ownFaults }: TriedTool,
  warnings: string[],
): Promise<readonly string[]> {
  if (ownFaults) return ownFaults(input);
  try {
    return (await import("./input-faults")).inputFaults(contract?.inputSchema ?? {}, input);
  } catch (error) {
    warnings.push(`The input was not validated, as the tool's schema cannot be used: ${messageOf(error)}`);
    return [];
  }
}

async function measured(
  callee: Callee,
  input: unknown,
  { definition }: TriedTool["identity"],
): Promise<Partial<Called> & Pick<TryResult, "resultBytes">> {
  try {
    const called = await callee.call(input);
    const { result } = called;
    if (result === undefined) return called;
    const text = textForModel({ runs: callee.runs, result, definition });
    const isError = callee.runs.kind !== "action" && isRecord(result) && result.isError === true;
    const error = called.error ?? (isError ? (text ?? "The tool reported an error.") : undefined);
    return { ...called, error, resultBytes: Buffer.byteLength(text ?? JSON.stringify(result)) };
  } catch (error) {
    if (!(error instanceof ProviderError)) throw error;
    const httpStatus = error instanceof HttpRefusal ? error.httpStatus : undefined;
    return { error: error.message, location: error.location, httpStatus, isInterrupted: true };
  }
}
