import { agentFile, grants, json } from "../../support/files";
import { plugin, tool } from "../../support/plugins";
import { http, withPlugin, withProcess, withServer, withTool } from "./support";

const granting = (...pairs) => ({ "tools.json": json({ tools: pairs.map(([name, policy]) => ({ name, policy })) }) });
const guarded = (guard, policies) => ({ "plugwright.json": json({ guards: [guard] }), "tools.json": grants(policies) });
const REFUND = withPlugin({ tools: [tool("refund_issue")] });

const telling = (text, policy = "auto") => ({
  ...withPlugin({ tools: [tool("stock_get"), tool("refund")] }, { stock_get: policy }),
  "agent.md": `---\nname: Lead\n---\n${text}\n`,
});

export default {
  "unknown-tool-in-prompt": {
    reported: {
      "a name from before a rename": telling("To count, `stock_count({ sku })`."),
      "a misspelt name": telling("Start with `stok_get`."),
      "a tool that is denied": telling("The numbers come from `stock_get`.", "deny"),
      "a removed tool that is named for an action": telling("Use `cancelOrder` for returns."),
      "a removed tool that is used to act": telling("Use `weather_today` to get the forecast."),
      "a plain word that is called": telling("Then call `refund`."),
      "a process": {
        ...telling("Work."),
        "processes/p.process.md": "---\nname: P\nowner: Lead\ndefinitionOfDone: Done.\n---\nUse `stock_count`.\n",
      },
    },
    valid: {
      "its own tools": telling("Call `stock_get`, `mcp__plugin__stock_get` or the `Read` tool."),
      "values and files": telling("Set `status` to `on_hold`, offer a `refund`, and see `notes_old.md`."),
      "a style, a key and a status": telling(
        "Use `snake_case` for keys. Use `order_id` as the key. Use `pending_review` as the status.",
      ),
      "a field or a value that is used": telling(
        "Use `order_id` to find it. Reply with `not_found`. Use `needs_update` as the label. Sort using `created_at`.",
      ),
      "a ban": telling("Never call `refund`."),
      "a fenced example": telling("```\ncall `stock_count`\n```"),
      "a tool of an agent below": {
        ...telling("Have billing call `refund`."),
        "billing/agent.md": agentFile("Billing"),
        "billing/tools.json": grants({ refund: "auto" }),
      },
      "a server that was never synced": { ...telling("Call `crm_find`."), ...withServer(http()) },
    },
  },
  "unknown-tool": {
    reported: {
      "a name like no tool's": { "tools.json": grants({ teleport: "auto" }) },
      "a plugin tool's full name": { ...withTool(undefined), "tools.json": grants({ mcp__plugin__go: "auto" }) },
      "a tool of a plugin further down": {
        "tools.json": grants({ go: "auto" }),
        "a/agent.md": agentFile("A"),
        "a/plugin.ts": plugin({ tools: [tool("go")] }),
      },
      "a misspelt approval": { ...REFUND, ...withProcess("lead", "approvals: [refund_isue]") },
      "an approval like no tool": withProcess("lead", "approvals: [manager sign-off]"),
    },
    valid: {
      "a server that was never synced": withServer(http(), { tools: [{ name: "teleport", policy: "auto" }] }),
      "approvals that name tools": { ...REFUND, ...withProcess("lead", "approvals: [refund_issue, send_email, Bash]") },
      "an approval that a server may have": {
        ...withServer(http()),
        ...withProcess("lead", "approvals: [merge_deal]"),
      },
    },
  },
  "ineffective-grant": {
    reported: {
      "a wildcard": withServer(http(), { defaultPolicy: "auto", tools: [{ name: "mcp__crm__*", policy: "deny" }] }),
      "a denied Read": { "tools.json": grants({ Read: "deny" }) },
      "a TodoWrite that asks": { "tools.json": grants({ TodoWrite: "ask" }) },
    },
    valid: { "a denied Read with no built-ins": { "tools.json": grants({ Read: "deny" }, { builtins: "none" }) } },
  },
  "duplicate-grant": {
    reported: { "an office tool": granting(["send_email", "ask"], ["send_email", "ask"]) },
    valid: { "two tools": granting(["Write", "auto"], ["Edit", "auto"]) },
  },
  "memory-write": {
    reported: { "clearing a queue": granting(["mem_queue_clear", "auto"]) },
    valid: {
      "a denied writer": granting(["mem_json_set", "deny"]),
      "listing a queue": granting(["mem_queue_list", "auto"]),
    },
  },
  "ungranted-tool": {
    reported: { "two of three": withPlugin({ tools: [tool("a"), tool("b"), tool("c")] }, { a: "auto" }) },
    valid: {
      "a grant of a child agent": {
        ...withTool(undefined),
        "a/agent.md": agentFile("A"),
        "a/tools.json": grants({ go: "auto" }),
      },
    },
  },
  "guard-violation": {
    reported: { "a default built-in": guarded({ tools: ["Read"], atMost: "deny" }, {}) },
    valid: { "an excepted agent": guarded({ tools: ["Write"], atMost: "deny", except: ["."] }, { Write: "auto" }) },
  },
  "unused-guard": {
    reported: { "an unknown exception": guarded({ tools: ["Write"], atMost: "deny", except: ["legal"] }, {}) },
    valid: { "a tool that nobody is granted": guarded({ tools: ["Web*"], atMost: "deny" }, {}) },
  },
};
