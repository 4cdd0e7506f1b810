import path from "node:path";
import minVersion from "semver/ranges/min-version";
import validRange from "semver/ranges/valid";
import { isRecord } from "../../base/collections";
import { messageOf } from "../../base/wording";
import { nearestPackage } from "../../model/team/runtime";
import type { Plugin } from "../../model/team/team";
import type { DebuggerRelay } from "./debugger-relay";
import type { Variables } from "../processes/environment";
import type {
  Failure,
  HostEvent,
  HostMessage,
  HostReplies,
  HostReply,
  HostRequest,
  HostSetup,
  Scratch,
} from "../host/protocol";
import type { Redactor } from "../masking/redactor";
import { flagsFor, hooksNeedThread, type NodeRuntime } from "./node";
import { inTime, type RunOptions, TimeoutError } from "../run";
import { Subprocess } from "../processes/subprocess";

/** The build puts it beside the bundle that this code is in. */
const HOST = path.join(__dirname, "plugin-host.js");
/** Node itself prints these while it is debugged. */
const INSPECTOR_LINES =
  /^(?:Debugger (?:listening on|attached|ending on)|For help, see: https:\/\/nodejs\.org|Starting inspector on|Waiting for the debugger).*\n?/gm;

/** The child process in which one plugin runs. Nothing that it says is redacted yet. */
export class PluginProcess {
  /** What it has reported since the last load. */
  events: HostEvent[] = [];
  /** It was ended because its debugger stopped. */
  wasLeftByDebugger = false;
  private readonly subprocess: Subprocess;
  private ending: Promise<void> | undefined;
  private lastFailure: HostReply | undefined;
  private relay: Promise<DebuggerRelay> | undefined;
  private onMessage: (message: HostMessage["plugwright"]) => void = () => undefined;

  /** With `confinedTo`, Node lets it write only there, and start nothing. */
  constructor(node: NodeRuntime, plugin: Plugin, env: Variables, confinedTo?: Scratch) {
    const teamFolder = plugin.team.folder;
    const setup: HostSetup = {
      path: plugin.path,
      teamFolder,
      hooksNeedThread: hooksNeedThread(node),
      zodMajor: zodMajorOf(plugin),
    };
    this.subprocess = new Subprocess(node.path, [...flagsFor(node, confinedTo), HOST, JSON.stringify(setup)], {
      cwd: teamFolder,
      env: { ...env, ELECTRON_RUN_AS_NODE: "1" },
      stdio: ["ignore", "pipe", "pipe", "ipc"],
    });
    const { child } = this.subprocess;
    this.subprocess.capture(child.stdout);
    this.subprocess.capture(child.stderr);
    const fail = (error: string): void => this.onMessage((this.lastFailure = { failure: { error } }));
    child.on("error", (error) => fail(messageOf(error)));
    child.on("close", () => {
      const stopped = "The debugger was stopped, which ended the call.";
      fail(this.wasLeftByDebugger ? stopped : `The plugin's process ${this.subprocess.ending ?? "ended"}.`);
    });
    child.on("message", (message) => {
      if (isRecord(message) && "plugwright" in message) this.onMessage((message as unknown as HostMessage).plugwright);
    });
  }

  get isUsable(): boolean {
    return this.ending === undefined && this.subprocess.child.connected;
  }

  /** After a failure, a cancel or a timeout the process is gone. */
  async ask<Request extends Exclude<HostRequest, { kind: "exit" }>>(
    request: Request,
    options: RunOptions,
  ): Promise<{ reply: HostReplies[Request["kind"]] } | { failure: Failure }> {
    if (request.kind === "load") this.events = [];
    const replied = new Promise<HostReply>((resolve, reject) => {
      this.onMessage = (message) => {
        if ("event" in message) this.events.push(message);
        else resolve(message);
        if ("event" in message && message.event === "inspector")
          this.offerToDebugger(message.url, options).catch(reject);
      };
      // It may have ended before it was asked anything.
      if (this.lastFailure) resolve(this.lastFailure);
      else this.subprocess.child.send(request);
    });
    const answer = await inTime(replied, options).catch((error: unknown): HostReply => {
      const hangs = error instanceof TimeoutError && request.kind !== "call";
      return { failure: { error: `${messageOf(error)}${hangs ? " The plugin hangs." : ""}` } };
    });
    if ("reply" in answer) return answer as { reply: HostReplies[Request["kind"]] };
    // Code that is cancelled, or waits at a breakpoint, must not go on while it is asked to leave.
    if (this.relay || options.signal?.aborted) this.subprocess.child.kill("SIGKILL");
    await this.end();
    return answer;
  }

  /** It is whole only once the process has ended. */
  printed(redactor: Redactor): string[] {
    const output = this.subprocess.tail(redactor).replace(INSPECTOR_LINES, "").trim();
    return output ? [`The plugin printed:\n${output}`] : [];
  }

  end(): Promise<void> {
    if (this.isUsable) this.subprocess.child.send({ kind: "exit" } satisfies HostRequest, () => undefined);
    return (this.ending ??= this.subprocess.end().then(async () => (await this.relay)?.close()));
  }

  private async offerToDebugger(url: string, { onInspector }: RunOptions): Promise<void> {
    const onLeave = (): void => {
      this.wasLeftByDebugger = this.isUsable;
      this.subprocess.child.kill("SIGKILL");
    };
    this.relay = import("./debugger-relay").then(({ relayDebugger }) => relayDebugger(url, onLeave));
    await onInspector?.((await this.relay).url);
  }
}

/** A team that names no zod of its own gets Ravel's. */
function zodMajorOf({ team, owner }: Plugin): 3 | 4 {
  const packageJson = nearestPackage(team.project.sources, owner.folder)?.root;
  const named = ["dependencies", "devDependencies"].map((key) => packageJson?.get(key).get("zod").text()?.value);
  const range = validRange(named.find(Boolean));
  return range && (minVersion(range)?.major ?? 0) >= 4 ? 4 : 3;
}
