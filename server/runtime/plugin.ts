import path from "node:path";
import minVersion from "semver/ranges/min-version";
import validRange from "semver/ranges/valid";
import { isRecord } from "../base/collections";
import { list, messageOf, quote } from "../base/wording";
import { contractChanges } from "../model/contracts/contract-diff";
import { nearestPackage, runtimeAge } from "../model/team/runtime";
import type { Agent, Plugin } from "../model/team/team";
import { portable, refuseDeepTool } from "./contract";
import { processVariables } from "./environment";
import type { CallOutcome, Failure, HostEvent, HostMessage, HostRequest, Loaded } from "./host/protocol";
import { Redactor } from "./redactor";
import { inTime, ProviderError, type RunOptions, TimeoutError } from "./run";
import { secretsAround } from "./secrets";
import { Subprocess } from "./subprocess";

/** The build puts it beside the bundle that this code is in. */
const HOST = path.join(__dirname, "plugin-host.js");
const LONGEST_ERROR = 1_500;

/** The call had begun when the process failed, was cancelled or ran out of time. */
export class InterruptedCall extends ProviderError {
  constructor(readonly outcome: CallOutcome & Failure) {
    super(outcome.error, outcome.location);
  }
}

/** Loads a plugin in a child process as Ravel would. If asked to, it checks an input or makes one call for an agent. */
export async function loadPlugin(
  plugin: Plugin,
  options: RunOptions,
  { call, check }: Pick<HostRequest, "call" | "check"> = {},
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
    check,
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
  const events: HostEvent[] = [];
  let calledAt: number | undefined;
  const onEvent = (event: HostEvent): void => {
    events.push(event);
    if (event.event === "called") calledAt = performance.now();
  };
  let endedAt = 0;
  const reply = await inTime(ask(host, request, onEvent), options)
    .catch((error: unknown): Failure => ({
      error: `${messageOf(error)}${error instanceof TimeoutError && calledAt === undefined ? " The plugin hangs." : ""}`,
    }))
    .finally(() => {
      endedAt = performance.now();
      return host.end();
    });
  if (calledAt === undefined) options.signal?.throwIfAborted();
  const observed = redactor.data({
    memoryWrites: events.flatMap((each) => (each.event === "memory" ? each.write : [])),
    requests: events.flatMap((each) => (each.event === "request" ? each.request : [])),
  });

  const output = host.tail(redactor);
  const printed = output ? [`The plugin printed:\n${output}`] : [];
  if ("error" in reply) {
    const isCancelled = options.signal?.aborted || undefined;
    const error = [isCancelled ? "Cancelled." : redactor.message(reply.error).slice(0, LONGEST_ERROR), ...printed].join(
      "\n",
    );
    if (calledAt === undefined) throw new ProviderError(error, reply.location);
    throw new InterruptedCall({ ...reply, error, isCancelled, observed, durationMs: Math.round(endedAt - calledAt) });
  }
  reply.contract.tools.forEach(refuseDeepTool);
  const { warnings, outcome, inputFaults } = redactor.data(reply);
  const reported = new Set(events.flatMap((each) => (each.event === "warning" ? each.text : [])));
  const unpackaged = packageJson ? [] : ['Ravel needs a package.json with "type": "module" to load this plugin.'];
  return {
    contract: portable(redactor.contract(reply.contract), team.project.root),
    warnings: [...warnings, ...reported, ...redactor.warnings(), ...unseenByModel(reply), ...unpackaged, ...printed],
    writtenContract: portable(redactor.contract(reply.writtenContract), team.project.root),
    inputFaults,
    outcome: outcome && { ...outcome, observed },
  };
}

function unseenByModel({ contract, writtenContract }: Loaded): string[] {
  const tools = new Set(contractChanges(writtenContract, contract).flatMap(({ tool }) => tool ?? []));
  if (tools.size === 0) return [];
  return [
    `With zod 4, Ravel does not give the model the parameter descriptions and bounds of ${list([...tools].map(quote))}. To keep them, import zod from "zod/v3".`,
  ];
}

function ask(host: Subprocess, request: HostRequest, onEvent: (event: HostEvent) => void): Promise<Loaded | Failure> {
  const { child } = host;
  host.capture(child.stdout);
  host.capture(child.stderr);
  return new Promise((resolve, reject) => {
    child.on("message", (message) => {
      if (!isRecord(message) || !("plugwright" in message)) return;
      const { plugwright } = message as unknown as HostMessage;
      if ("event" in plugwright) onEvent(plugwright);
      else resolve(plugwright);
    });
    child.on("error", reject).on("close", () => resolve({ error: `The plugin's process ${host.ending ?? "ended"}.` }));
    child.send(request);
  });
}
