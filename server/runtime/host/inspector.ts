import { report } from "./report";

type Inspector = typeof import("node:inspector");

let inspector: Inspector | undefined;

/** A debugger that is already attached stays. */
export function waitForDebugger(): void {
  if (inspector) return;
  inspector = process.getBuiltinModule("node:inspector");
  inspector.open(0, "127.0.0.1");
  report({ event: "inspector", url: inspector.url() ?? "" });
  inspector.waitForDebugger();
}

/** Node would otherwise stay until the debugger lets go. */
export function closeInspector(): void {
  inspector?.close();
}
