/** The child process in which a `plugin.ts` runs. Node loads this same bundle again, in a thread, for its hooks. */
import { register } from "node:module";
import { pathToFileURL } from "node:url";
import { isMainThread, MessageChannel, receiveMessageOnPort } from "node:worker_threads";
import { describeBytes, LIMITS } from "../../base/limits";
import { failureOf } from "./failure";
import type { HookData } from "./hooks";
import type { HostMessage, HostRequest } from "./protocol";
import { report } from "./report";
import { hookRequire } from "./require-hooks";

export { initialize, load, resolve } from "./hooks";

if (isMainThread) process.once("message", (request: HostRequest) => void serve(request));

async function serve(request: HostRequest): Promise<void> {
  const [send, exit] = [process.send?.bind(process), process.exit.bind(process)];
  let hasReplied = false;
  const reply = (plugwright: HostMessage["plugwright"]): void => {
    if (hasReplied) return;
    hasReplied = true;
    send?.({ plugwright } satisfies HostMessage, () => exit());
  };
  const fail = (error: unknown): void => reply(failureOf(error));
  Error.stackTraceLimit = 50;
  process.setSourceMapsEnabled(true);
  process.on("uncaughtException", fail);
  process.on("beforeExit", () => reply({ error: "The plugin hangs: it awaits something that can never finish." }));
  process.on("exit", (code) => fail(new Error(`The plugin exited with code ${code}, which would stop Ravel too.`)));

  try {
    const { offerStandIns } = await import("./stand-ins");
    const { runPlugin } = await import("./run-plugin");
    const standIns = offerStandIns(request.zodMajor);
    const { port1: warnings, port2: fromHooks } = new MessageChannel();
    const data: HookData = { teamFolder: request.teamFolder, standIns: standIns.exportNames, warnings };
    // The hooks for `import` run in a thread of their own, and those for `require` in this one.
    hookRequire(request);
    register(pathToFileURL(__filename), { data, transferList: [warnings] });
    const module = (await import(pathToFileURL(request.path).href)) as { default?: unknown };
    const loaded = await runPlugin(module.default, request);
    if (Buffer.byteLength(JSON.stringify(loaded)) > LIMITS.responseBytes) {
      throw new Error(`The plugin's answer is over the limit of ${describeBytes(LIMITS.responseBytes)}.`);
    }
    for (let next; (next = receiveMessageOnPort(fromHooks));) report({ event: "warning", text: String(next.message) });
    reply({ ...loaded, warnings: [...standIns.warnings(), ...loaded.warnings] });
  } catch (error) {
    fail(error);
  }
}
