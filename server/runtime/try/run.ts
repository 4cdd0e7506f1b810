import type { TryPlan, TryRequest, TryResult } from "../../../schemas/try";
import { isRecord } from "../../base/collections";
import { messageOf } from "../../base/wording";
import type { Agent } from "../../model/team/team";
import { textOf } from "../../model/contracts/tool-result";
import { InterruptedCall } from "../plugin";
import { ProviderError, type RunOptions } from "../run";
import { type Callee, calleeOf, type CallRequest } from "./call";
import { inputFaults, sampleOf } from "./input";
import { doubtAbout, judgeRun } from "./judge";
import { findTarget, reasonFor, type TriedTool } from "./target";

const MOST_FAULTS = 10;

/** What trying a tool would involve. It lists the provider's tools and calls none. */
export async function prepareTry(agent: Agent, tool: string, options: RunOptions): Promise<TryPlan> {
  const target = await findTarget(agent, tool, undefined, options);
  const inputSchema = target.contract?.inputSchema;
  const confirmation = target.policy === "deny" ? undefined : doubtAbout(target);
  return { ...identityOf(target), inputSchema, sample: sampleOf(inputSchema ?? {}), confirmation };
}

/** Calls one tool under the agent's real policy. The tool's code is real too: this is no sandbox. */
export async function runTry(agent: Agent, tool: string, request: TryRequest, options: RunOptions): Promise<TryResult> {
  const target = await findTarget(agent, tool, request.input, options);
  const { policy, safety, contract } = target;
  const { input = sampleOf(contract?.inputSchema ?? {}), approve, allowWrites = false } = request;
  // Only the plugin's own schema can judge the sample.
  if (request.input === undefined && !target.server) return runTry(agent, tool, { ...request, input }, options);
  const limits = { timeoutMs: safety?.timeoutMs?.value, resultMaxBytes: safety?.resultMaxBytes?.value };
  const warnings = [...target.warnings];
  const base = { ...identityOf(target), input, limits, violations: [], warnings };
  if (policy === "deny") return { status: "denied", ...base, error: "Ravel refuses this call." };

  const faults = isRecord(input) ? checkedInput(target, input, warnings) : ["The input must be a JSON object."];
  const complaint = faults.slice(0, MOST_FAULTS).join("\n");
  // Ravel makes a proposal of any object, and hands it to the action as it is.
  if (complaint && (policy === "auto" || !isRecord(input)))
    return { status: "invalid-input", ...base, error: complaint };
  if (complaint)
    warnings.push(`The input does not fit the tool's schema, but Ravel gives it to the action as it is. ${complaint}`);

  const callee = calleeOf(target);
  const isProposal = policy === "ask" && !approve;
  if (typeof callee === "string") {
    return isProposal
      ? { status: "proposed", ...base, warnings: [...warnings, callee] }
      : { status: "failed", ...base, error: callee };
  }
  const { runs } = callee;
  if (isProposal) return { status: "proposed", ...base, runs };
  const doubt = allowWrites ? undefined : doubtAbout(target);
  if (doubt !== undefined) return { status: "needs-confirmation", ...base, runs, error: doubt };

  const run = await measured(callee, { input, allowWrites }, options);
  const judged = judgeRun(safety, run);
  return {
    status: run.held ? "held" : run.error === undefined ? "ok" : "failed",
    ...base,
    ...run,
    runs,
    violations: judged.violations,
    warnings: [...new Set([...(runs.kind === "handler" ? [] : warnings), ...run.warnings, ...judged.warnings])],
  };
}

function identityOf(target: TriedTool): Pick<TryPlan, "tool" | "call" | "agent" | "policy" | "reason"> {
  const { name, call, agent, policy } = target;
  return { tool: name, call, agent: agent.id, policy, reason: reasonFor(target) };
}

function checkedInput(
  { contract, inputFaults: own }: TriedTool,
  input: unknown,
  warnings: string[],
): readonly string[] {
  if (own) return own;
  try {
    return inputFaults(contract?.inputSchema ?? {}, input);
  } catch (error) {
    warnings.push(`The input was not validated, as the tool's schema cannot be used: ${messageOf(error)}`);
    return [];
  }
}

type Measured = Pick<
  TryResult,
  "result" | "error" | "location" | "durationMs" | "resultBytes" | "observed" | "held" | "warnings" | "isCancelled"
>;

async function measured(callee: Callee, request: CallRequest, options: RunOptions): Promise<Measured> {
  try {
    const { outcome, warnings } = await callee.call(request, options);
    const result = outcome?.result;
    if (result === undefined) return { ...outcome, warnings };
    const content = callee.runs.kind !== "action" && isRecord(result) ? result : {};
    const text = textOf(content);
    const error = outcome?.error ?? (content.isError === true ? (text ?? "The tool reported an error.") : undefined);
    return { ...outcome, error, resultBytes: Buffer.byteLength(text ?? JSON.stringify(result)), warnings };
  } catch (error) {
    if (error instanceof InterruptedCall) return { ...error.outcome, warnings: [] };
    if (!(error instanceof ProviderError)) throw error;
    return { error: error.message, location: error.location, warnings: [] };
  }
}
