/** Try Tool. */
import * as z from "zod";
import type { TryPlan, TryResult } from "../try";
import { type PickerItem, targetSchema } from "./common";
import { ServerRequest } from "./request";
import { runningSchema } from "./running";

/** The tools to choose from or, once the target names one, the agents. */
export const TRY_CHOICES = new ServerRequest<typeof targetSchema, PickerItem[]>("plugwright/tryChoices", targetSchema);

export const TRY_PLAN = new ServerRequest<typeof runningSchema, TryPlan>("plugwright/tryPlan", runningSchema);

const tryParamsSchema = runningSchema.extend({
  input: z.unknown().optional(),
  approve: z.boolean().optional(),
  allowWrites: z.boolean().optional(),
});

export interface TryReport extends TryResult {
  /** The result for a reader, as YAML. */
  readonly text: string;
}

export const TRY = new ServerRequest<typeof tryParamsSchema, TryReport>("plugwright/try", tryParamsSchema);
