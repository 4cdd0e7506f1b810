import { expect, test } from "vitest";
import { plugwright } from "../support/cli";
import { json } from "../support/files";
import { plugin } from "../support/plugins";
import { httpServer, LOCK, mcpTool, project, scripted } from "./support";

const VARIABLES = {
  PGPASSWORD: "sunshine",
  PASSPHRASE: "correct horse battery staple",
  ALERTS: "https://hooks.example/services/T0/B0/qwertyuiopasdfgh",
  STORE: "Server=db;User Id=sa;Password=tigerlily",
};
const ENV = `${Object.entries(VARIABLES)
  .map(([name, value]) => `${name}=${value}\n`)
  .join("")}MODEL=claude-sonnet-4-5\n`;
const ECHO = Object.values(VARIABLES).join(" and ");
const LEAK = /sunshine|horse|qwerty|tigerlily|marigold/;

/** All that a sync shows or stores, and the findings that follow from it. */
async function traces({ root, stored }, env) {
  const outputs = [];
  for (const command of ["sync", "sync --format json", "check --format sarif"]) {
    const { stdout, stderr } = await plugwright(root, command.split(" "), env);
    outputs.push(stdout + stderr);
  }
  const all = [...outputs, stored()];
  expect(all.join("\n")).not.toMatch(LEAK);
  return all;
}

test("credentials that a server repeats stay out of every report and file, and a model's name stays in", async () => {
  const ask = mcpTool("ask", {
    description: `Uses ${ECHO}.`,
    inputSchema: {
      type: "object",
      properties: { model: { enum: ["claude-sonnet-4-5", "other"] }, store: { default: VARIABLES.STORE } },
    },
  });
  const made = scripted({ tools: [ask], instructions: ECHO, stdout: ECHO }, { files: { ".env": ENV } });
  await traces(made);
  expect(made.read(LOCK)).toMatch(/Uses \[redacted\].*"claude-sonnet-4-5"/s);

  made.rescript({ tools: [ask, { ...ask, name: "more" }] });
  expect((await traces(made))[0]).toContain("Uses [redacted]");

  made.rescript({ stderr: `Log: ${ECHO}`, errors: { "tools/list": { code: 1, message: `Refused ${ECHO}` } } });
  for (const trace of await traces(made)) expect(trace).toContain("Refused [redacted]");
});

test("so do those that a plugin prints or throws", async () => {
  const before =
    "const all = [process.env.PGPASSWORD, process.env.PASSPHRASE, process.env.ALERTS, process.env.STORE];\nconsole.log(all);\nif (all[0]) throw new Error(`Refused ${all}`);";
  for (const trace of await traces(project({ ".env": ENV, "plugin.ts": plugin({ before }) })))
    expect(trace).toContain("Refused [redacted]");
});

test.each(["tools.json", "a definition"])(
  "so does a token that was pasted with a trailing space, for %s",
  async (kind) => {
    const { origin: url } = await httpServer(({ headers, body }, response) => {
      const error = { code: 1, message: `Refused ${headers.authorization.split(" ")[1]}.` };
      response.writeHead(200, { "content-type": "application/json" });
      response.end(JSON.stringify({ jsonrpc: "2.0", id: body?.id, error }));
    });
    const crm = { type: "http", url, headers: { Authorization: "Bearer ${CRM}" } };
    const mcpServer = { url, transport: "streamable_http", authMode: "bearer", bearerSecretId: "crm" };
    const files =
      kind === "tools.json"
        ? { "tools.json": json({ mcpServers: { crm } }) }
        : { "crm.plugin.json": json({ id: "crm", name: "crm", kind: "mcp_server", mcpServer }) };
    for (const trace of await traces(project(files), { CRM: "marigold ", PLUGWRIGHT_SECRET_CRM: "marigold " }))
      expect(trace).toContain("Refused [redacted]");
  },
);
