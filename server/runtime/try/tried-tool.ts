import type { Contract, ToolContract } from "../../../schemas/lock";
import type { TryPlan } from "../../../schemas/try";
import { quote } from "../../base/wording";
import {
  type DefinitionProvider,
  currentContract,
  lockEntryOf,
  type ServerProvider,
} from "../../model/contracts/providers";
import type { Safety } from "../../readers/safety";
import type { Stop } from "../host/protocol";
import { inspect } from "../providers/inspect";
import { HttpRefusal, ProviderError } from "../run";
import type { Callee } from "./call";
import type { CallContext } from "./context";

/** A tool as one caller has it, on either platform. */
export interface TriedTool {
  readonly identity: Pick<TryPlan, "tool" | "call" | "agent" | "definition" | "policy" | "reason">;
  readonly safety: Safety | undefined;
  /** What its provider says of it now. Absent when the policy is `deny`, since nothing is started then. */
  readonly contract: ToolContract | undefined;
  readonly warnings: readonly string[];
  /** Why it is not known to be read-only, if it is not. */
  readonly confirmation: string | undefined;
  /** What runs once the policy lets the call through, or why there is nothing to run. */
  readonly callee: Callee | string;
  /** What the guard stopped its plugin at, while that loaded. */
  readonly stop?: Stop;
  /** Why a plugin tool's own zod schema refuses an input. */
  readonly ownFaults?: (input: unknown) => Promise<readonly string[]>;
}

/** What a server offers now or, in a replay, what the lock says. With no contract, that is not known. */
export async function serverContract(
  provider: ServerProvider | DefinitionProvider,
  { options, step }: CallContext,
): Promise<{ contract: Contract | undefined; warnings: readonly string[] }> {
  const name = quote(provider.id);
  if (step) {
    const contract = lockEntryOf(provider)?.contract;
    if (currentContract(provider)) return { contract, warnings: [] };
    const state = contract
      ? `The input was checked against an old contract, because ${name} was edited after its last sync.`
      : `The input was not checked, because ${name} was never synced.`;
    return { contract, warnings: [`${state} Run \`plugwright sync\`.`] };
  }
  const [inspection] = await inspect([provider], { ...options, includeDisabled: true });
  if (inspection?.contract) return { contract: inspection.contract, warnings: inspection.warnings };
  const message = `${provider.id}: ${inspection?.error ?? inspection?.warnings.join(" ")}`;
  const status = inspection?.httpStatus;
  throw status === undefined ? new ProviderError(message, inspection?.location) : new HttpRefusal(message, status);
}
