import { privateUrls } from "../../model/definitions/refusals";
import { serverDefinition } from "../support/examples";
import type { Rule } from "../support/rule";

export const privateUrl: Rule = {
  code: "private-url",
  severity: "warning",
  summary: "A definition's server has an address that RevoEngine will not connect to.",
  explanation:
    "Such an address is fine for a local test, but RevoEngine refuses plain HTTP, and private and loopback hosts, when it connects.",
  example: {
    bad: { "crm.plugin.json": serverDefinition({}, "http://localhost:3000/mcp") },
    good: { "crm.plugin.json": serverDefinition() },
  },
  definition: privateUrls,
};
