import type { RunProgress, SecretRequest, SourcePlace } from "../../schemas/runs";
import { LIMITS } from "../base/limits";

export interface RunOptions {
  readonly signal?: AbortSignal;
  /** For each provider. */
  readonly timeoutMs?: number;
  /** The Node that runs plugins, in place of the one on the PATH. */
  readonly nodePath?: string;
  /** Called as each provider starts and ends. */
  readonly onProgress?: (progress: RunProgress) => void;
  /** After a cancel, the providers that had ended are still reported and recorded, and the rest count as skipped. */
  readonly keepsFinished?: boolean;
  /** Called one request at a time, before any timeout starts. What it throws becomes that provider's error. */
  readonly secret: (request: SecretRequest) => Promise<string | undefined>;
  /** Runs disabled providers too, so that one can be tested before it is enabled. */
  readonly includeDisabled?: boolean;
  /** With this, a plugin's call waits for a debugger at the `ws:` address that it is told, and has no timeout. */
  readonly onInspector?: (url: string) => void | Promise<void>;
}

/** A fault of a provider, worded for the user and free of secrets. */
export class ProviderError extends Error {
  constructor(
    message: string,
    readonly location?: SourcePlace,
  ) {
    super(message);
  }
}

/** An HTTP server answered with an error status. */
export class HttpRefusal extends ProviderError {
  constructor(
    message: string,
    readonly httpStatus: number,
  ) {
    super(message);
  }
}

export class TimeoutError extends Error {}

/** The longest delay that a timer accepts. */
export const FOREVER_MS = 2 ** 31 - 1;

/** Stops waiting on a cancel or at the timeout. It is for the caller to end the work itself. */
export async function inTime<T>(work: Promise<T>, { signal, timeoutMs = LIMITS.runMs }: RunOptions): Promise<T> {
  let release = (): void => undefined;
  const interrupted = new Promise<never>((_, reject) => {
    const cancel = (): void => reject(signal?.reason as Error);
    const expire = (): void => reject(new TimeoutError(`Timed out after ${timeoutMs / 1000} s.`));
    const timer = setTimeout(expire, Math.min(timeoutMs, FOREVER_MS));
    signal?.addEventListener("abort", cancel);
    if (signal?.aborted) cancel();
    release = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
    };
  });
  return Promise.race([work, interrupted]).finally(release);
}
