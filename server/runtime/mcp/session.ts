import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { version } from "../../../package.json";
import { Redactor } from "../masking/redactor";
import { FOREVER_MS, HttpRefusal, inTime, ProviderError, type RunOptions } from "../run";
import { inWorkFolder } from "../storage/state-folder";
import type { Channel } from "./channel";
import type { Connection } from "./connection";
import { DiagnosedError, type Diagnosis } from "./diagnosis";
import { Exchange } from "./exchange";
import { httpChannel } from "./http";
import { protocolFailure } from "./protocol-failure";
import { stdioChannel } from "./stdio";

const LONGEST_ERROR = 1_500;
/** How long the other HTTP transport gets to prove itself. */
const PROBE_MS = 3_000;

/** The run has one timeout, in place of the SDK's for each request. */
export const UNTIMED = { timeout: FOREVER_MS };

export interface McpSession {
  readonly client: Client;
  readonly workFolder: string;
  readonly connectMs: number;
  readonly redactor: Redactor;
  warnings(): string[];
}

type Attempt<T> = { readonly result: T } | { readonly diagnosis: Diagnosis; readonly log: string };

/** Connects, and whatever happens leaves no process or HTTP session behind. */
export function inSession<T>(
  connection: Connection,
  options: RunOptions,
  use: (session: McpSession) => Promise<T>,
): Promise<T> {
  const redactor = new Redactor(connection.secrets);
  return inWorkFolder(connection.folder, async (workFolder) => {
    const place = { redactor, workFolder };
    const outcome = await attempt(connection, place, options, use);
    if ("result" in outcome) return outcome.result;
    const { diagnosis, log } = outcome;
    const advice = await adviceFor(diagnosis, connection, place, options);
    options.signal?.throwIfAborted();
    const lines = [redactor.message(diagnosis.what).slice(0, LONGEST_ERROR), ...advice];
    const message = [...lines, ...(log ? ["Its last output:", log] : [])].join("\n");
    const { httpStatus } = diagnosis;
    throw httpStatus === undefined ? new ProviderError(message) : new HttpRefusal(message, httpStatus);
  });
}

type SessionPlace = Pick<McpSession, "redactor" | "workFolder">;

async function attempt<T>(
  { address, connectTimeoutMs }: Connection,
  place: SessionPlace,
  options: RunOptions,
  use: (session: McpSession) => Promise<T>,
): Promise<Attempt<T>> {
  const exchange = new Exchange();
  const client = ravelLikeClient(place.workFolder);
  const deadline = connectTimeoutMs === undefined ? undefined : connectDeadline(connectTimeoutMs, exchange);
  let channel: Channel | undefined;

  async function converse(): Promise<T> {
    const started = performance.now();
    const context = { ...place, exchange };
    const opened = (channel =
      address.transport === "stdio" ? stdioChannel(address, context) : httpChannel(address, context));
    await client.connect(exchange.follow(opened.transport), UNTIMED);
    clearTimeout(deadline);
    const connectMs = Math.round(performance.now() - started);
    return use({ ...place, client, connectMs, warnings: () => opened.warnings() });
  }

  let diagnosis: Diagnosis;
  try {
    return { result: await inTime(Promise.race([converse(), exchange.failure]), options) };
  } catch (error) {
    diagnosis =
      error instanceof DiagnosedError ? error.diagnosis : (channel?.explain(error) ?? protocolFailure(error, exchange));
  } finally {
    clearTimeout(deadline);
    await channel?.end();
    await client.close();
  }
  return { diagnosis, log: channel?.log() ?? "" };
}

function connectDeadline(limitMs: number, exchange: Exchange): NodeJS.Timeout {
  const what = `The server did not connect within the definition's "connectTimeoutMs" of ${limitMs} ms, after which RevoEngine gives up.`;
  const expire = (): void =>
    exchange.fail(new DiagnosedError({ what, advice: "Raise it, or find what slows the server." }));
  return setTimeout(expire, Math.min(limitMs, FOREVER_MS));
}

/** The other transport is advised only once the server has been seen to speak it. */
async function adviceFor(
  { advice, mayBeOtherTransport, mayBeSettings }: Diagnosis,
  connection: Connection,
  place: SessionPlace,
  options: RunOptions,
): Promise<readonly string[]> {
  const { address, mistakes } = connection;
  if (mayBeOtherTransport && address.transport !== "stdio" && !options.signal?.aborted) {
    const other = { ...address, transport: address.transport === "sse" ? "http" : "sse" } as const;
    const briefly = { ...options, timeoutMs: PROBE_MS };
    const probe = await attempt({ ...connection, address: other }, place, briefly, () => Promise.resolve());
    if ("result" in probe)
      return [`The server at this address speaks the other transport. Set ${address.otherTransport}.`];
  }
  // These messages are not redacted: they hold no value, and a `$KEY` in them would be mistaken for a secret.
  if (mayBeSettings && mistakes.length > 0) return mistakes.map((mistake) => `Likely cause: ${mistake}`);
  return advice === undefined ? [] : [place.redactor.message(advice)];
}

/** Some servers offer more tools to a client that has roots, as Ravel's does. */
function ravelLikeClient(workFolder: string): Client {
  const client = new Client({ name: "plugwright", version }, { capabilities: { roots: {} } });
  client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: [{ uri: pathToFileURL(workFolder).href }] }));
  return client;
}
