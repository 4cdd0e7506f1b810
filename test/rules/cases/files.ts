import { LIMITS } from "../../../server/base/limits";
import { agentFile, grants, json } from "../../support/files";
import { component, guide, withProcess } from "./support";

const SALES = { "sales/agent.md": "---\nname: Sam\nrole: seller\n---\nSell.\n" };
const pinned = (pin, version = "0.7.2") => ({
  "ravel.json": json({ runtimeVersion: pin }),
  "node_modules/@runravel/ravel/package.json": json({ version }),
});
const nested = (depth) => component({ metadata: JSON.parse(`${'{"a":'.repeat(depth)}1${"}".repeat(depth)}`) });

export default {
  syntax: {
    reported: {
      "a comment": { "tools.json": "// Grants\n{}\n" },
      "a byte order mark": { "tools.json": "\ufeff{}\n" },
      "an empty tools.json": { "tools.json": "" },
      "an empty lock": { "plugwright.lock.json": "\n" },
      "an empty file of saved calls": { "a.calls.json": "" },
      "a blank line before the frontmatter": { "agent.md": `\n${agentFile()}` },
    },
    valid: {
      "two slashes in a string": { "ravel.json": json({ description: "See https://example.com, /* soon */" }) },
      "CRLF frontmatter": { "agent.md": agentFile().replaceAll("\n", "\r\n") },
    },
  },
  "unreadable-file": {
    reported: { "a file past the size limit": { "tools.json": `{}${" ".repeat(LIMITS.fileBytes)}` } },
    valid: { "nesting just within the limit": nested(LIMITS.nesting - 1) },
  },
  "invalid-config": {
    reported: {
      "a misspelt key": { "tools.json": json({ defaultPolicyy: "ask" }) },
      "a server with no type": { "tools.json": json({ mcpServers: { crm: { command: "crm" } } }) },
      "an agent with no prompt": { "agent.md": "---\nname: Lead\n---\n" },
      "an unknown rule": { "plugwright.json": json({ rules: { tabs: "off" } }) },
      "content over its token limit": guide("word ".repeat(300), [], { maxPromptTokens: 256 }),
      "content over the implied token limit": guide("word ".repeat(10_001)),
      "a malformed digest": component({ componentDigest: "sha256:abc" }),
      "an alias that a built-in has": component({ componentToolset: { tools: { find: { alias: "web_search" } } } }),
      "one alias for two tools": component({ componentToolset: { tools: { a: { alias: "x" }, b: { alias: "x" } } } }),
    },
    valid: {
      "content within its token limit": guide("a word ".repeat(100), [], { maxPromptTokens: 256 }),
      "a whole digest": component({ componentDigest: `v1:sha256:${"0a".repeat(32)}` }),
      "an alias like a built-in's": component({ componentToolset: { tools: { find: { alias: "crm_web_search" } } } }),
    },
  },
  "process-owner": {
    reported: {
      "a role that two agents have": {
        ...SALES,
        "north/agent.md": SALES["sales/agent.md"].replace("Sam", "Nel"),
        ...withProcess("seller"),
      },
      "an agent in another branch": {
        ...SALES,
        "north/agent.md": agentFile("North"),
        "north/processes/p.process.md": withProcess("sales")["processes/p.process.md"],
      },
    },
    valid: { "a role in another letter case": { ...SALES, ...withProcess("SELLER") } },
  },
  "unknown-participant": {
    reported: {
      "a misspelt role": { ...SALES, ...withProcess("lead", "participants: [sales, seler]") },
      "a name like no agent's": { ...SALES, ...withProcess("lead", "participants: [legal counsel]") },
    },
    valid: {
      "an id, a role and a name": { ...SALES, ...withProcess("lead", "participants: [sales, Seller, sam]") },
      "an agent above the process": {
        ...SALES,
        "sales/processes/p.process.md": withProcess("sales", "participants: [lead]")["processes/p.process.md"],
      },
    },
  },
  "unused-trigger": {
    reported: { "an event": withProcess("lead", "trigger: { type: event, event: order.paid }") },
    valid: {
      "no trigger": withProcess("lead"),
      "a later Ravel": { ...pinned("^0.9", "0.9.0"), ...withProcess("lead", "trigger: { type: event, event: paid }") },
    },
  },
  "unreachable-file": {
    reported: {
      "a name in another letter case": { "Tools.json": grants({ Write: "auto" }) },
      "a process outside its folder": { "p.process.md": withProcess("lead")["processes/p.process.md"] },
      "an agent in a dot-folder": { ".staff/agent.md": agentFile("Staff") },
      "a deleted root agent": { "agent.md": undefined, ...SALES, "tools.json": grants({ Write: "auto" }) },
    },
    valid: { "another tool's notes": { "docs/guides/agent.md": "# How to write an agent\n" } },
  },
  "runtime-version-mismatch": {
    reported: { "an exact version": pinned("0.7.0") },
    valid: { "a later patch": pinned("~0.7.0"), "a range that Ravel does not understand": pinned(">=0.9") },
  },
};
