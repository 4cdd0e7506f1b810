/** Plays the editor's part in the lifecycle commands. */
import { readFileSync } from "node:fs";
import path from "node:path";
import { digestOf } from "../../server/model/contracts/providers";
import { ISSUE_GET, REPO_DELETE, writeDesk } from "./desk";
import { applyEdit } from "./edits";
import { folderWith, json, writeFiles } from "./files";
import { startServer } from "./lsp";

/** Asks for a change, applies it, and returns the proposal with the names of its `files`. */
export async function change(server, method, params) {
  const proposal = await server.request(`plugwright/${method}`, params);
  return { ...proposal, files: await applyEdit(server, proposal.edit) };
}

export const setActivity = (server, verb, provider, more = {}) =>
  change(server, "setActivity", { verb, target: { provider }, ...more });

export const offered = (server, provider, agent) =>
  server.request("plugwright/offers", { provider, agent: path.join(server.root, agent) });

/** Accepts the policies that are offered. */
export const attach = async (server, provider, agent) =>
  change(server, "attach", {
    target: { provider, agent: path.join(server.root, agent) },
    policies: await offered(server, provider, agent),
  });

export const codes = async (server) => (await server.diagnostics()).map(({ code }) => code);

export const grantsIn = (server, name) =>
  JSON.parse(server.text(name)).tools.map(({ name, policy }) => `${name} ${policy}`);

/** The desk, synced, whose tracker has a reading and a destructive tool. */
export function syncedDesk() {
  const root = folderWith({});
  writeDesk(root);
  const { tracker } = JSON.parse(readFileSync(path.join(root, "support/tools.json"), "utf8")).mcpServers;
  const entry = { fingerprint: digestOf(tracker), contract: { tools: [ISSUE_GET, REPO_DELETE] } };
  writeFiles(root, { "plugwright.lock.json": json({ version: 1, providers: { "support:tracker": entry } }) });
  return startServer({}, { root });
}
