import { agentFile, grants, json } from "../../support/files";
import { action, plugin, tool } from "../../support/plugins";
import { EXAMPLE_CONTRACT, exampleServerWith, lockWith } from "../../../server/rules/support/synced";
import { DELETE, doing, http, WRITE, withPlugin, withServer, withTool } from "./support";

const WRITES = 'safety: { mutationIntent: "write" }';
const pair = (policy, work, handler?, more?) =>
  withPlugin({ tools: [tool("go", handler, more)], actions: [action("go", work)] }, { go: policy });
const taking = (type, use) =>
  withPlugin(
    {
      before: 'import { z } from "zod";',
      tools: [
        `{ name: "go", description: "A tool.", schema: { n: ${type}, note: z.string() }, handler: async () => 1 }`,
      ],
      actions: [action("go", doing(`await ctx.memory.set(ctx.teamScope, "k", String(${use}));`))],
    },
    { go: "ask" },
  );

export default {
  "action-result": {
    reported: { "no return": pair("ask", `async (input, ctx) => { ${WRITE} }`) },
    valid: { "a failure": pair("ask", 'async () => ({ ok: false, error: "No." })') },
  },
  "missing-action": {
    reported: {
      "a grant with no policy": { ...withTool(undefined), "tools.json": json({ tools: [{ name: "go" }] }) },
      "a tool that may not run unattended": withTool(doing(DELETE), "ask"),
      "the shell": { "tools.json": grants({ Bash: "ask" }) },
      "a server's tools by default": { ...exampleServerWith({ defaultPolicy: "ask" }), ...lockWith(EXAMPLE_CONTRACT) },
    },
    valid: {
      "an office tool": { "tools.json": grants({ send_email: "ask" }) },
      "an action in another plugin": {
        ...withTool(undefined, "ask"),
        "a/agent.md": agentFile("A"),
        "a/plugin.ts": plugin({ name: "a", actions: [action("go")] }),
      },
    },
  },
  "action-conflict": {
    reported: {
      "an office action's name": withPlugin({ actions: [action("send_email")] }),
      "two in one plugin": withPlugin({ tools: [tool("go")], actions: [action("go"), action("go", doing(WRITE))] }),
    },
    valid: {
      "the very same action in two plugins": {
        ...pair("ask", doing(WRITE)),
        "a/agent.md": agentFile("A"),
        "a/plugin.ts": 'import shop from "../plugin.js";\nexport default { ...shop, name: "a" };\n',
      },
    },
  },
  "unused-action": {
    reported: { "a name like no tool's": withPlugin({ tools: [tool("go")], actions: [action("archive")] }) },
    valid: {
      "an action for a built-in": withPlugin({ actions: [action("Write")] }, { Write: "ask" }),
      "a server that was never synced": { ...withPlugin({ actions: [action("archive")] }), ...withServer(http()) },
    },
  },
  "bypassed-action": {
    reported: { "an action that writes": pair("auto", doing(WRITE)) },
    valid: { "a handler that does the work too": pair("auto", doing(WRITE), doing(WRITE)) },
  },
  "empty-action": {
    reported: {
      "an action that only reads": pair("ask", doing('await ctx.memory.get(ctx.teamScope, "k");'), undefined, WRITES),
    },
    valid: { "a tool that is denied": pair("deny", undefined, undefined, WRITES) },
  },
  "unchecked-action-input": {
    reported: { "a default": taking("z.number().default(1)", "input.n") },
    valid: { "a field that has no bounds": taking("z.number().max(5)", "input.note") },
  },
};
