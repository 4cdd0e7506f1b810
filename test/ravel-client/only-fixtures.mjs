// Preloaded into Ravel's client. It refuses and logs every connection but those to the test's own loopback servers.
import { appendFileSync } from "node:fs";
import { Socket } from "node:net";

const allowed = process.env.FIXTURE_ADDRESSES.split(",");
const { connect } = Socket.prototype;

Socket.prototype.connect = function (...args) {
  // `net.connect` hands over its arguments as one array.
  const [first, second] = args.flat();
  const { host, port, path } = typeof first === "object" ? first : { port: first, host: second };
  const address = path || `${host}:${port}`;
  if (allowed.includes(address)) return connect.apply(this, args);
  appendFileSync(process.env.REFUSED_LOG, `${address}\n`);
  process.nextTick(() => this.destroy(new Error(`${address} is not a server of this test.`)));
  return this;
};
