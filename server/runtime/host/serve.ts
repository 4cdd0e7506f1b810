import { describeBytes, LIMITS } from "../../base/limits";
import { failureOf } from "./failure";
import { importPlugin, loadWarnings } from "./loader";
import { closeInspector, waitForDebugger } from "./inspector";
import { type LoadedPlugin, pluginFrom } from "./plugin-shape";
import type { Failure, HostLoad, HostReplies, HostReply, HostRequest, Loaded } from "./protocol";
import { report } from "./report";
import { callIn, contractsOf, faultsOf } from "./run-plugin";
import { describeStop, Watch } from "./watch";

const exit = process.exit.bind(process);

let loaded: { readonly plugin: LoadedPlugin; readonly watch: Watch | undefined } | undefined;

/** Answers requests until it is told to exit, or something fails outside a call. */
export function serve(): void {
  let hasFailed = false;
  const fail = (failure: Failure): void => {
    if (!hasFailed) report({ failure }, leave);
    hasFailed = true;
  };
  Error.stackTraceLimit = 50;
  process.setSourceMapsEnabled(true);
  process.on("uncaughtException", (error) => {
    // Code that was stopped inside a callback has nobody to catch that.
    if (!Watch.current()?.stop) fail(failureOf(error));
  });
  process.on("beforeExit", () => fail({ error: "The plugin hangs: it awaits something that can never finish." }));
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
      answer(request).then(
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

async function answer(request: Exclude<HostRequest, { kind: "exit" }>): Promise<HostReply> {
  let reply: HostReplies[keyof HostReplies];
  if (request.kind === "load") reply = await load(request);
  else if (!loaded?.watch) throw new Error("No plugin is loaded for a call.");
  else if (request.kind === "check") reply = { faults: await faultsOf(loaded.plugin.tools?.[0], request.input) };
  else reply = await callIn(loaded.plugin, request, loaded.watch);
  if (Buffer.byteLength(JSON.stringify(reply)) > LIMITS.responseBytes)
    throw new Error(`The plugin's answer is over the limit of ${describeBytes(LIMITS.responseBytes)}.`);
  return { reply };
}

async function load(request: HostLoad): Promise<Loaded> {
  if (request.waitsForDebugger) waitForDebugger();
  const watch = request.conditions && (await Watch.start(request.conditions));
  const importing = watch ? watch.run(() => importPlugin(request)) : importPlugin(request);
  const exported = await Promise.race([importing, ...(watch ? [watch.stopped] : [])]).catch((error: unknown) => {
    if (!watch?.stop) throw error;
  });
  if (watch?.stop) {
    const advice =
      watch.stop.isLocal && !request.conditions?.recording
        ? " A dry run cannot hold that back. To let it happen, allow writes as well."
        : "";
    throw new Error(`While it loaded, the plugin tried to ${describeStop(watch.stop)}, and was stopped.${advice}`);
  }
  const { plugin, warnings } = pluginFrom(exported, request);
  loaded = { plugin, watch };
  return { ...(await contractsOf(plugin)), warnings: [...loadWarnings(), ...warnings] };
}
