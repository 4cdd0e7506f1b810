import { once } from "node:events";
import { createServer, get } from "node:http";
import type { AddressInfo } from "node:net";
import { WebSocket, WebSocketServer } from "ws";

/** Where `chrome://inspect` and an editor's "Attach" look. */
const USUAL_PORT = 9229;
const HOST = "127.0.0.1";

export interface DebuggerRelay {
  readonly url: string;
  close(): void;
}

/**
 * Stands between a debugger and the inspector at `url`. Node runs on from a breakpoint as soon as its debugger is gone,
 * so the inspector is never told that: `onLeave` is, and must end the process.
 */
export async function relayDebugger(url: string, onLeave: () => void): Promise<DebuggerRelay> {
  const address = new URL(url);
  const { port, pathname } = address;
  // A debugger first asks what there is to debug. The answer names the address in the `Host` header.
  const server = createServer(({ url: path, headers }, response) =>
    get({ host: HOST, port, path, headers }, (answer) => {
      answer.pipe(response.writeHead(answer.statusCode ?? 0, answer.headers));
    }).on("error", () => response.destroy()),
  );
  const listening = (on: number): Promise<unknown> => once(server.listen(on, HOST), "listening");
  await listening(USUAL_PORT).catch(() => listening(0));

  const debuggers = new WebSocketServer({ server, path: pathname });
  debuggers.on("connection", (client) => {
    const inspector = new WebSocket(url, { perMessageDeflate: false });
    client.pause();
    inspector.on("open", () => client.resume());
    for (const [from, to] of [
      [client, inspector],
      [inspector, client],
    ] as const)
      from.on("error", () => undefined).on("message", (data) => to.send(data, { binary: false }));
    inspector.on("close", () => client.close());
    client.on("close", () => {
      // A debugger that restarts must not find the dying process again.
      server.close();
      onLeave();
    });
  });
  address.port = String((server.address() as AddressInfo).port);
  return {
    url: address.href,
    close() {
      for (const client of debuggers.clients) client.terminate();
      server.close().closeAllConnections();
    },
  };
}
