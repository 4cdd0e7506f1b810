/** Show Access and Show Access Changes. */
import { type Location, RequestType0 } from "vscode-languageserver-protocol";
import * as z from "zod";
import type { AccessView } from "../access-table";
import { filterParamsSchema } from "./common";
import { ServerRequest } from "./request";

export const ACCESS = new ServerRequest<typeof filterParamsSchema, AccessView<Location>>(
  "plugwright/access",
  filterParamsSchema,
);

/** The whole report, as Markdown. */
export const ACCESS_MARKDOWN = new RequestType0<string, void>("plugwright/accessMarkdown");

const baseSchema = z.object({
  /** A branch, tag or commit. The comparison is with its merge base with HEAD. */
  base: z.string(),
});
const changesParamsSchema = baseSchema.extend(filterParamsSchema.shape);
const baseTextParamsSchema = z.object({ uri: z.string() });

/** The URI scheme of a file as a commit had it. The query is the commit. */
export const BASE_SCHEME = "plugwright-base";

export const ACCESS_CHANGES = new ServerRequest<typeof changesParamsSchema, AccessView<Location>>(
  "plugwright/accessChanges",
  changesParamsSchema,
);

export const ACCESS_CHANGES_MARKDOWN = new ServerRequest<typeof baseSchema, string>(
  "plugwright/accessChangesMarkdown",
  baseSchema,
);

/** The branches that there are to compare with, the most recently changed first. */
export const BRANCHES = new ServerRequest<z.ZodObject, string[]>("plugwright/branches", z.object({}));

/** The text behind a URI of `BASE_SCHEME`. */
export const BASE_TEXT = new ServerRequest<typeof baseTextParamsSchema, string>(
  "plugwright/baseText",
  baseTextParamsSchema,
);
