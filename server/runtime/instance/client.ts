/** Requests to one RevoEngine instance. This is the only code that holds the API key. */
import { setTimeout as delay } from "node:timers/promises";
import { keyRequest } from "../../../schemas/remote";
import { describeBytes, LIMITS } from "../../base/limits";
import { messageOf } from "../../base/wording";
import { API_PATH, PAGE_SIZE } from "../../platform/revoengine/api";
import type { ListPage, ReplyShape } from "../../platform/revoengine/replies";
import { describeUnreachable, rootCause } from "../mcp/http-unreachable";
import { proxyFor, routeThrough } from "../mcp/proxy";
import { Redactor } from "../masking/redactor";
import { FOREVER_MS, type RunOptions } from "../run";
import { originOf, tokenIn } from "./access";
import { describeMisfit, describeRefusal, InstanceError } from "./failures";

export interface InstanceOptions extends RunOptions {
  /** It comes from the user's own environment or settings, never from a project's files. */
  readonly url: string;
  /** Names that variable or setting in a message. */
  readonly urlSource: string;
}

export interface InstanceReply {
  readonly status: number;
  /** Text, if it is not JSON. */
  readonly body: unknown;
  as<T>(shape: ReplyShape<T>): T;
}

type RequestMethod = "GET" | "POST" | "PATCH" | "PUT" | "DELETE";

const RETRY_DELAYS_MS = [500, 1_000, 2_000, 4_000];
const LONGEST_WAIT_MS = 30_000;
const GATEWAY_FAULTS = [502, 503, 504];
/** With these no connection was made, so nothing was sent. */
const NOT_CONNECTED =
  /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$|CERT|^UNABLE_TO_|^ERR_SSL_WRONG_VERSION/;

export async function connect(options: InstanceOptions): Promise<Instance> {
  const origin = originOf(options.url, options.urlSource);
  const token = await options.secret(keyRequest(origin));
  if (!token) throw new Error(`Nothing was sent to ${origin}, because no API key was given.`);
  return new Instance(origin, tokenIn(token), options);
}

export class Instance {
  /** All that the instance says passes through it before it is shown, since a reply may echo the key. */
  readonly redactor: Redactor;
  readonly #token: string;

  constructor(
    readonly origin: string,
    token: string,
    readonly options: RunOptions,
  ) {
    this.#token = token;
    this.redactor = new Redactor([token]);
  }

  async get<T>(path: string, shape: ReplyShape<T>): Promise<T> {
    return (await this.send("GET", path)).as(shape);
  }

  /** Every row of a paged list. An instance may give fewer rows to a page than were asked for. */
  async list<Row>(path: string, shape: ReplyShape<ListPage<Row>>, keyOf: (row: Row) => string): Promise<Row[]> {
    const found = new Map<string, Row>();
    for (let [pages, skip] = [0, 0]; pages < LIMITS.pages; pages += 1) {
      const { rows, isLast } = await this.get(`${path}?skip=${skip}&take=${PAGE_SIZE}`, shape);
      const before = found.size;
      for (const row of rows) found.set(keyOf(row), row);
      if (isLast) return [...found.values()];
      if (found.size === before)
        throw new InstanceError(`The instance repeats a page of GET ${path}, so the list could not be read whole.`);
      skip += rows.length;
    }
    throw new InstanceError(`GET ${path} has more than ${LIMITS.pages} pages, which is the most that are read.`);
  }

  /**
   * A write is sent again only after a 429, and only if a repeat can do no harm, as under a version or a unique id.
   * One that timed out or failed on the server is never sent again.
   */
  async send(method: RequestMethod, path: string, body?: object, { isRepeatable = true } = {}): Promise<InstanceReply> {
    const request = `${method} ${path.replace(/\?.*/, "")}`;
    const isWrite = method !== "GET";
    for (let attempt = 0; ; attempt += 1) {
      const { response, reply } = await this.exchange(method, path, body, request);
      const { ok, status } = response;
      if (ok) return { status, body: reply, as: (shape) => this.read(reply, shape, request, isWrite) };
      const mayRetry = status === 429 ? isRepeatable : !isWrite && GATEWAY_FAULTS.includes(status);
      const waitMs = mayRetry ? waitBefore(attempt, response) : undefined;
      if (waitMs === undefined) {
        const shown = this.redactor.data(reply);
        const message = this.redactor.message(describeRefusal(request, response, shown));
        throw new InstanceError(message, isWrite && (status >= 500 || status === 408), status, shown);
      }
      await this.pause(waitMs);
    }
  }

  async pause(ms: number): Promise<void> {
    await delay(ms, undefined, { signal: this.options.signal }).catch(() => undefined);
    this.options.signal?.throwIfAborted();
  }

  private read<T>(reply: unknown, { schema, expected }: ReplyShape<T>, request: string, isWrite: boolean): T {
    const parsed = schema.safeParse(reply);
    if (parsed.success) return parsed.data;
    throw new InstanceError(this.redactor.message(describeMisfit(request, expected, reply, parsed.error)), isWrite);
  }

  private async exchange(
    method: RequestMethod,
    path: string,
    body: object | undefined,
    request: string,
  ): Promise<{ response: Response; reply: unknown }> {
    const { signal: cancel, timeoutMs = LIMITS.runMs } = this.options;
    cancel?.throwIfAborted();
    const timeout = AbortSignal.timeout(Math.min(Math.ceil(timeoutMs), FOREVER_MS));
    // A proxy sees only the host of an HTTPS request. It would see the key in a plain one.
    const proxy = this.origin.startsWith("https:") ? proxyFor(new URL(this.origin), process.env) : undefined;
    const route = routeThrough(proxy);
    try {
      const response = await route.fetch(this.origin + API_PATH + path, {
        method,
        headers: {
          authorization: `Bearer ${this.#token}`,
          accept: "application/json",
          ...(body && { "content-type": "application/json" }),
        },
        body: body && JSON.stringify(body),
        redirect: "manual",
        signal: AbortSignal.any(cancel ? [cancel, timeout] : [timeout]),
      });
      return { response, reply: jsonOrText(await boundedText(response)) };
    } catch (error) {
      const cause = rootCause(error);
      if (NOT_CONNECTED.test(String((cause as NodeJS.ErrnoException).code))) {
        const { what, advice = "" } = describeUnreachable(error, { url: this.origin, proxy });
        throw new InstanceError(`${what} ${advice}`.trim());
      }
      const message = cancel?.aborted
        ? `Cancelled while waiting for the answer to ${request}.`
        : timeout.aborted
          ? `The instance did not answer ${request} within ${timeoutMs / 1000} s.`
          : `${request} to ${this.origin} broke off: ${messageOf(cause)}.`;
      throw new InstanceError(this.redactor.message(message), method !== "GET");
    } finally {
      await route.close();
    }
  }
}

/** Undefined when there have been enough tries, or the instance asks for a longer wait than a user would sit through. */
function waitBefore(attempt: number, { headers }: Response): number | undefined {
  const [backOff, asked] = [RETRY_DELAYS_MS[attempt], headers.get("retry-after") ?? ""];
  const askedMs = /^\d+$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - Date.now();
  if (backOff === undefined || askedMs > LONGEST_WAIT_MS) return undefined;
  return askedMs >= 0 ? askedMs : backOff;
}

async function boundedText({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    bytes += chunk.length;
    if (bytes > LIMITS.responseBytes) throw new Error(`the reply is over ${describeBytes(LIMITS.responseBytes)}`);
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

export function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
