/** Try Tool and Debug Tool. */
import { RequestType } from "vscode-languageserver-protocol";
import * as z from "zod";
import type { SavedReport } from "../replay";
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
  dryRun: z.boolean().optional(),
  /** The plugin waits until the client has answered `ATTACH_DEBUGGER`. */
  debug: z.boolean().optional(),
});

export interface TryReport extends TryResult {
  /** The result for a reader, as YAML. */
  readonly text: string;
  /** Absent for a call that cannot be saved. */
  readonly saving?: {
    /** Names the call for `SAVE_CALL`, until the same tool is tried again. */
    readonly id: string;
    /** The URI of the folder in or below which it can be saved. */
    readonly folder: string;
    /** The paths, from that folder, of the files that could take it. */
    readonly files: readonly string[];
  };
}

export const TRY = new ServerRequest<typeof tryParamsSchema, TryReport>("plugwright/try", tryParamsSchema);

const saveParamsSchema = runningSchema.extend({ id: z.string(), uri: z.string() });

/** Appends a call that was tried to a file of saved calls. The call is not made again. */
export const SAVE_CALL = new ServerRequest<typeof saveParamsSchema, SavedReport>(
  "plugwright/saveCall",
  saveParamsSchema,
);

/** From the server to the client, with the inspector's `ws:` address. The answer says whether a debugger is attached. */
export const ATTACH_DEBUGGER = new RequestType<{ url: string }, boolean, void>("plugwright/attachDebugger");
