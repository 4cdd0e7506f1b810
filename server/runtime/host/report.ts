import type { HostEvent, HostMessage } from "./protocol";

/** Taken before the plugin loads, since it may replace it. */
const send = process.send?.bind(process);

export function report(plugwright: HostEvent): void {
  send?.({ plugwright } satisfies HostMessage);
}
