/** What Plugwright reads of the files that a running Ravel keeps in `.ravel/`. Other keys and entries are passed over. */
import * as z from "zod";

const time = z.string().transform(Date.parse).pipe(z.number());

/** A line of `audit.jsonl` about the loading of a plugin. */
export const loadEventSchema = z.object({
  type: z.enum(["plugin.loaded", "plugin.load_failed"]),
  at: time,
  /** The id of the agent whose folder holds the plugin. */
  nodeId: z.string().default(""),
  data: z.object({ error: z.string().optional() }).default({}),
});
export type LoadEvent = z.infer<typeof loadEventSchema>;

/** An item of `proposals.json`. Its `input` and `error` may hold secrets. */
export const proposalSchema = z.object({
  /** A message shows it as part of a command line. */
  id: z.string().regex(/^[\w.:-]{1,100}$/),
  nodeId: z.string(),
  /** The tool's bare name. */
  action: z.string(),
  input: z.unknown().optional(),
  status: z.enum(["pending", "approved", "rejected", "executed", "failed"]),
  createdAt: time,
  decidedAt: time.optional(),
  executedAt: time.optional(),
  error: z.unknown().optional(),
});
export type RavelProposal = z.infer<typeof proposalSchema>;
