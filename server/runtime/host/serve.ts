import { describeBytes, LIMITS } from "../../base/limits";
import { nameOf } from "../../base/paths";
import { failureOf } from "./failure";
import { Guard } from "./guard/guard";
import { clearTimers } from "./guard/timers";
import { closeInspector, waitForDebugger } from "./inspector";
import { importPlugin, loadWarnings } from "./loading/loader";
import type { Failure, HostLoad, HostReplies, HostReply, HostRequest } from "./protocol";
import { callIn, faultsOf } from "./ravel/call";
import { contractsOf } from "./ravel/contracts";
import { type LoadedPlugin, pluginFrom } from "./ravel/plugin-shape";
import { report } from "./report";

const exit = process.exit.bind(process);

let exported: unknown;
let loaded: LoadedPlugin | undefined;

/** Answers requests until it is told to exit, or something fails outside a call. */
export function serve(plugin: string): void {
  let hasFailed = false;
  const fail = (failure: Failure): void => {
    if (!hasFailed) report({ failure }, leave);
    hasFailed = true;
  };
  Error.stackTraceLimit = 50;
  process.setSourceMapsEnabled(true);
  process.on("uncaughtException", (error) => {
    // Code that was stopped inside a callback has nobody to catch that.
    if (Guard.current?.stop) return;
    const { error: message, location } = failureOf(error);
    const place = location ? ` (${nameOf(location.file)}:${location.line})` : "";
    report({
      event: "warning",
      text: `Nothing catches this error, which \`ravel serve\` only logs${place}: ${message}`,
    });
  });
  process.on("beforeExit", () => {
    if (!Guard.current?.onIdle()) fail({ error: "The plugin hangs: it awaits something that can never finish." });
  });
  process.on("exit", (code) => {
    fail(failureOf(new Error(`The plugin exited with code ${code}, which would stop Ravel too.`)));
  });

  // Nothing listens while a request is worked on, so that a plugin that hangs leaves Node with nothing to wait for.
  function listen(): void {
    process.once("message", (request: HostRequest) => {
      if (request.kind === "exit") {
        hasFailed = true;
        leave();
        return;
      }
      answer(request, plugin).then(
        (reply) => {
          listen();
          report(reply);
        },
        (error: unknown) => fail(failureOf(error)),
      );
    });
  }
  listen();
}

function leave(): void {
  closeInspector();
  exit();
}

async function answer(request: Exclude<HostRequest, { kind: "exit" }>, plugin: string): Promise<HostReply> {
  let reply: HostReplies[keyof HostReplies];
  if (request.kind === "load") reply = await load(request, plugin);
  else if (!loaded || !Guard.current) throw new Error("No plugin is loaded for a call.");
  else if (request.kind === "check") reply = { faults: await faultsOf(loaded.tools?.[0], request.input) };
  else reply = await callIn(loaded, request, Guard.current);
  if (Buffer.byteLength(JSON.stringify(reply)) > LIMITS.responseBytes)
    throw new Error(`The plugin's answer is over the limit of ${describeBytes(LIMITS.responseBytes)}.`);
  return { reply };
}

async function load(request: HostLoad, path: string): Promise<HostReplies["load"]> {
  if (request.waitsForDebugger) waitForDebugger();
  const guard = request.conditions && new Guard(request.conditions);
  if (!request.keepsModules) {
    clearTimers("all");
    const importing = importPlugin(path).catch((error: unknown) => {
      guard?.notice(error);
      if (!guard?.stop) throw error;
    });
    exported = await Promise.race([importing, ...(guard ? [guard.stopped] : [])]);
  }
  if (guard?.stop) return { stop: guard.stop };
  const { plugin, warnings } = pluginFrom(exported, request);
  loaded = plugin;
  return { ...contractsOf(plugin), warnings: [...loadWarnings(), ...warnings] };
}
