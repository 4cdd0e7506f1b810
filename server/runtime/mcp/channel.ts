import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { describeBytes, LIMITS } from "../../base/limits";

/** One of the SDK's transports, with what the SDK leaves out: a clean end, and words for what went wrong. */
export interface Channel {
  readonly transport: Transport;
  /** Better words for a failure, if it has any. Asked before the end. */
  explain(error: unknown): string | undefined;
  /** The error status of the latest essential HTTP request. */
  httpStatus?(): number | undefined;
  /** What the server wrote beside the protocol, already redacted. */
  log(): string;
  warnings(): string[];
  end(): Promise<void>;
}

/** Ends the session at once with this error. */
export type Fail = (error: Error) => void;

/** Counts what a server sends. The function returns false once that is too much, and the session has then failed. */
export function byteBudget(fail: Fail): (bytes: number) => boolean {
  let total = 0;
  return (bytes) => {
    total += bytes;
    if (total <= LIMITS.responseBytes) return true;
    fail(new Error(`The server sent more than the limit of ${describeBytes(LIMITS.responseBytes)}.`));
    return false;
  };
}
