import type { HostMessage } from "./protocol";

/** Taken before the plugin loads, since it may replace it. */
const send = process.send?.bind(process);

export function report(plugwright: HostMessage["plugwright"], onSent: () => void = () => undefined): void {
  send?.({ plugwright } satisfies HostMessage, onSent);
}
