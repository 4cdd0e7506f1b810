import * as z from "zod";
import { ServerRequest } from "./request";

/** In VS Code, a finding links to `plugwright-rule:/CODE.md`. */
export const RULE_SCHEME = "plugwright-rule";

const rulePageParamsSchema = z.object({ code: z.string() });

/** A rule's page of the manual, in Markdown. */
export const RULE_PAGE = new ServerRequest<typeof rulePageParamsSchema, string>(
  "plugwright/rulePage",
  rulePageParamsSchema,
);
