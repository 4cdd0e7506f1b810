/** Definitions on a RevoEngine instance. The server asks for the API key with `SECRET`, as for any credential. */
import { type Location, RequestType } from "vscode-languageserver-protocol";
import * as z from "zod";
import type { AgentSummary } from "../remote";
import { type PickerItem, targetSchema } from "./common";
import type { ExportProblem } from "./export";
import { ServerRequest } from "./request";
import { runningSchema } from "./running";

export const URL_SETTING = "plugwright.instanceUrl";

/** The definitions that fit the target. It does not connect. */
export const DEFINITIONS = new ServerRequest<typeof targetSchema, PickerItem[]>("plugwright/definitions", targetSchema);

/** The fields that differ, as YAML, or the reason why there is nothing to show. */
export interface DiffSides {
  readonly instance?: string;
  readonly file?: string;
  readonly reason?: string;
}

/** The last reading against the file as it is now. It does not connect, and is null before any reading. */
export const INSTANCE_DIFF = new ServerRequest<typeof targetSchema, DiffSides | null>(
  "plugwright/instanceDiff",
  targetSchema,
);

const addressSchema = z.object({ url: z.string() });

/** Fails for an address to which no key may be sent. It does not connect. */
export const INSTANCE_ORIGIN = new ServerRequest<typeof addressSchema, string>(
  "plugwright/instanceOrigin",
  addressSchema,
);

/** The error code of a request that the instance answered with HTTP 401. */
export const KEY_REFUSED = 401;

const connectingSchema = runningSchema.extend(addressSchema.shape);

export const INSTANCE_AGENTS = new ServerRequest<typeof connectingSchema, AgentSummary[]>(
  "plugwright/instanceAgents",
  connectingSchema,
);

const placeSchema = z.union([
  z.object({ list: z.enum(["config", "policy"]), agent: z.string() }),
  z.object({ list: z.literal("defaults") }),
]);

const operationSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.enum(["status", "publish"]) }),
  z.object({ kind: z.enum(["test", "sync"]) }),
  z.object({ kind: z.enum(["attach", "detach"]), place: placeSchema }),
  z.object({ kind: z.literal("prompt"), text: z.string(), agent: z.string().optional() }),
]);
export type RemoteOperation = z.infer<typeof operationSchema>;

const remoteParamsSchema = connectingSchema.extend({ operation: operationSchema });

export interface RemoteOutcome {
  /** Absent when the user said no to the change. */
  readonly summary?: string;
  readonly tone: "info" | "warning" | "error";
  /** A longer text, to open in an editor. */
  readonly details?: string;
  /** The instance refused the API key partway. */
  readonly isKeyRefused?: boolean;
  /** Why nothing was published. */
  readonly problems?: readonly ExportProblem<Location>[];
}

/** Status and publish take a target without a provider to mean the whole project. */
export const REMOTE = new ServerRequest<typeof remoteParamsSchema, RemoteOutcome>(
  "plugwright/remote",
  remoteParamsSchema,
);

export interface WriteProposal {
  readonly title: string;
  /** The label of the answer that goes ahead. */
  readonly action: string;
  /** To go ahead discards someone's work, so that answer is not the default. */
  readonly discardsWork?: boolean;
  readonly summary: string;
  /** The plan with its diffs. */
  readonly details?: string;
}

/** From the server to the client, before every write. Only `true` goes ahead. */
export const CONFIRM_WRITE = new RequestType<WriteProposal, boolean | null, void>("plugwright/confirmWrite");
