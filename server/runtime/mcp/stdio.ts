import { once } from "node:events";
import { serializeMessage } from "@modelcontextprotocol/sdk/shared/stdio.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { JSONRPCMessageSchema } from "@modelcontextprotocol/sdk/types.js";
import { count } from "../../base/wording";
import { Subprocess } from "../processes/subprocess";
import type { Channel, ChannelContext } from "./channel";
import type { StdioAddress } from "./connection";
import { describeExit, describeStartFailure } from "./stdio-failure";
import { parsedJson } from "./unreadable-reply";

/** The SDK's own stdio transport signals only its direct child, which leaves the server behind `npx` running. */
export function stdioChannel(address: StdioAddress, { exchange, redactor, workFolder }: ChannelContext): Channel {
  const server = new Subprocess(address.command, address.args, { cwd: workFolder, env: address.env, stdio: "pipe" });
  const { stdin, stdout, stderr } = server.child;
  let unfinishedLine = "";
  let strayLines = 0;

  const transport: Transport = {
    start: () => once(server.child, "spawn").then(() => undefined),
    send: (message) => Promise.resolve(void stdin?.write(serializeMessage(message))),
    close: () => Promise.resolve(transport.onclose?.()),
  };

  function deliver(line: string): void {
    const message = JSONRPCMessageSchema.safeParse(parsedJson(line)).data;
    if (message) return transport.onmessage?.(message);
    if (line.trim() !== "") strayLines++;
    // A server that dies may say why on stdout.
    server.remember(`${line}\n`);
  }

  stdout?.setEncoding("utf8").on("data", (text: string) => {
    if (!exchange.receive(text)) return void stdout.destroy();
    const [rest = "", ...later] = text.split("\n");
    const lines = [unfinishedLine + rest, ...later];
    unfinishedLine = lines.pop() ?? "";
    lines.forEach(deliver);
    exchange.awaitSilence();
  });
  // A write fails when the server has gone, and its exit says more.
  stdin?.on("error", () => undefined);
  server.capture(stderr);
  server.child.on("error", exchange.fail).on("close", () => transport.onclose?.());

  const log = (): string => server.tail(redactor);
  return {
    transport,
    log,
    explain: (error) => {
      const started = describeStartFailure(error as NodeJS.ErrnoException, address);
      if (started || !server.ending || !exchange.pending) return started;
      const fault = exchange.replyFault(true);
      return fault ? { what: `${fault.what} It then ${server.ending}.` } : describeExit(server.ending, log(), address);
    },
    warnings: () =>
      strayLines > 0
        ? [`The server wrote ${count(strayLines, "line")} to stdout that MCP does not allow. Logs belong on stderr.`]
        : [],
    end: () => server.end(),
  };
}
