import inspector from "node:inspector";
import { report } from "./report";

/** Where `chrome://inspect` and an editor's "Attach" look. */
const USUAL_PORT = 9229;

export function waitForDebugger(): void {
  for (const port of [USUAL_PORT, 0]) if (inspector.url() === undefined) inspector.open(port, "127.0.0.1");
  report({ event: "inspector", url: inspector.url() ?? "" });
  inspector.waitForDebugger();
}

/** Node would otherwise stay until the debugger lets go. */
export function closeInspector(): void {
  if (inspector.url() !== undefined) inspector.close();
}
