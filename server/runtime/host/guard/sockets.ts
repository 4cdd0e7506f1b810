/**
 * Reports every socket before it opens. An HTTP client gets a socket in memory, whose other end is the gateway, so that
 * each request is judged before anything is connected: on any client, and on each hop of a redirect.
 */
import { AsyncLocalStorage } from "node:async_hooks";
import dgram from "node:dgram";
import { subscribe } from "node:diagnostics_channel";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import tls from "node:tls";
import { isRecord } from "../../../base/collections";
import { MemorySocket } from "./memory-socket";
import { around, before } from "./wrap";

/** Where the code believes that its socket leads. */
export interface Destination {
  /** A host and a port, or the path of a local socket. */
  readonly address: string;
  readonly isSecure: boolean;
  /** Opens the real connection, with the code's own options. */
  dial(): Promise<net.Socket>;
}

export interface Line {
  /** The code's end. */
  readonly client: MemorySocket;
  readonly server: MemorySocket;
  /** A proxy's tunnel changes it. */
  destination: Destination;
}

export interface SocketListener {
  onHttpLine(line: Line): void;
  /** `attempt` completes "It tried to …". It throws to prevent it. */
  onOtherSocket(attempt: string): void;
}

type ConnectOptions = net.TcpNetConnectOpts & tls.ConnectionOptions;

const [realConnect, realTlsConnect] = [net.connect, tls.connect];
/** Each request of `node:http` may open one connection, at once or after its agent has waited for something. */
const httpRequest = new AsyncLocalStorage<{ mayConnect: boolean }>();
const lines = new WeakMap<object, Line>();
let isUndiciConnecting = false;
let isDialling = false;

export function watchSockets(listener: SocketListener): void {
  recogniseHttpClients();
  const connecting = (isSecure: boolean) => (proceed: (...args: unknown[]) => unknown, args: unknown[]) => {
    const options = optionsIn(args);
    const below = options.socket && lines.get(options.socket);
    if (!below && (options.socket || !isHttpConnecting())) return proceed(...args);
    const [client, server] = MemorySocket.pair();
    const line = { client, server, destination: destinationOf(options, isSecure, below?.destination) };
    lines.set(client, line);
    const onConnect = args.at(-1);
    if (typeof onConnect === "function") client.once(isSecure ? "secureConnect" : "connect", onConnect as () => void);
    client.once("close", () => below?.client.destroy()).announceConnected(isSecure);
    listener.onHttpLine(line);
    return client;
  };
  // Node 20's agent holds the function itself.
  if (Reflect.get(http.Agent.prototype, "createConnection") === realConnect)
    around(http.Agent.prototype, "createConnection", connecting(false));
  for (const name of ["connect", "createConnection"]) around(net, name, connecting(false));
  around(tls, "connect", connecting(true));

  before(net.Socket.prototype, "connect", (...args) => {
    if (!isDialling) listener.onOtherSocket(`open a connection to ${addressOf(optionsIn(args.flat()))}`);
  });
  before(net.Server.prototype, "listen", () => listener.onOtherSocket("listen for connections"));
  for (const name of ["send", "bind", "connect"])
    before(dgram.Socket.prototype, name, () => listener.onOtherSocket("open a UDP socket"));
}

function recogniseHttpClients(): void {
  const requesting = (proceed: (...args: unknown[]) => unknown, args: unknown[]): unknown => {
    const permit = { mayConnect: true };
    const request = httpRequest.run(permit, proceed, ...args) as http.ClientRequest | undefined;
    request?.prependOnceListener("socket", () => (permit.mayConnect = false));
    return request;
  };
  for (const holder of [http, https])
    for (const name of ["request", "get", "ClientRequest"]) around(holder, name, requesting);
  // `fetch` is undici too. It connects right after it says so.
  subscribe("undici:client:beforeConnect", () => {
    isUndiciConnecting = true;
    queueMicrotask(() => (isUndiciConnecting = false));
  });
}

function isHttpConnecting(): boolean {
  const permit = httpRequest.getStore();
  const isHttp = isUndiciConnecting || permit?.mayConnect === true;
  if (permit && !isUndiciConnecting) permit.mayConnect = false;
  isUndiciConnecting = false;
  return isHttp;
}

function destinationOf(options: ConnectOptions, isSecure: boolean, below: Destination | undefined): Destination {
  return {
    address: below?.address ?? addressOf(options),
    isSecure,
    async dial() {
      const socket = await below?.dial();
      const own = { ...options, socket, timeout: undefined, signal: undefined, session: undefined };
      isDialling = true;
      try {
        return isSecure ? realTlsConnect({ ...own, ALPNProtocols: ["http/1.1"] }) : realConnect(own);
      } finally {
        isDialling = false;
      }
    },
  };
}

/** The arguments are options, or a path or a port and a host with options after them. */
function optionsIn(args: readonly unknown[]): ConnectOptions {
  const [first, second] = args;
  const place =
    typeof first === "string" && Number.isNaN(Number(first))
      ? { path: first }
      : { port: first, host: typeof second === "string" ? second : undefined };
  return { ...(!isRecord(first) && place), ...args.find(isRecord) } as unknown as ConnectOptions;
}

function addressOf({ path, host, port }: ConnectOptions): string {
  const name = host || "localhost";
  return path || `${net.isIPv6(name) ? `[${name}]` : name}:${port}`;
}
