/** Show Access. */
import { type Location, RequestType0 } from "vscode-languageserver-protocol";
import type { AccessView } from "../access-table";
import { filterParamsSchema } from "./common";
import { ServerRequest } from "./request";

export const ACCESS = new ServerRequest<typeof filterParamsSchema, AccessView<Location>>(
  "plugwright/access",
  filterParamsSchema,
);

/** The whole report, as Markdown. */
export const ACCESS_MARKDOWN = new RequestType0<string, void>("plugwright/accessMarkdown");
