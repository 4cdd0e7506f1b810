import type { PackageFile } from "../../package-file";

/** A message may ask as well as change, and only its server knows which. */
export const websocket: PackageFile = {
  title: "a WebSocket server",
  packages: ["ws", "isomorphic-ws"],
  rows: [
    { does: "unread", calls: ["^{default,WebSocket}", "send"] },
    { does: "harmless", calls: ["{on,once,off,addEventListener,removeEventListener,close,terminate,ping}"] },
  ],
};
