import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";

export const PACKAGE_JSON = `{ "name": "team", "type": "module", "dependencies": { "@runravel/ravel": "^0.7.0" } }\n`;

export const agentFile = (name = "Lead") => `---\nname: ${name}\n---\nDo the work.\n`;

export const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

/** A `tools.json` with these policies by tool name, and any further keys. */
export const grants = (policies, more = {}) =>
  json({ ...more, tools: Object.entries(policies).map(([name, policy]) => ({ name, policy })) });

export const skill = (id, pluginIds = [], more = {}) =>
  json({ id, name: id, kind: "skill", skill: { content: "Help.", pluginIds }, ...more });

/** The files, inside a valid team with one agent. A file given as `undefined` is left out. */
export const team = (files = {}) => ({ "package.json": PACKAGE_JSON, "agent.md": agentFile(), ...files });

/** Writes the files to a new folder, which is removed when the test ends. */
export function folderWith(files, prefix = "plugwright-") {
  const root = realpathSync(mkdtempSync(path.join(tmpdir(), prefix)));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  writeFiles(root, files);
  return root;
}

export function writeFiles(root, files) {
  for (const [name, text] of Object.entries(files)) {
    if (text === undefined) continue;
    mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    writeFileSync(path.join(root, name), text);
  }
}
