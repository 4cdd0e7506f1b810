/** `.plugwright/state.json`: what this machine has seen of each provider. */
import * as z from "zod";
import { contractSchema } from "./lock";

export const STATE_VERSION = 1;

const runSchema = z.object({
  time: z.string().describe("When the run ended, in ISO 8601."),
  fingerprint: z.string().describe("The provider's fingerprint at that time."),
  error: z.string().optional(),
  connectMs: z.number().optional().describe("How long a server took to connect."),
  patienceMs: z.number().optional().describe("How long Ravel's client would have waited for that."),
});
export type RunRecord = z.infer<typeof runSchema>;

const recordSchema = z.object({
  test: runSchema.optional(),
  sync: runSchema.optional(),
  pending: z
    .object({
      fingerprint: z.string(),
      contract: z.string().describe("A key of `contracts`."),
      against: z.string().describe("The hash of the accepted contract that it was compared with."),
    })
    .optional()
    .describe("A contract that awaits review."),
});
export type ProviderRecord = z.infer<typeof recordSchema>;

export const stateSchema = z.object({
  version: z.literal(STATE_VERSION),
  providers: z.record(z.string(), recordSchema),
  contracts: z.record(z.string(), contractSchema).describe("The contracts that await review, by their hash."),
});
export type State = z.infer<typeof stateSchema>;
