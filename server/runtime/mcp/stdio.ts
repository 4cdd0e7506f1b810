import { once } from "node:events";
import { ReadBuffer, serializeMessage } from "@modelcontextprotocol/sdk/shared/stdio.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { LIMITS } from "../../base/limits";
import { count, quote } from "../../base/wording";
import type { Redactor } from "../redactor";
import { Subprocess } from "../subprocess";
import { byteBudget, type Channel, type Fail } from "./channel";
import type { StdioAddress } from "./connection";

/** The SDK's own stdio transport signals only its direct child, which leaves the server behind `npx` running. */
export function stdioChannel(address: StdioAddress, cwd: string, redactor: Redactor, fail: Fail): Channel {
  const server = new Subprocess(address.command, address.args, { cwd, env: address.env, stdio: "pipe" });
  const { stdin, stdout, stderr } = server.child;
  const buffer = new ReadBuffer({ maxBufferSize: LIMITS.responseBytes });
  const isAffordable = byteBudget(fail);
  let strayLines = 0;

  const transport: Transport = {
    start: () => once(server.child, "spawn").then(() => undefined),
    send: (message) => Promise.resolve(void stdin?.write(serializeMessage(message))),
    close: () => Promise.resolve(transport.onclose?.()),
  };

  function deliver(): void {
    for (;;) {
      try {
        const message = buffer.readMessage();
        if (!message) return;
        transport.onmessage?.(message);
      } catch {
        strayLines++;
      }
    }
  }

  stdout?.on("data", (chunk: Buffer) => {
    if (!isAffordable(chunk.length)) return void stdout.destroy();
    buffer.append(chunk);
    deliver();
  });
  // A write fails when the server has gone, and its exit says more.
  stdin?.on("error", () => undefined);
  server.capture(stderr);
  server.child.on("error", fail).on("close", () => transport.onclose?.());

  return {
    transport,
    explain: (error) =>
      startFailure(error as NodeJS.ErrnoException, address) ??
      (server.ending && `The server ${server.ending} before it answered.${relativePathHint(address)}`),
    log: () => server.tail(redactor),
    warnings: () =>
      strayLines > 0
        ? [`The server wrote ${count(strayLines, "line")} to stdout that MCP does not allow. Logs belong on stderr.`]
        : [],
    end: () => server.end(),
  };
}

function startFailure({ code }: NodeJS.ErrnoException, address: StdioAddress): string | undefined {
  const { command, env } = address;
  if (code === "EACCES") return `The command ${quote(command)} is not executable.`;
  if (code !== "ENOENT") return undefined;
  const searched = /[/\\]/.test(command) ? "" : ` on the PATH ${env.PATH ?? env.Path ?? ""}`;
  const split = /\s/.test(command) ? ' Its arguments belong in "args".' : "";
  return `The command ${quote(command)} was not found${searched}.${split}${relativePathHint(address)}`;
}

function relativePathHint({ command, args }: StdioAddress): string {
  const path = [command, ...args].find((word) => /^\.\.?[/\\]|^[\w-][\w./-]*\.(?:[cm]?[jt]s|py|sh)$/.test(word));
  return path === undefined
    ? ""
    : ` As under Ravel, it starts in an empty working directory, where the relative path ${quote(path)} is not the team's file.`;
}
