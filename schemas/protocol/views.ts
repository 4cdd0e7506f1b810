/** The two trees and the status item. */
import { type Range, RequestType0 } from "vscode-languageserver-protocol";
import * as z from "zod";
import type { Appearance, Target } from "./common";
import { ServerRequest } from "./request";

const rowsParamsSchema = z.object({
  view: z.enum(["sync", "plugins"]),
  /** The parent's `path`; empty for the top. */
  path: z.array(z.string()).readonly(),
});
export type ViewName = z.infer<typeof rowsParamsSchema>["view"];

/** A row is the `Target` of the commands in its menu. */
export interface Row extends Appearance, Target {
  /** Identifies the row for as long as it exists. */
  readonly path: readonly string[];
  /** The menus in package.json choose their commands by these. */
  readonly tags: readonly string[];
  readonly fold?: "collapsed" | "expanded";
  /** Where in `uri` it is written. */
  readonly range?: Range;
}

/** The rows below one row of a view. */
export const ROWS = new ServerRequest<typeof rowsParamsSchema, Row[]>("plugwright/rows", rowsParamsSchema);

export interface Overview {
  readonly projects: number;
  /** Not counting those that are disabled or deleted. */
  readonly providers: number;
  readonly inSync: number;
  readonly drifted: number;
  readonly failed: number;
  /** The locks and `tools.json` files whose faults hide providers or their states. */
  readonly unreadableFiles: number;
}

export const OVERVIEW = new RequestType0<Overview, void>("plugwright/overview");
