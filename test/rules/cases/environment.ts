import { agentFile, json } from "../../support/files";
import { action, tool } from "../../support/plugins";
import { guide, http, stdio, withPlugin, withServer, withTool } from "./support";

const sending = (value, more = { env: ["CRM_KEY"] }) => withServer(http(undefined, { Authorization: value }), more);
const inSales = (files) => ({
  "sales/agent.md": agentFile("Sales"),
  ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`sales/${name}`, text])),
});
const needing = (env) => ({ "tools.json": json({ env: ["KEY"] }), ".env": env });
const reading = (code, keys = '["MODE"]') =>
  withPlugin({ tools: [tool("go", `async (input, ctx) => ${code}`)], more: `env: ${keys}` }, { go: "auto" });

const SECRET = { ".env": "CRM_TOKEN=4f9c2b7e1a\n" };
const REPOSITORY = { ".git/HEAD": "ref: refs/heads/main\n" };

export default {
  "unignored-secrets": {
    reported: {
      "a repository with no rules": { ...SECRET, ...REPOSITORY },
      "a rule for the root alone": { "a/agent.md": agentFile("A"), "a/.env": SECRET[".env"], ".gitignore": "/.env\n" },
      "a rule that a later one undoes": { ...SECRET, ".gitignore": ".env*\r\n!.env\r\n" },
      "a password in a URL": { ".env": "DATABASE=postgres://shop:4f9c2b7e1a@db/shop\n", ...REPOSITORY },
      "Ravel's state": { ".ravel/audit.jsonl": "", ...REPOSITORY },
    },
    valid: {
      "a folder that git does not know": SECRET,
      "settings and empty keys": { ".env": "REGION=eu\nCRM_TOKEN=\n", ...REPOSITORY },
      "a key that is called public": {
        ...SECRET,
        ...REPOSITORY,
        "plugwright.json": json({ env: { CRM_TOKEN: "public" } }),
      },
      "the repository's own exclusions": { ...SECRET, ".git/info/exclude": "*.env\n" },
      "state that ignores itself": { ".ravel/.gitignore": "*\n", ...REPOSITORY },
      "rules after a byte order mark": { ...SECRET, ".ravel/audit.jsonl": "", ".gitignore": "\ufeff.env\n.ravel/\n" },
    },
  },
  "unexpanded-variable": {
    reported: {
      "$KEY in a header": sending("Bearer $CRM_KEY"),
      "${env:KEY} in a header": sending("Bearer ${env:CRM_KEY}"),
      "$KEY in an argument": withServer(stdio("crm", "--region=$REGION")),
      "a default, with the key in the agent's own .env": inSales({
        ...sending("Bearer ${CRM_KEY:-none}"),
        ".env": "CRM_KEY=x\n",
      }),
    },
    valid: {
      "a header from the agent's own .env": inSales({ ...sending("Bearer ${CRM_KEY}"), ".env": "CRM_KEY=x\n" }),
      "a default, with the key in the root .env": {
        ...inSales(sending("Bearer ${CRM_KEY:-none}")),
        ".env": "CRM_KEY=x\n",
      },
      "a script that a shell expands": withServer(stdio("sh", "-c", "crm --key $CRM_KEY")),
      "an OData query": withServer(http("https://crm.example/mcp?$filter=a")),
    },
  },
  "env-undeclared": {
    reported: { "a misspelt key": reading("ctx.env.MODES ?? null"), "a header": sending("Bearer ${CRM_KEY}", {}) },
    valid: { "process.env": reading("process.env.OTHER ?? null") },
  },
  "env-missing": {
    reported: {
      "a key that a tool reads": { ...reading("ctx.env.MODE.trim()"), ".env": "OTHER=1\n" },
      "a key that only a child has": { ...needing("OTHER=1\n"), ...inSales({ ".env": "KEY=1\n" }) },
    },
    valid: {
      "a fallback": { ...reading('ctx.env.MODE ?? "test"'), ".env": "OTHER=1\n" },
      "an empty value": needing("KEY=\n"),
    },
  },
  "misread-env-line": {
    reported: {
      "a comment after quotes": needing('KEY="a # b" # staging\r\nOTHER=1\r\n'),
      "a comment in place of the value": needing("KEY= # fill me in\n"),
      "a value of several lines, whose last looks like a key": needing('KEY="-----BEGIN KEY-----\nc2VjcmV0="\n'),
      "a key that nothing uses": { ".env": "PORT=80 # for the proxy\n" },
    },
    valid: {
      "a # inside quotes": needing('KEY="a # b"\n'),
      "a colour, a fragment and channels": needing("KEY=#fff\nURL=https://a.example/#top\nTO=#sales #ops\n"),
      "a line that is a comment": needing("# KEY=old # staging\nKEY=new\n"),
      "JSON on one line": needing('KEY={"a": 1}\n'),
    },
  },
  "inline-secret": {
    reported: {
      "an argument": withServer(stdio("crm", "--api-key", "sample-credential-0123456789")),
      "a skill's content": guide("Open https://a.example/?token=open-sesame-42"),
    },
    valid: { "a harmless header": withServer(http(undefined, { "X-Api-Version": "2024-01-01" })) },
  },
  "unused-env": {
    reported: { "two of three": reading("ctx.env.MODE ?? null", '["MODE", "A", "B"]') },
    valid: { "a computed key": reading("ctx.env[input.name] ?? null") },
  },
  "process-env": {
    reported: { destructuring: withTool("async () => { const { MODE } = process.env; return { MODE }; }") },
    valid: {
      "an action": withPlugin({
        tools: [tool("go")],
        actions: [action("go", "async () => ({ ok: !process.env.MODE })")],
      }),
    },
  },
};
