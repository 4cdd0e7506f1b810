import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { ErrorCode, ListRootsRequestSchema, McpError } from "@modelcontextprotocol/sdk/types.js";
import { version } from "../../../package.json";
import { messageOf } from "../../base/wording";
import { Redactor } from "../redactor";
import { FOREVER_MS, HttpRefusal, inTime, ProviderError, type RunOptions } from "../run";
import { inWorkFolder } from "../state-folder";
import type { Channel, Fail } from "./channel";
import type { Connection } from "./connection";
import { httpChannel } from "./http";
import { stdioChannel } from "./stdio";

const LONGEST_ERROR = 1_500;

/** The run has one timeout, in place of the SDK's for each request. */
export const UNTIMED = { timeout: FOREVER_MS };

export interface McpSession {
  readonly client: Client;
  readonly workFolder: string;
  readonly connectMs: number;
  readonly redactor: Redactor;
  warnings(): string[];
}

/** Connects, and whatever happens leaves no process or HTTP session behind. */
export function inSession<T>(
  connection: Connection,
  options: RunOptions,
  use: (session: McpSession) => Promise<T>,
): Promise<T> {
  const redactor = new Redactor(connection.secrets);
  return inWorkFolder(connection.folder, async (workFolder) => {
    let fail: Fail = () => undefined;
    const failure = new Promise<never>((_, reject) => (fail = reject));
    const client = ravelLikeClient(workFolder);
    let channel: Channel | undefined;

    async function converse(): Promise<T> {
      const { address, otherTransport } = connection;
      const started = performance.now();
      const opened = (channel =
        address.transport === "stdio"
          ? stdioChannel(address, workFolder, redactor, fail)
          : httpChannel(address, otherTransport, fail));
      await client.connect(opened.transport, UNTIMED);
      const connectMs = Math.round(performance.now() - started);
      return use({ client, workFolder, connectMs, redactor, warnings: () => opened.warnings() });
    }

    let error: unknown;
    let explanation: string | undefined;
    try {
      return await inTime(Promise.race([converse(), failure]), options);
    } catch (thrown) {
      error = thrown;
      explanation = (client.getServerCapabilities() ? undefined : revisionFault(error)) ?? channel?.explain(error);
    } finally {
      await channel?.end();
      await client.close();
    }
    options.signal?.throwIfAborted();
    const log = channel?.log();
    const cause = redactor.message(explanation ?? messageOf(error)).slice(0, LONGEST_ERROR);
    const message = [cause, ...(channel?.warnings() ?? []), ...(log ? ["Its last output:", log] : [])].join("\n");
    const httpStatus = channel?.httpStatus?.();
    throw httpStatus === undefined ? new ProviderError(message) : new HttpRefusal(message, httpStatus);
  });
}

/** Some servers offer more tools to a client that has roots, as Ravel's does. */
function ravelLikeClient(workFolder: string): Client {
  const client = new Client({ name: "plugwright", version }, { capabilities: { roots: {} } });
  client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: [{ uri: pathToFileURL(workFolder).href }] }));
  return client;
}

export function isUnknownMethod(error: unknown): boolean {
  return error instanceof McpError && error.code === ErrorCode.MethodNotFound.valueOf();
}

function revisionFault(error: unknown): string | undefined {
  const said = messageOf(error);
  const data = error instanceof McpError ? JSON.stringify(error.data ?? "") : "";
  if (!isUnknownMethod(error) && !/2026-07-28|-32601|unsupported protocol version/i.test(said + data)) return undefined;
  return `The server refused "initialize", so it seems to speak only MCP revision 2026-07-28 or later. Neither Ravel nor Plugwright can connect to such a server. It said: ${said}`;
}
