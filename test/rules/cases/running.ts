import { EARLIER, LATER, logWith, proposalWith } from "../../../server/rules/support/ravel-state";
import { json } from "../../support/files";
import { action, tool } from "../../support/plugins";
import { doing, http, WRITE, withPlugin, withServer } from "./support";

const shop = (policy = "ask", schema = "{}") =>
  withPlugin(
    {
      before: 'import { z } from "zod";',
      tools: [tool("refund").replace("schema: {}", `schema: ${schema}`)],
      actions: [action("refund", doing(WRITE))],
    },
    { refund: policy },
  );
const pending = (input = {}, more = {}) => proposalWith({ status: "pending", input, ...more });
const taking = (type, input) => ({ ...shop("ask", `{ n: ${type} }`), ...pending(input) });
const failed = (more = {}) => proposalWith({ status: "failed", error: "The shop answered 404", ...more });
const both = (...files) => ({
  ".ravel/proposals.json": json(files.flatMap((each) => JSON.parse(each[".ravel/proposals.json"]))),
});
const log = (...files) => ({ ".ravel/audit.jsonl": files.map((each) => each[".ravel/audit.jsonl"]).join("") });

export default {
  "restart-needed": {
    reported: { "an edit after a failure": { ...shop(), ...logWith(EARLIER, "Boom") } },
    valid: {
      "a later start": { ...shop(), ...log(logWith(EARLIER), logWith(LATER)) },
      "a log that does not tell": { ...shop(), ".ravel/audit.jsonl": '{"type":"plugin.loaded","at":"2020-' },
    },
  },
  "load-failed": {
    reported: { "a failure after a success": { ...shop(), ...log(logWith(EARLIER), logWith(LATER, "Boom")) } },
    valid: {
      "code that has changed since": { ...shop(), ...logWith(EARLIER, "Boom") },
      "a later success": { ...shop(), ...log(logWith(LATER, "Boom"), logWith(LATER)) },
    },
  },
  "failed-proposal": {
    reported: {
      "two failures": { ...shop(), ...both(failed(), failed({ id: "prop_2" })) },
      "a failure of older code": { ...shop(), ...failed(), ...logWith(EARLIER) },
    },
    valid: {
      "code that has changed since": { ...shop(), ...failed({ executedAt: EARLIER }) },
      "a call that worked later": {
        ...shop(),
        ...both(failed(), proposalWith({ status: "executed", executedAt: "2099-02-01T00:00:00Z" })),
      },
      "a status of a later release": { ...shop(), ...proposalWith({ status: "expired" }) },
    },
  },
  "stale-proposal": {
    reported: {
      "a grant that was removed": { ...shop(), "tools.json": "{}", ...pending() },
      "a tool that is gone": pending(),
      "an agent that is gone": { ...shop(), ...pending({}, { nodeId: "billing" }) },
      "a number over its limit": taking("z.number().int().max(50)", { n: 51 }),
      "a parameter that is now required": taking("z.string()", {}),
      "a choice that is gone": taking('z.enum(["a"])', { n: "b" }),
    },
    valid: {
      "a tool that now runs unasked": { ...shop("auto"), ...pending() },
      "a default": taking("z.number().default(1)", { other: 1 }),
      "a coerced value": taking("z.coerce.number().max(50)", { n: "5" }),
      "a fallback": taking("z.number().catch(0)", { n: "x" }),
      "a trimmed text": taking("z.string().trim().max(1)", { n: " a " }),
      "a null that is allowed": taking("z.string().nullable()", { n: null }),
      "a server that was never synced": { ...withServer(http()), ...pending() },
    },
  },
};
