/** The Testing view. */
import { ProgressType, type Range, RequestType0 } from "vscode-languageserver-protocol";
import * as z from "zod";
import type { FileReplay, StepReplay } from "../replay";
import { ServerRequest } from "./request";
import { runningSchema } from "./running";

export interface CallsListing {
  readonly uri: string;
  /** Its path from the workspace. */
  readonly label: string;
  /** Why its steps cannot be listed. */
  readonly error?: string;
  readonly steps: readonly { readonly title: string; readonly range: Range }[];
}

export const SAVED_CALLS = new RequestType0<CallsListing[], void>("plugwright/savedCalls");

const replayParamsSchema = runningSchema.extend({
  /** Without `steps`, all of a file's steps run. */
  files: z.array(z.object({ uri: z.string(), steps: z.array(z.int().min(0)).optional() })),
  allowWrites: z.boolean().optional(),
  update: z.boolean().optional(),
  /** Each step waits until the client has answered `ATTACH_DEBUGGER`. */
  debug: z.boolean().optional(),
  /** Names the `STEP_REPLAYED` notifications of this run. */
  stepToken: z.string().optional(),
});

/** Here each `file` is a URI, except in a stack or a location. */
export const REPLAY = new ServerRequest<typeof replayParamsSchema, FileReplay[]>(
  "plugwright/replay",
  replayParamsSchema,
);

export const STEP_REPLAYED = new ProgressType<{ readonly uri: string; readonly step: StepReplay }>();
