import { onTestFinished } from "vitest";
import { currentDefinitions, publish, remoteStatus } from "../../server/engine/remote";
import { bundle, mcpServer, skill } from "../reports/team";
import { plugwright } from "../support/cli";
import { engineAt } from "../support/engine";
import { folderWith, writeFiles } from "../support/files";
import { KEY, startInstance } from "./stand-in";

export const DELETED = { deletedAt: "2026-01-01T00:00:00Z" };

/** The files sort against the order of their dependencies. */
export const CHAIN = {
  "a.plugin.json": bundle("desk", ["triage", "crm"]),
  "b.plugin.json": skill("triage", ["crm"]),
  "c.plugin.json": mcpServer("crm"),
};

export async function instanceFor(options) {
  const instance = await startInstance(options);
  onTestFinished(instance.close);
  return instance;
}

/** A checkout of these files beside an instance. `remote` runs the built CLI, and the rest run in this process. */
export function checkout(files, instance) {
  const root = folderWith(files);
  const env = { REVO_URL: instance.url, REVO_TOKEN: KEY };
  const inProcess = (run, more = {}) => {
    const engine = engineAt(root);
    const [project] = engine.projects();
    const options = { url: instance.url, urlSource: "REVO_URL", secret: async () => KEY, ...more };
    return run(engine, project, currentDefinitions(project), options);
  };
  const here = {
    ...{ root, env, instance },
    write: (changed) => writeFiles(root, changed),
    remote: (args, more = {}) => plugwright(root, ["remote", ...args], { ...env, ...more }),
    status: async () => (await inProcess(remoteStatus)).plugins,
    states: async () => Object.fromEntries((await here.status()).map(({ id, state }) => [id, state])),
    /** `whileAsking` runs between the plan and the first write. */
    publish: ({ whileAsking, ...options } = {}) =>
      inProcess((...args) => publish(...args, async (plan) => (await whileAsking?.(plan), true)), options),
    /** Publishes, and gives each step as "action id outcome". */
    steps: async (options) =>
      (await here.publish(options)).steps.map(({ action, id, outcome }) => `${action} ${id} ${outcome}`),
  };
  return here;
}

export async function unpublished(files = CHAIN, options) {
  return checkout(files, await instanceFor(options));
}

export async function published(files = CHAIN, options) {
  const here = await unpublished(files, options);
  await here.publish();
  here.instance.takeWrites();
  return here;
}
