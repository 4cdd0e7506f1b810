import path from "node:path";
import minVersion from "semver/ranges/min-version";
import validRange from "semver/ranges/valid";
import { isRecord } from "../base/collections";
import { messageOf } from "../base/wording";
import { nearestPackage, runtimeAge } from "../model/team/runtime";
import type { Agent, Plugin } from "../model/team/team";
import { portable, refuseDeepTool } from "./contract";
import { processVariables } from "./environment";
import type { Failure, HostCall, HostMessage, HostRequest, Loaded } from "./host/protocol";
import { Redactor } from "./redactor";
import { inTime, ProviderError, type RunOptions, TimeoutError } from "./run";
import { secretsAround } from "./secrets";
import { Subprocess } from "./subprocess";

/** The build puts it beside the bundle that this code is in. */
const HOST = path.join(__dirname, "plugin-host.js");
const LONGEST_ERROR = 1_500;

/** Loads a plugin in a child process as Ravel would, and makes one call for an agent if asked to. */
export async function loadPlugin(
  plugin: Plugin,
  options: RunOptions,
  call?: HostCall,
  caller: Agent = plugin.owner,
): Promise<Loaded> {
  const { team } = plugin;
  const packageJson = nearestPackage(team.project.sources, plugin.owner.folder)?.root;
  if (packageJson && packageJson.get("type").value !== "module") {
    throw new ProviderError('Ravel skips this plugin: the nearest package.json lacks "type": "module".');
  }
  const zodRange = validRange(
    ["dependencies", "devDependencies"].map((key) => packageJson?.get(key).get("zod").text()?.value).find(Boolean),
  );
  const request: HostRequest = {
    path: plugin.path,
    teamFolder: team.folder,
    // A team that names no zod of its own gets Ravel's.
    zodMajor: zodRange && (minVersion(zodRange)?.major ?? 0) >= 4 ? 4 : 3,
    refusesWebsiteForms: runtimeAge(team) === "known",
    onlyTool: call?.name ?? options.onlyTool,
    call,
  };
  const redactor = new Redactor(
    secretsAround(
      caller,
      plugin.facts.env.items.map(({ value }) => value),
    ),
  );
  const host = new Subprocess(process.execPath, [HOST], {
    cwd: team.folder,
    env: { ...processVariables(team), ELECTRON_RUN_AS_NODE: "1" },
    stdio: ["ignore", "pipe", "pipe", "ipc"],
  });
  const reply = await inTime(ask(host, request), options)
    .catch((error: unknown): Failure => ({
      error: `${messageOf(error)}${error instanceof TimeoutError ? " The plugin hangs." : ""}`,
    }))
    .finally(() => host.end());
  options.signal?.throwIfAborted();

  const output = host.tail(redactor);
  const printed = output ? [`The plugin printed:\n${output}`] : [];
  if ("error" in reply) {
    throw new ProviderError(
      [redactor.message(reply.error).slice(0, LONGEST_ERROR), ...printed].join("\n"),
      reply.location,
    );
  }
  reply.contract.tools.forEach(refuseDeepTool);
  const { warnings, outcome } = redactor.data(reply);
  const unpackaged = packageJson ? [] : ['Ravel needs a package.json with "type": "module" to load this plugin.'];
  return {
    contract: portable(redactor.contract(reply.contract), team.project.root),
    warnings: [...warnings, ...redactor.warnings(), ...unpackaged, ...printed],
    outcome,
  };
}

function ask(host: Subprocess, request: HostRequest): Promise<Loaded | Failure> {
  const { child } = host;
  host.capture(child.stdout);
  host.capture(child.stderr);
  return new Promise((resolve, reject) => {
    child.on("message", (message) => {
      if (isRecord(message) && "plugwright" in message) resolve((message as unknown as HostMessage).plugwright);
    });
    child.on("error", reject).on("close", () => resolve({ error: `The plugin's process ${host.ending ?? "ended"}.` }));
    child.send(request);
  });
}
