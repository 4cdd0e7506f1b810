/** Test, sync, and the review of a changed contract. */
import * as z from "zod";
import type { ProviderState, TargetResult } from "../runs";
import { type PickerItem, targetSchema } from "./common";
import { ServerRequest } from "./request";
import { runningSchema } from "./running";

export interface ProviderChoice extends PickerItem {
  readonly state: ProviderState;
  readonly hasPending: boolean;
}

/** The providers that fit the target. */
export const PROVIDERS = new ServerRequest<typeof targetSchema, ProviderChoice[]>("plugwright/providers", targetSchema);

const runParamsSchema = runningSchema.extend({ kind: z.enum(["test", "sync"]) });
export type RunKind = z.infer<typeof runParamsSchema>["kind"];

export interface RunReport {
  readonly summary: string;
  readonly results: readonly TargetResult[];
}

/** Tests or syncs the providers that fit the target. */
export const RUN = new ServerRequest<typeof runParamsSchema, RunReport>("plugwright/run", runParamsSchema);

export interface Review {
  /** The two contracts, as YAML. */
  readonly accepted: string;
  readonly pending: string;
  readonly digest: string;
  /** Such as "2 changes: 1 safety and 1 review". */
  readonly summary: string;
}

/** The answer is null when no change to the provider is waiting for review. */
export const REVIEW = new ServerRequest<typeof targetSchema, Review | null>("plugwright/review", targetSchema);

const acceptParamsSchema = z.object({ target: targetSchema, digest: z.string() });

/** Records the contract that the `Review` with this digest showed. */
export const ACCEPT = new ServerRequest<typeof acceptParamsSchema, TargetResult>(
  "plugwright/accept",
  acceptParamsSchema,
);
