import { json } from "../../support/files";
import { withPlugin, withTool } from "./support";

const saving = (step) => ({
  "go.calls.json": json({
    version: 1,
    steps: [{ agent: ".", tool: "go", policy: "auto", status: "ok", result: 1, ...step }],
  }),
});

export default {
  "stale-saved-call": {
    reported: {
      "a policy that has changed": { ...withTool("async () => 1", "deny"), ...saving({}) },
      "an agent that is gone": { ...withTool("async () => 1", "auto"), ...saving({ agent: "sales" }) },
    },
    valid: {
      "a tool that only a run would reveal": {
        ...withPlugin({ before: 'import { tools } from "@acme/tools";', tools: ["...tools"] }, { go: "auto" }),
        ...saving({}),
      },
    },
  },
};
