import { AsyncLocalStorage } from "node:async_hooks";
import { randomUUID } from "node:crypto";
import { setImmediate, setTimeout } from "node:timers/promises";
import type { SavedRequest } from "../../../schemas/calls";
import type { OtherEffect, SeenRequest } from "../../../schemas/try";
import { isKnownRead } from "../../analysis/packages/live-request";
import { meaningOfMethod } from "../../base/http-methods";
import { once } from "../../base/memo";
import { canonical, isWithin, relative } from "../../base/paths";
import { quote } from "../../base/wording";
import { isSameRequest } from "../../model/calls/matching";
import { isThirdParty } from "../../platform/ravel/specifiers";
import { setClock } from "./clock";
import type { EffectListener } from "./effects";
import { savedAnswer, seenAnswer, seenRequest } from "./exchanges";
import type { Gate, Passage } from "./interception";
import type { Conditions, HostEvent, Stop } from "./protocol";
import { seedRandomness } from "./randomness";
import { report } from "./report";

/** How long a finished call's open requests get to be answered. */
const LINGER_MS = 1_000;
/** Taken before a replay replaces it. */
const sleep = setTimeout;
/** Node reads these to import them. */
const MODULE_FILE = /\.[cm]?[jt]sx?$|\/(?:package|tsconfig)\.json$/;

const running = new AsyncLocalStorage<Watch>();
const startingEnv = { ...process.env };

/** Watches one load of a plugin and its call, reports what they do, and stops them where the conditions say. */
export class Watch implements Gate, EffectListener {
  private static latest: Watch | undefined;

  /** Code that was stopped may go on during a later call, and stays stopped. */
  static current(): Watch | undefined {
    const own = running.getStore();
    return own?.stop ? own : Watch.latest;
  }

  /** Set once the call begins. What happens in this temporary folder is no effect. */
  workFolder: string | undefined;
  stop: Stop | undefined;
  private onStop: (stop: Stop) => void = () => undefined;
  readonly stopped = new Promise<Stop>((resolve) => (this.onStop = resolve));
  private readonly unanswered: SavedRequest[];
  private readonly open = new Map<string, { readonly ended: Promise<void>; end(): void }>();
  private readonly noted = new Set<string>();

  private constructor(private readonly conditions: Conditions) {
    this.unanswered = [...(conditions.recording?.requests ?? [])];
  }

  static async start(conditions: Conditions): Promise<Watch> {
    const watch = (Watch.latest = new Watch(conditions));
    await Watch.install();
    const { recording } = conditions;
    if (recording) {
      for (const name of Object.keys(process.env)) Reflect.deleteProperty(process.env, name);
      Object.assign(process.env, startingEnv, recording.env);
      setClock(recording.timeMs);
      seedRandomness(recording.seed);
    }
    return watch;
  }

  private static readonly install = once(async () => {
    const current = (): Watch => Watch.current() as Watch;
    (await import("./interception")).interceptRequests(current);
    (await import("./effects")).watchEffects(current);
    process.env = new Proxy(process.env, {
      get(env, name) {
        if (typeof name === "string" && name in env) current().note({ event: "env", name });
        return Reflect.get(env, name) as unknown;
      },
      set: (env, name, value) => Reflect.set(env, name, value),
    });
  });

  run<T>(work: () => T): T {
    return running.run(this, work);
  }

  report(event: HostEvent): void {
    if (!this.stop && this === Watch.latest) report(event);
  }

  /** A request that the code did not await may be only just starting, or still under way. */
  async settled(): Promise<void> {
    await setImmediate();
    const ended = Promise.all([...this.open.values()].map((each) => each.ended));
    const patience = new AbortController();
    await Promise.race([ended, sleep(LINGER_MS, undefined, { signal: patience.signal })]);
    patience.abort();
  }

  async onRequest(id: string, request: Request): Promise<Passage> {
    let end = (): void => undefined;
    const ended = new Promise<void>((resolve) => (end = resolve));
    this.open.set(id, { ended, end });
    const seen = await seenRequest(request);
    const passage = this.stop ? undefined : this.passageFor(seen);
    if (!passage) end();
    if (passage) {
      this.report({ event: "request", id, request: seen });
      return passage;
    }
    this.stopAt({ held: seen });
    // It never settles, so the code goes no further.
    return new Promise(() => undefined);
  }

  onResponse(id: string, response: Response, isDecoded: boolean): void {
    const add = (request: Partial<SeenRequest>): void => {
      if (this === Watch.latest) report({ event: "request", id, request });
    };
    add({ status: response.status });
    void seenAnswer(response, isDecoded)
      .then(add, () => undefined)
      .finally(() => this.open.get(id)?.end());
  }

  onFailure(id: string, failure: string | undefined): void {
    this.report({ event: "request", id, request: { failure } });
    this.open.get(id)?.end();
  }

  onUndiciRequest(request: SeenRequest): void {
    if (this.stop || !this.maySend(request)) this.refuse({ held: request });
    if (this.isSealed) this.refuse({ refused: `send ${request.method} ${request.url} through the undici package` });
    const omitted = "It was sent through the undici package, so its bodies and its status were not seen.";
    this.report({ event: "request", id: randomUUID(), request: { ...request, omitted } });
  }

  onConnection(address: string): void {
    const summary = `open a connection to ${address}`;
    if (this.stop || this.isSealed) this.refuse({ refused: summary });
    this.note({ event: "effect", effect: { kind: "connection", summary } });
  }

  onFile(path: string, isWrite: boolean): void {
    if (this.workFolder !== undefined && isWithin(this.workFolder, path)) return;
    if (!isWrite && (this.workFolder === undefined || isThirdParty(path) || MODULE_FILE.test(path))) return;
    const folder = canonical(process.cwd());
    const name = quote(isWithin(folder, path) ? relative(folder, path) || "." : path);
    if (isWrite) this.onLocalEffect({ kind: "file-write", summary: `write to ${name}` });
    else this.note({ event: "effect", effect: { kind: "file-read", summary: `read ${name}` } });
  }

  onProgram(summary: string): void {
    this.onLocalEffect({ kind: "program", summary });
  }

  private onLocalEffect(effect: OtherEffect): void {
    if (this.stop || !this.conditions.allowsLocalEffects) this.refuse({ refused: effect.summary, isLocal: true });
    this.note({ event: "effect", effect });
  }

  /** No connection may open that cannot be judged. */
  private get isSealed(): boolean {
    return this.conditions.sends === "known-reads" || this.conditions.recording !== undefined;
  }

  private maySend(request: SeenRequest): boolean {
    const { sends } = this.conditions;
    if (sends === "known-reads") return isKnownRead(request);
    return sends === "all" || meaningOfMethod(request.method)?.mayRead !== false;
  }

  /** Undefined for a request that is held back. */
  private passageFor(request: SeenRequest): Passage | undefined {
    const { recording } = this.conditions;
    if (!this.maySend(request)) return undefined;
    if (!recording) return "send";
    const saved =
      this.unanswered.find((each) => isSameRequest(each, request)) ??
      this.unanswered.find(({ method }) => recording.isLenient && method === request.method);
    if (!saved) return undefined;
    this.unanswered.splice(this.unanswered.indexOf(saved), 1);
    return savedAnswer(saved);
  }

  private note(event: HostEvent): void {
    const key = JSON.stringify(event);
    if (this.noted.has(key)) return;
    this.noted.add(key);
    this.report(event);
  }

  private stopAt(stop: Stop): void {
    this.onStop((this.stop ??= stop));
  }

  private refuse(stop: Stop): never {
    this.stopAt(stop);
    throw new Error(`Plugwright stopped an attempt to ${describeStop(stop)}.`);
  }
}

/** Completes "It tried to …". */
export function describeStop({ held, refused = "" }: Stop): string {
  return held ? `send ${held.method} ${held.url}` : refused;
}
