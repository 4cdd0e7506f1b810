/** A loopback server that records what an SDK sends, and a guard that lets the process connect to nothing else. */
import { once } from "node:events";
import http from "node:http";
import http2 from "node:http2";
import net from "node:net";

const HOST = "127.0.0.1";
const PATIENCE_MS = 3000;

export async function startMock() {
  const requests = [];
  // A refusal ends the call at once: SDKs neither retry it nor ask for a next page.
  const web = http.createServer((request, response) => {
    requests.push(request.method);
    request.resume();
    response.writeHead(400, { "content-type": "application/json" }).end('{"error":{"message":"mock"}}');
  });
  const grpc = http2.createServer().on("stream", (stream, headers) => {
    requests.push(headers[":path"].split("/").at(-1));
    stream.respond({ "content-type": "application/grpc", "grpc-status": "3" }, { endStream: true });
  });
  const [port, grpcPort] = await Promise.all(
    [web, grpc].map(async (server) => {
      await once(server.listen(0, HOST).unref(), "listening");
      return server.address().port;
    }),
  );
  const refused = [];
  const lift = guard([port, grpcPort], refused);
  // SDKs leave promises of their own unhandled when a call is refused.
  const ignore = () => {};
  process.on("unhandledRejection", ignore);

  return {
    host: HOST,
    port,
    grpcPort,
    url: `http://${HOST}:${port}`,
    refused,
    /** Makes the call with each list of arguments until one sends something, and gives the verbs that were sent. */
    async sentBy(call, argumentLists) {
      for (const args of argumentLists) {
        requests.length = 0;
        await Promise.race([
          (async () => call(...args))().catch(ignore),
          once(AbortSignal.timeout(PATIENCE_MS), "abort"),
        ]);
        if (requests.length > 0) return [...requests];
      }
      return [];
    },
    close() {
      web.close().closeAllConnections();
      grpc.close();
      process.off("unhandledRejection", ignore);
      lift();
    },
  };
}

/** Every TCP and TLS client goes through `Socket.connect`, before any name is looked up. */
function guard(ports, refused) {
  const { connect } = net.Socket.prototype;
  net.Socket.prototype.connect = function (...args) {
    const [first, second] = args.flat();
    const { host, port } = typeof first === "object" ? first : { port: first, host: second };
    if (host === HOST && ports.includes(Number(port))) return connect.apply(this, args);
    refused.push(`${host}:${port}`);
    throw new Error("Only the mock may be reached.");
  };
  return () => (net.Socket.prototype.connect = connect);
}
