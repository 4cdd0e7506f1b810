/** What the requests that run code or connect share. Each can be cancelled, and is refused in an untrusted workspace. */
import { ProgressType, RequestType } from "vscode-languageserver-protocol";
import * as z from "zod";
import type { RunProgress, SecretRequest } from "../runs";
import { targetSchema } from "./common";

export const runningSchema = z.object({
  target: targetSchema,
  timeoutMs: z.number().positive().optional(),
  /** The Node that runs plugins, in place of the one on the PATH. */
  nodePath: z.string().optional(),
  /** Names the `PROGRESS` notifications of this run. */
  progressToken: z.string().optional(),
});

export const PROGRESS = new ProgressType<RunProgress>();

/** From the server to the client. The answer is null when the user gives none. */
export const SECRET = new RequestType<SecretRequest, string | null, void>("plugwright/secret");
