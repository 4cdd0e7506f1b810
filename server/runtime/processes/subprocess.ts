import type { ChildProcess, SpawnOptions } from "node:child_process";
import type { Readable } from "node:stream";
import { setTimeout as delay } from "node:timers/promises";
import spawn from "cross-spawn";
import treeKill from "tree-kill";
import { outputTail } from "./output-tail";
import type { Redactor } from "../masking/redactor";
import { orphansOf } from "./windows-orphans";

const IS_WINDOWS = process.platform === "win32";
/** How long a process gets to leave after its input closes, and again after SIGTERM. */
const GRACE_MS = 500;
const KEPT_CHARACTERS = 32_000;

/** A child process that is ended together with everything that it started. */
export class Subprocess {
  readonly child: ChildProcess;
  private readonly closed: Promise<unknown>;
  private readonly watchdog: ChildProcess | undefined;
  private readonly startedAt = Date.now();
  private exitedAt: number | undefined;
  private output = "";

  constructor(command: string, args: readonly string[], options: SpawnOptions) {
    // Its own process group still holds the children of a wrapper that has already gone.
    this.child = spawn(command, args, { ...options, detached: !IS_WINDOWS, windowsHide: true });
    this.closed = new Promise((resolve) => this.child.once("close", resolve));
    this.child.once("exit", () => (this.exitedAt = Date.now()));
    this.watchdog = IS_WINDOWS || this.child.pid === undefined ? undefined : watchOver(this.child.pid);
  }

  /** Drains a stream, keeping only its end. */
  capture(stream: Readable | null): void {
    stream?.setEncoding("utf8").on("data", (text: string) => this.remember(text));
  }

  remember(text: string): void {
    this.output = (this.output + text).slice(-KEPT_CHARACTERS);
  }

  /** The last lines that were captured. They are cut only after redaction, which a cut secret would escape. */
  tail(redactor: Redactor): string {
    const redacted = redactor.message(this.output);
    // The start of a full buffer may be the rest of a secret.
    return outputTail(this.output.length < KEPT_CHARACTERS ? redacted : redacted.slice(redacted.length / 2));
  }

  /** Such as "exited with code 3". Undefined while it runs. */
  get ending(): string | undefined {
    const { exitCode, signalCode } = this.child;
    if (signalCode !== null) return `was ended by ${signalCode}`;
    return exitCode === null ? undefined : `exited with code ${exitCode}`;
  }

  async end(): Promise<void> {
    const { pid, stdin, stdout, stderr } = this.child;
    if (pid === undefined) return;
    if (IS_WINDOWS) {
      const { startedAt, exitedAt } = this;
      // Where PowerShell is barred, the closing of its input below is all that tells an orphan to leave.
      const roots = exitedAt === undefined ? [pid] : await orphansOf({ pid, startedAt, exitedAt }).catch(() => []);
      await Promise.all(roots.map((root) => new Promise((resolve) => treeKill(root, resolve))));
    } else {
      stdin?.end();
      for (const signal of ["SIGTERM", "SIGKILL"] as const) {
        await this.grace();
        signalGroup(pid, signal);
      }
    }
    await this.grace();
    this.watchdog?.kill("SIGKILL");
    for (const stream of [stdin, stdout, stderr]) stream?.destroy();
  }

  private grace(): Promise<unknown> {
    return Promise.race([this.closed, delay(GRACE_MS, undefined, { ref: false })]);
  }
}

/** Ends the group if we are killed before we can: our death closes the pipe that this shell waits on. */
function watchOver(group: number): ChildProcess {
  return spawn("/bin/sh", ["-c", `read line; kill -s KILL -- -${group}`], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  }).on("error", () => undefined);
}

function signalGroup(group: number, signal: NodeJS.Signals): void {
  try {
    process.kill(-group, signal);
  } catch {
    // Every member has left.
  }
}
