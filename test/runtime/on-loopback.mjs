// Preloaded into a real server, which would listen on a fixed port of every interface. Sends the port to the parent.
import { Server } from "node:net";

const { listen } = Server.prototype;
Server.prototype.listen = function () {
  return listen.call(this, 0, "127.0.0.1", () => process.send(this.address().port));
};
