import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { isJSONRPCRequest, type JSONRPCRequest } from "@modelcontextprotocol/sdk/types.js";
import { describeBytes, LIMITS } from "../../base/limits";
import { DiagnosedError, type Diagnosis } from "./diagnosis";
import { unreadableReply } from "./unreadable-reply";

/** How long a server must stay silent before what it has sent is taken for its whole answer. */
const SILENCE_MS = 1_500;

/**
 * Follows the request that awaits an answer. The SDK drops a reply that it cannot read and waits on, so this keeps
 * the raw text, and fails the session with the reason.
 */
export class Exchange {
  /** Rejects when the session cannot go on. */
  readonly failure: Promise<never>;
  fail: (error: Error) => void = () => undefined;
  private request: JSONRPCRequest | undefined;
  private isWaiting = false;
  private received = "";
  private totalBytes = 0;
  private ending: Diagnosis | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor() {
    this.failure = new Promise((_, reject) => (this.fail = reject));
  }

  /** The method of the latest request. */
  get method(): string {
    return this.request?.method ?? "initialize";
  }

  get pending(): JSONRPCRequest | undefined {
    return this.isWaiting ? this.request : undefined;
  }

  /** The server has given an event an id, so the client can ask for the rest of a stream that ends early. */
  get isResumable(): boolean {
    return /^id:/m.test(this.received);
  }

  /** Must precede `connect`, which keeps the handler that it finds. */
  follow(transport: Transport): Transport {
    const send = transport.send.bind(transport);
    transport.send = (message, options) => {
      if (isJSONRPCRequest(message)) {
        [this.request, this.isWaiting, this.received, this.ending] = [message, true, "", undefined];
      }
      return send(message, options);
    };
    transport.onmessage = (message) => {
      if (!("method" in message) && Number(message.id) === this.request?.id) this.isWaiting = false;
    };
    return transport;
  }

  /** Takes what arrives, before the SDK reads it. False once that is too much, and the session has then failed. */
  receive(text: string): boolean {
    this.totalBytes += Buffer.byteLength(text);
    if (this.totalBytes > LIMITS.responseBytes) {
      const what = `The server sent more than the limit of ${describeBytes(LIMITS.responseBytes)}.`;
      this.fail(new DiagnosedError({ what }));
      return false;
    }
    if (this.isWaiting) this.received += text;
    return true;
  }

  /** Nothing more will come in answer to the pending request. */
  expectNoMore(ending: Diagnosis): void {
    this.ending = ending;
    this.awaitSilence();
  }

  /** What is wrong with the reply to the pending request, if one has arrived. `isWhole` says that no more will. */
  replyFault(isWhole: boolean): Diagnosis | undefined {
    return this.pending && unreadableReply(this.received, this.pending, isWhole);
  }

  /** For a stream of messages, which has no end to wait for: judges what has arrived once no more follows. */
  awaitSilence(): void {
    const judge = (): void => {
      const fault = this.timer === timer && this.pending && (this.replyFault(this.ending !== undefined) ?? this.ending);
      if (fault) this.fail(new DiagnosedError(fault));
    };
    clearTimeout(this.timer);
    // On a busy machine the timer can fire with input still unread, which setImmediate lets in first.
    const timer = (this.timer = setTimeout(() => setImmediate(judge), SILENCE_MS).unref());
  }
}
