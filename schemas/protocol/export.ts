/** Export for RevoEngine. */
import { type Location, RequestType0 } from "vscode-languageserver-protocol";
import * as z from "zod";
import { ServerRequest } from "./request";

/** The root of each project that has definitions. */
export const EXPORTABLE = new RequestType0<string[], void>("plugwright/exportable");

const exportParamsSchema = z.object({
  /** The path of the project's root. */
  project: z.string(),
  /** The URI of the file that maps ids to UUIDs. */
  ids: z.string().optional(),
  isNext: z.boolean().default(false),
});
export type ExportParams = z.infer<typeof exportParamsSchema>;

export interface ExportProblem<Place> {
  readonly message: string;
  readonly at: Place;
  /** A fuller map of ids would mend it. */
  readonly needsUuid?: boolean;
}

/** With any problem there are no plugins. */
export interface ExportResult<Place> {
  /** Create bodies, dependencies first. */
  readonly plugins: readonly Record<string, unknown>[];
  /** The ids of the definitions that wait for a dependency to be created. */
  readonly waiting: readonly string[];
  readonly problems: readonly ExportProblem<Place>[];
}

export const EXPORT = new ServerRequest<typeof exportParamsSchema, ExportResult<Location>>(
  "plugwright/export",
  exportParamsSchema,
);
