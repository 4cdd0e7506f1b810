import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { Redactor } from "../masking/redactor";
import type { Diagnosis } from "./diagnosis";
import type { Exchange } from "./exchange";

/** One of the SDK's transports, with what the SDK leaves out: a clean end, and words for what went wrong. */
export interface Channel {
  readonly transport: Transport;
  /** What the transport knows of a failure, if it was the transport's. Asked before the end. */
  explain(error: unknown): Diagnosis | undefined;
  /** What the server wrote beside the protocol, already redacted. */
  log(): string;
  warnings(): string[];
  end(): Promise<void>;
}

export interface ChannelContext {
  readonly exchange: Exchange;
  /** Redact a server's text before cutting or rewording it, or a secret in it would no longer be recognised. */
  readonly redactor: Redactor;
  readonly workFolder: string;
}
