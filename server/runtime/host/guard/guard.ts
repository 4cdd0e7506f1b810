import { syncBuiltinESMExports } from "node:module";
import type { SavedRequest } from "../../../../schemas/calls";
import type { OtherEffect, SeenRequest } from "../../../../schemas/try";
import { whyItReads } from "../../../analysis/requests/reading";
import { LIMITS } from "../../../base/limits";
import { once } from "../../../base/memo";
import { canonical, isWithin, relative } from "../../../base/paths";
import { quote } from "../../../base/wording";
import { isThirdParty } from "../../../platform/ravel/specifiers";
import type { Variables } from "../../processes/environment";
import { failureOf, isCalledByPackage } from "../failure";
import { type Conditions, type HostEvent, type Stop } from "../protocol";
import { report } from "../report";
import { setClock } from "./clock";
import { watchFiles } from "./files";
import { type Admission, type Gate, openGateway } from "./gateway";
import { watchPrograms } from "./programs";
import { seedRandomness } from "./randomness";
import { SavedAnswers } from "./saved-answers";
import { type Line, watchSockets } from "./sockets";
import { clearTimers, finishLateWork, markTimersOld, realSetTimeout, watchTimers } from "./timers";
import { watchVariables } from "./variables";

/** Node reads these to import them. */
const MODULE_FILE = /\.[cm]?[jt]sx?$|\/(?:package|tsconfig)\.json$/;
const REFUSAL = "Plugwright held back an attempt to";
const IDLE_POLL_MS = 20;
const LEFT_UNDONE = {
  timer: "left a timer running",
  work: "still had a connection open, or other work under way,",
};

const startingEnv = { ...process.env };
const lines = new Set<Line>();
let requestsSoFar = 0;

/**
 * Stands between one call of a plugin and the world, from the plugin's load until its process has nothing left to do.
 * It reports what the code does, and stops whatever the conditions do not allow. Node's permission model stands behind it.
 */
export class Guard implements Gate {
  /** Undefined in a test or a sync. */
  static current: Guard | undefined;

  stop: Stop | undefined;
  private onStop: () => void = () => undefined;
  readonly stopped = new Promise<void>((resolve) => (this.onStop = resolve));
  private phase: "loading" | "calling" | "returned" = "loading";
  private onceIdle: (() => void) | undefined;
  private idleMs = 0;
  private readonly answers: SavedAnswers | undefined;
  private readonly heldBack = new Set<string>();
  private readonly noted = new Set<string>();

  constructor(readonly conditions: Conditions) {
    Guard.current = this;
    Guard.install();
    const { recording } = conditions;
    if (!recording) return;
    this.answers = new SavedAnswers(recording);
    for (const name of Object.keys(process.env)) Reflect.deleteProperty(process.env, name);
    Object.assign(process.env, startingEnv, recording.env);
    setClock(recording.timeMs, recording.drift?.perReadMs);
    seedRandomness(recording.seed);
  }

  private static readonly install = once(() => {
    const current = (): Guard => Guard.current as Guard;
    const gateway = once(() => openGateway(current));
    watchTimers();
    watchFiles((path, isWrite) => current().onFile(path, isWrite));
    watchPrograms((attempt) => current().onProgram(attempt));
    watchSockets({
      onHttpLine(line) {
        lines.add(line);
        line.client.once("close", () => lines.delete(line));
        gateway()(line);
      },
      onOtherSocket(attempt) {
        if (!current().mayOpen(attempt)) throw refusal(attempt);
      },
    });
    syncBuiltinESMExports();
    process.env = watchVariables(process.env, (name, isCopied) => current().note({ event: "env", name, isCopied }));
  });

  /** Code of an earlier call may still be going on. */
  get isCurrent(): boolean {
    return this === Guard.current;
  }

  /** The variables that a tool gets, of which only those that it reads count as its own. */
  watched<T extends Variables>(variables: T): T {
    return watchVariables(variables, (name) => {
      if (name in variables) this.note({ event: "env", name, isCopied: false });
    });
  }

  beginCall(): void {
    this.phase = "calling";
    markTimersOld();
  }

  /** Waits for the work that the call did not await, which the guard judges like the rest. */
  async endCall(): Promise<void> {
    this.phase = "returned";
    if (this.stop) clearTimers("of this call");
    const idle = (): Promise<void> => new Promise((resolve) => setImmediate(() => (this.onceIdle = resolve)));
    const skipsWaits = this.answers !== undefined || this.stop !== undefined;
    const undone = await finishLateWork(idle, skipsWaits);
    this.onceIdle = undefined;
    if (undone === "work") await closeLines();
    if (undone === undefined || this.stop) return;
    const seconds = LIMITS.lateWorkMs / 1000;
    const text = `The call ${LEFT_UNDONE[undone]} ${seconds} s after it returned. That was ended here, so what it would go on to do under Ravel was not seen.`;
    report({ event: "warning", text });
  }

  /** Node has nothing to wait for. False if the plugin will never go on. */
  onIdle(): boolean {
    if (this.answers?.release()) return true;
    if (this.onceIdle) {
      this.onceIdle();
      this.onceIdle = undefined;
      return true;
    }
    // Under Ravel the process stays alive, so a timer that does not keep it alive still fires.
    this.idleMs += IDLE_POLL_MS;
    if (this.phase === "loading" || this.idleMs > LIMITS.lateWorkMs) return false;
    realSetTimeout(() => undefined, IDLE_POLL_MS);
    return true;
  }

  admit(request: SeenRequest, address: string): Admission | undefined {
    const { sends, routes } = this.conditions;
    const reads = whyItReads({ ...request, url: address }, routes) !== undefined;
    const maySend = reads || sends === "all";
    const saved = request.omitted ? undefined : this.answers?.find(request);
    const isAdmitted = this.answers ? saved !== undefined && (maySend || wasSent(saved)) : maySend;
    if (this.stop || !isAdmitted) {
      this.stopAt({ held: { ...request, mayWrite: !reads || undefined } });
      return undefined;
    }
    const id = requestsSoFar++;
    const record = (part: Partial<SeenRequest>): void => {
      if (this.isCurrent) report({ event: "request", id, request: part });
    };
    record({ ...request, isLate: this.phase === "returned" || undefined, mayWrite: !reads || undefined });
    const answered = saved && this.answers?.inTurn(saved);
    void answered?.then(({ status, failure, response, abandoned }) => record({ status, failure, response, abandoned }));
    return { saved: answered, record };
  }

  admitUpgrade(request: SeenRequest): boolean {
    if (this.conditions.sends === "reads" && !this.answers) this.stopAt({ held: { ...request, mayWrite: true } });
    return this.mayOpen(`open a ${request.headers?.upgrade} connection to ${request.url}`);
  }

  admitConnection(address: string): boolean {
    return this.mayOpen(`open a connection to ${address}`);
  }

  /**
   * Stops the call if this error comes from a refusal, by the guard or by Node's permission model, that the code did
   * not cope with.
   */
  notice(error: unknown): void {
    const { code, resource, permission } = Object(error) as Record<string, string | undefined>;
    const { error: message, causes = [] } = failureOf(error);
    const attempt = [...this.heldBack].find((each) => [message, ...causes].join().includes(`${REFUSAL} ${each}`));
    const denied = code === "ERR_ACCESS_DENIED" ? `use ${quote(resource || permission || message)}` : undefined;
    const refused = attempt ?? denied;
    if (refused !== undefined) this.stopAt({ refused, isLocal: true });
  }

  private mayOpen(attempt: string): boolean {
    if (this.conditions.sends !== "all" || this.answers) this.stopAt({ refused: attempt });
    if (!this.stop) this.note({ event: "effect", effect: { kind: "connection", summary: attempt } });
    return !this.stop;
  }

  private onFile(path: string, isWrite: boolean): void {
    if (Object.values(this.conditions.scratch).some((folder) => isWithin(folder, path))) return;
    if (!isWrite && (isThirdParty(path) || MODULE_FILE.test(path))) return;
    const folder = canonical(process.cwd());
    const name = quote(isWithin(folder, path) ? relative(folder, path) || "." : path);
    if (isWrite) this.onLocalEffect({ kind: "file-write", summary: `write to ${name}` });
    else this.note({ event: "effect", effect: { kind: "file-read", summary: `read ${name}`, path } });
  }

  /** Packages often try a program or an addon and do without it, as Stripe does with `uname`, so the call goes on. */
  private onProgram(attempt: string): void {
    if (!this.conditions.allowsLocalEffects && isCalledByPackage()) {
      this.heldBack.add(attempt);
      this.note({ event: "held-back", attempt });
      throw refusal(attempt);
    }
    this.onLocalEffect({ kind: "program", summary: attempt });
  }

  private onLocalEffect(effect: OtherEffect): void {
    if (!this.conditions.allowsLocalEffects) this.stopAt({ refused: effect.summary, isLocal: true });
    if (this.stop) throw refusal(effect.summary);
    this.note({ event: "effect", effect });
  }

  private note(event: HostEvent): void {
    const key = JSON.stringify(event);
    if (this.noted.has(key)) return;
    this.noted.add(key);
    report(event);
  }

  private stopAt(stop: Stop): void {
    this.stop ??= { ...stop, isLate: this.phase === "returned" || undefined };
    this.onStop();
  }
}

/** A dry run's last request is saved with no sign of an answer. */
function wasSent({ status, failure, abandoned }: SavedRequest): boolean {
  return (status ?? failure ?? abandoned) !== undefined;
}

function refusal(attempt: string): Error {
  return Object.assign(new Error(`${REFUSAL} ${attempt}.`), { code: "EACCES" });
}

/** Each answer that is still arriving is recorded as far as it came. */
async function closeLines(): Promise<void> {
  for (const { server } of lines) server.destroy();
  await new Promise((resolve) => realSetTimeout(resolve, IDLE_POLL_MS));
}
